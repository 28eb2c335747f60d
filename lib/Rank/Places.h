// A change as the refined model sees it: places, and the blocks around them.

#ifndef CLANG_IMPACT_LIB_RANK_PLACES_H
#define CLANG_IMPACT_LIB_RANK_PLACES_H

#include "clang-impact/Model/Refined.h"
#include "clang-impact/Rank/Ranking.h"

namespace impact {

class ChangedPlaces {
public:
  /// \p Tests are those of \p Planned in its order, with their lines measured.
  ChangedPlaces(const Selection &Planned, ArrayRef<RankedTest> Tests,
                const RankingRequest &Request);

  /// Indices into Weights::Places.
  ArrayRef<uint32_t> placesOf(const PlannedTest &Test) const {
    return PlacesOf[&Test - Planned.Tests.data()];
  }
  /// Of one test, or of those of a feature together.
  Contact contactOf(ArrayRef<const PlannedTest *> Tests);

  Weights Weighed;

private:
  void addHunks(ArrayRef<RankedTest> Tests);
  void addOtherCauses();
  void addBlocks();
  void addPlace(double Size, const auto &Tests);

  const Selection &Planned;
  const RankingRequest &Request;
  /// By index into Selection::Tests.
  std::vector<std::vector<uint32_t>> PlacesOf;
  /// By BlockId, an index into Weights::Blocks.
  std::vector<uint32_t> IndexOf;
  /// By word of BlockBits, the blocks that have one.
  std::vector<uint32_t> Near;
  /// By that index, the last call of contactOf() that met it.
  std::vector<uint32_t> LastVisit;
  uint32_t Visit = 0;
};

} // namespace impact

#endif
