// Picks the classes around a change, few enough to draw.

#ifndef CLANG_IMPACT_RANK_NEIGHBOURHOOD_H
#define CLANG_IMPACT_RANK_NEIGHBOURHOOD_H

#include "clang-impact/Rank/Ranking.h"

namespace impact {

struct Neighbourhood {
  struct Edge {
    /// Indices into Classes. From derives from To, or is its client.
    uint32_t From = 0, To = 0;
    bool Derives = false;
    /// False for a client relation between two unchanged classes that are
    /// equally far from the change. Those would hide the rest of a picture.
    bool IsDrawn = true;
  };

  /// The changed classes come first, and Changed is their number.
  std::vector<ClassId> Classes;
  size_t Changed = 0;
  /// All direct derivations and all client relations among Classes.
  std::vector<Edge> Edges;
  /// How many classes have no room, of those that changed or are next to one
  /// that did.
  size_t LeftOut = 0;
};

/// Finds the classes that \p Hunks change, and their neighbours. Where there
/// are too many, it prefers the classes that most selected tests run.
Neighbourhood findNeighbourhood(const ClassGraph &Graph,
                                ArrayRef<JudgedHunk> Hunks,
                                const Ranking &Ranked);

} // namespace impact

#endif
