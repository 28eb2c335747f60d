// Moves the coverage of tests that were not run again to a newer version.

#ifndef CLANG_IMPACT_BASELINE_BLOCKCARRIER_H
#define CLANG_IMPACT_BASELINE_BLOCKCARRIER_H

#include "clang-impact/Baseline/Baseline.h"

namespace impact {

class BlockCarrier {
public:
  /// Uses the units and the map of each.
  BlockCarrier(const Baseline &Old, const Baseline &New);

  /// The blocks that the same run would enter in the new version. Where it
  /// entered a piece that has changed, it is credited with all of that piece.
  BlockSet carry(ArrayRef<BlockId> Entered) const;

private:
  /// By old block.
  std::vector<std::vector<BlockId>> Successors;
};

} // namespace impact

#endif
