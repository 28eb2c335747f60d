// What is known about the tests of each changed line. docs/checks.md defines
// the verdicts, and Judge.h works them out.

#ifndef CLANG_IMPACT_REVIEW_GAPS_H
#define CLANG_IMPACT_REVIEW_GAPS_H

#include "clang-impact/Review/PlacedChange.h"
#include "clang-impact/Select/CodeComparison.h"

namespace impact {

enum class HunkVerdict : uint8_t {
  /// The line is in a block that tests entered when they were recorded.
  Executed,
  /// Tests may reach the line, but no recording shows that they do.
  Reached,
  NoEffect,
  /// Nothing is known about the line's tests.
  NotAnalysable,
  NoTest,
};

/// Why a line has its verdict, where the verdict alone does not say.
enum class Basis : uint8_t {
  None,
  /// The line has no coverage of its own, and tests run code that uses it.
  Declaration,
  /// A branch that is new, or whose condition changed, decides whether the line
  /// runs.
  Branch,
  /// Tests run changed code that now leads to the line.
  Caller,
  /// Only tests that are not yet recorded lead to the line.
  NewTest,
  /// Tests compile the line in a build of their own, which has no coverage.
  NestedBuild,
  /// The preprocessor skips the line in every unit.
  NotCompiled,
  /// A unit with the line does not parse, or cannot be compared with the
  /// baseline's.
  NotParsed,
};

/// The verdict on a changed line, and the tests behind it.
struct Judgement {
  HunkVerdict Verdict = HunkVerdict::NoEffect;
  Basis Why = Basis::None;
  /// The recorded tests that execute the line or may reach it.
  TestSet Tests;
  /// The sorted names of the tests that may reach the line and are not yet
  /// recorded. Empty unless the verdict is Reached.
  std::vector<std::string> NewTests;

  /// Whether the line counts as tested for `gaps --fail-under`.
  bool isTested() const {
    return Verdict == HunkVerdict::Executed || Verdict == HunkVerdict::Reached;
  }
  bool operator==(const Judgement &) const = default;
};

/// Consecutive changed lines with the same judgement.
struct JudgedHunk : Judgement {
  std::string Path;
  /// The lines in the work tree. A removal has the line that now follows it,
  /// and a deleted file has its old lines.
  LineSpan Lines;
  /// Whether lines were removed here, and none were added.
  bool IsRemoval = false;
  /// The recorded tests that meet any part of the hunk. They are more than
  /// Tests if one line holds both a tested and an untested edit.
  TestSet Meeting;
  /// The symbols of the baseline through which the hunk has its effect.
  std::vector<const Symbol *> Altered;
};

/// Puts a judgement into words, such as "executed by 2 tests".
std::string describe(const Judgement &Judged);

/// Returns the percentage of the hunks with an effect that count as tested.
double testedPercent(ArrayRef<JudgedHunk> Hunks);

} // namespace impact

#endif
