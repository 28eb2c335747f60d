// Which parts of a change the tests reach.

#ifndef CLANG_IMPACT_REVIEW_GAPS_H
#define CLANG_IMPACT_REVIEW_GAPS_H

#include "clang-impact/Review/PlacedChange.h"
#include "clang-impact/Select/CodeComparison.h"

namespace impact {

enum class HunkVerdict : uint8_t {
  Executed,
  /// It has no coverage of its own, and code that tests run depends on it.
  Reached,
  NoEffect,
  NotAnalysable,
  NoTest,
};

struct JudgedHunk {
  std::string Path;
  /// In the work tree; for a deleted file, its old lines.
  LineSpan Lines;
  HunkVerdict Verdict = HunkVerdict::NoEffect;
  TestSet Tests;
  /// The symbols of the baseline through which it has its effect.
  std::vector<const Symbol *> Altered;
};

/// A verdict for each edit. Without \p Code none can be analysed.
///
/// An edit that the baseline has already is judged by what undoing it would
/// reach. \p OldSide is called then, for the index before \p Changed.
Expected<std::vector<JudgedHunk>>
judgeHunks(ArrayRef<PlacedChange> Changed, const CodeComparison *Code,
           function_ref<Expected<Index>()> OldSide, const Settings &Rules);

/// Of the hunks that have an effect, the percentage that tests reach.
double testedPercent(ArrayRef<JudgedHunk> Hunks);

} // namespace impact

#endif
