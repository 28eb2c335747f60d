// What coverage is made of.
//
// A *function* is one instantiation as the compiler emitted it. Its source text
// is divided into *regions*. Regions that always have the same count, because
// they have the same counter expression, form a *block*. A test's coverage is
// the set of blocks that it entered; lines are derived from that.

#ifndef CLANG_IMPACT_COVERAGE_BLOCKS_H
#define CLANG_IMPACT_COVERAGE_BLOCKS_H

#include "clang-impact/Support/Digest.h"
#include "clang-impact/Support/Position.h"
#include <string>
#include <vector>

namespace impact {

/// Numbers the blocks of all functions of one CoverageMap.
using BlockId = uint32_t;
/// A set of blocks, in ascending order and without repeats.
using BlockSet = std::vector<BlockId>;

/// The kinds of llvm::coverage::CounterMappingRegion that decide line counts.
enum class RegionKind : uint8_t { Code, Expansion, Skipped, Gap };

/// How the count of a block is obtained.
enum class CountKind : uint8_t {
  /// The compiler took the code to be unreachable, or never emitted it.
  Zero,
  /// A counter or a sum of counters: zero only if the block was not entered.
  Counted,
  /// A difference of counters, which a race between threads can bring to zero.
  Derived,
};

struct Region {
  /// The index of the region's file in CoverageMap::Files.
  uint32_t File = 0;
  Position Begin, End;
  RegionKind Kind = RegionKind::Code;
  /// The index of the region's block in Function::Blocks.
  uint32_t Block = 0;
  /// For a region inside a macro or an included file, where the function's own
  /// text expands it. No position for a region of the function's own text.
  Position ExpandedAt;

  bool holdsCode() const {
    return Kind == RegionKind::Code || Kind == RegionKind::Expansion;
  }

  void fields(auto &Visit) { Visit(File, Begin, End, Kind, Block, ExpandedAt); }
};

struct Function {
  /// A digest of the exact profile name and the compiler's hash of the control
  /// flow. Copies of a function in several binaries have the same identity. So
  /// can namesakes with regions of their own, such as the `main` of two
  /// programs.
  Digest Identity = 0;
  /// The linkDigest() of the profile name.
  Digest LinkName = 0;
  /// Block I of this function has the id FirstBlock + I.
  BlockId FirstBlock = 0;
  /// How each block is counted. The first block is the function's entry, which
  /// is Zero if no binary has the code.
  std::vector<CountKind> Blocks;
  /// The regions in the compiler's order: the first is the body, and those of
  /// the function's own text come before those of expansions. If the linker
  /// kept only a namesake's mapping, there is one region, with no file or
  /// position.
  std::vector<Region> Regions;

  void fields(auto &Visit) {
    Visit(Identity, LinkName, FirstBlock, Blocks, Regions);
  }
};

/// The functions of all recorded binaries. Coverage that came as lines has one
/// function for each file, with LinkName 0 and a block for each line.
struct CoverageMap {
  /// The portable paths of the source files, as Roots::identify() gives them.
  std::vector<std::string> Files;
  /// The functions in order of FirstBlock, with no ids between them left out.
  std::vector<Function> Functions;

  BlockId blockCount() const {
    return Functions.empty()
               ? 0
               : Functions.back().FirstBlock + Functions.back().Blocks.size();
  }
  void fields(auto &Visit) { Visit(Files, Functions); }
};

} // namespace impact

#endif
