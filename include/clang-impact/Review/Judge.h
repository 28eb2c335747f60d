// Gives each changed line its verdict.

#ifndef CLANG_IMPACT_REVIEW_JUDGE_H
#define CLANG_IMPACT_REVIEW_JUDGE_H

#include "clang-impact/Review/Gaps.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

/// Judges the lines of \p Changed, which is the part of \p Whole that is in
/// scope. Each added line is in exactly one hunk of the result, which is in the
/// order of the files and their lines.
///
/// A line that the baseline already has is judged by its own coverage. Whether
/// it has an effect is then told from the code before \p Whole, so \p OldSide
/// is called for the index of that code.
Expected<std::vector<JudgedHunk>>
judgeHunks(const Change &Whole, ArrayRef<PlacedChange> Changed,
           const SelectionInput &In, function_ref<Expected<Index>()> OldSide);

} // namespace impact

#endif
