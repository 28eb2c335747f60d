// The change as a diff to show, with the judgement of each line.

#ifndef CLANG_IMPACT_REVIEW_CHANGEDLINES_H
#define CLANG_IMPACT_REVIEW_CHANGEDLINES_H

#include "clang-impact/Review/Gaps.h"

namespace impact {

/// An added line has the judgement of the hunk that holds it. A removed line of
/// code has that of its hunk if the hunk is a removal. All other lines have the
/// verdict NoEffect.
struct DiffLine : Judgement {
  enum class Kind : uint8_t { Context, Removed, Added };

  Kind What = Kind::Context;
  /// A removed line has its old number, and any other line its new one.
  uint32_t Number = 0;
  std::string Text;
};

struct DiffFile {
  std::string Path;
  /// Each passage has a few lines of context around its edits.
  std::vector<std::vector<DiffLine>> Passages;
};

/// Lays out \p Changed as a diff. \p Hunks are what judgeHunks() made of it.
std::vector<DiffFile> layOutDiff(ArrayRef<PlacedChange> Changed,
                                 ArrayRef<JudgedHunk> Hunks);

} // namespace impact

#endif
