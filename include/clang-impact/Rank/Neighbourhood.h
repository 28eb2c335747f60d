// The classes around a change, few enough to draw.

#ifndef CLANG_IMPACT_RANK_NEIGHBOURHOOD_H
#define CLANG_IMPACT_RANK_NEIGHBOURHOOD_H

#include "clang-impact/Rank/Ranking.h"

namespace impact {

struct Neighbourhood {
  struct Edge {
    /// Indices into Classes. From derives from To, or is its client.
    uint32_t From = 0, To = 0;
    bool Derives = false;
  };

  /// The changed ones come first.
  std::vector<ClassId> Classes;
  size_t Changed = 0;
  /// All derivations among them, and the client relations that lead away from
  /// the change.
  std::vector<Edge> Edges;
  /// The classes that changed, or are next to one that did, and have no room.
  size_t LeftOut = 0;
};

/// Where there are too many, it prefers the classes that selected tests run.
Neighbourhood findNeighbourhood(const ClassGraph &Graph,
                                ArrayRef<JudgedHunk> Hunks,
                                const Ranking &Ranked);

} // namespace impact

#endif
