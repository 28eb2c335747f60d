// One coverage map made of several, with each function once.

#ifndef CLANG_IMPACT_LIB_BASELINE_MAPUNION_H
#define CLANG_IMPACT_LIB_BASELINE_MAPUNION_H

#include "clang-impact/Coverage/BlockBits.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// Where the parts of a map are in a union.
struct MapPlacement {
  /// Gives \p Blocks the ids that they have in the union.
  BlockBits move(const BlockBits &Blocks) const;

  /// The union's position for each function of the map, and the union's id for
  /// each block of the map.
  std::vector<uint32_t> Functions;
  std::vector<BlockId> Blocks;
};

class MapUnion {
public:
  /// Makes a union in which the functions of \p Start keep their places. Those
  /// without regions, which are unread or retired, match nothing.
  explicit MapUnion(CoverageMap Start = {});

  /// Adds the functions of \p Map that the union lacks. If there is \p Quorum,
  /// it gives the number of maps that must have a function before that is
  /// added. Until then the function's placement means nothing.
  MapPlacement add(const CoverageMap &Map,
                   function_ref<size_t(const Function &)> Quorum = {});

  CoverageMap Result;

private:
  struct Sighting {
    size_t Count = 0;
    uint32_t Position = 0;
    BlockId FirstBlock = 0;
  };

  llvm::StringMap<uint32_t> FileNumbers;
  llvm::DenseMap<Digest, Sighting> Seen;
};

} // namespace impact

#endif
