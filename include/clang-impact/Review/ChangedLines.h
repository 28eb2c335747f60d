// The change line by line, each with the tests that reach it.

#ifndef CLANG_IMPACT_REVIEW_CHANGEDLINES_H
#define CLANG_IMPACT_REVIEW_CHANGEDLINES_H

#include "clang-impact/Review/Gaps.h"

namespace impact {

struct DiffLine {
  enum class Kind : uint8_t { Context, Removed, Added };

  Kind What = Kind::Context;
  /// On the old side if it is Removed, else on the new one.
  uint32_t Number = 0;
  std::string Text;
  HunkVerdict Verdict = HunkVerdict::NoEffect;
  TestSet Tests;
};

struct DiffFile {
  std::string Path;
  /// Each passage has a few lines of context around its edits.
  std::vector<std::vector<DiffLine>> Passages;
};

using HunkJudge =
    function_ref<Expected<std::vector<JudgedHunk>>(ArrayRef<PlacedChange>)>;

/// A hunk that tests execute may still add a function that none does, so each
/// of its lines is given to \p Judge as a hunk of its own too.
Expected<std::vector<DiffFile>> judgeLines(ArrayRef<PlacedChange> Changed,
                                           ArrayRef<JudgedHunk> Hunks,
                                           HunkJudge Judge);

} // namespace impact

#endif
