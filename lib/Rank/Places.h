// A change as the refined model sees it: places, and the blocks around them.

#ifndef CLANG_IMPACT_LIB_RANK_PLACES_H
#define CLANG_IMPACT_LIB_RANK_PLACES_H

#include "clang-impact/Model/Refined.h"
#include "clang-impact/Rank/Ranking.h"

namespace impact {

class ChangedPlaces {
public:
  /// \p Tests must be the tests of \p Planned in declared order, with
  /// RunsChange filled in.
  ChangedPlaces(const Selection &Planned, ArrayRef<RankedTest> Tests,
                const RankingRequest &Request);

  /// Returns the places that \p Test reaches, as indices into Weights::Places.
  ArrayRef<uint32_t> placesOf(const PlannedTest &Test) const {
    return PlacesOf[&Test - Planned.Tests.data()];
  }
  /// Returns the places and nearby blocks that \p Tests meet between them.
  Contact contactOf(ArrayRef<const PlannedTest *> Tests);

  Weights Weighed;

private:
  void addHunks(ArrayRef<RankedTest> Tests);
  void addOtherCauses();
  void addBlocks();
  void addPlace(double Size, const auto &Tests);

  const Selection &Planned;
  const RankingRequest &Request;
  /// The places that each of Selection::Tests reaches.
  std::vector<std::vector<uint32_t>> PlacesOf;
  /// For each BlockId near the change, its index into Weights::Blocks.
  std::vector<uint32_t> IndexOf;
  /// For each word of BlockBits, a mask of the blocks that are near the change.
  std::vector<uint32_t> Near;
  /// For each of Weights::Blocks, the last call of contactOf() that met it.
  std::vector<uint32_t> LastVisit;
  uint32_t Visit = 0;
};

} // namespace impact

#endif
