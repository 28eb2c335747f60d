// From blocks to lines, by the rules of llvm-cov.

#ifndef CLANG_IMPACT_COVERAGE_LINES_H
#define CLANG_IMPACT_COVERAGE_LINES_H

#include "clang-impact/Coverage/Blocks.h"

namespace impact {

struct SourceLine {
  /// The index of the line's file in CoverageMap::Files.
  uint32_t File = 0;
  uint32_t Line = 0;

  auto operator<=>(const SourceLine &) const = default;
};

/// A set of lines, in ascending order and without repeats.
using LineSet = std::vector<SourceLine>;

/// The lines of each block, worked out once. It keeps no reference to the map,
/// and may be read from several threads.
class LineTable {
public:
  /// Works out the lines of the blocks of \p Map. Only files whose portable
  /// path is \p Wanted have lines.
  LineTable(const CoverageMap &Map, function_ref<bool(StringRef)> Wanted);

  /// The lines that llvm-cov gives a count above zero if \p Entered ran.
  LineSet lines(ArrayRef<BlockId> Entered) const;
  /// Calls \p Visit with each line that \p Block gives a count, in no order.
  void forEachLine(BlockId Block, auto Visit) const {
    for (uint32_t At = Starts[Block]; At != Starts[Block + 1]; ++At)
      Visit(Executable[BlockLines[At]]);
  }
  /// The lines that llvm-cov gives any count, zero included.
  const LineSet &executable() const { return Executable; }

private:
  LineSet Executable;
  /// Block B has the elements of BlockLines from Starts[B] up to Starts[B + 1].
  /// They are indices into Executable.
  std::vector<uint32_t> Starts, BlockLines;
};

} // namespace impact

#endif
