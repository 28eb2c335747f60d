// llvm-cov's view of a file, and its rule for the count of a line.

#ifndef CLANG_IMPACT_LIB_COVERAGE_SEGMENTS_H
#define CLANG_IMPACT_LIB_COVERAGE_SEGMENTS_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// A stretch of text with one count. It ends where the next segment starts.
struct Segment {
  uint32_t Line = 0;
  /// The count, or a number that stands for it. 0 is never executed.
  uint64_t Value = 0;
  /// Whether the text has a count, which it has not outside functions and in
  /// skipped text.
  bool HasCount = false;
  /// Whether a region starts here, rather than going on after an inner one.
  bool IsEntry = false;
  bool IsGap = false;
};

/// Calls \p Visit, in order, for each line that has a count. That count is the
/// largest of the values passed.
void forEachCountedLine(
    ArrayRef<Segment> Segments,
    function_ref<void(uint32_t Line, ArrayRef<uint64_t> Values)> Visit);

} // namespace impact

#endif
