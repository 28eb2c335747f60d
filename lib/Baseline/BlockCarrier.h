// Which blocks of a newer version succeed those of an older one.

#ifndef CLANG_IMPACT_LIB_BASELINE_BLOCKCARRIER_H
#define CLANG_IMPACT_LIB_BASELINE_BLOCKCARRIER_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Graph/Program.h"

namespace impact {

class Succession;

/// The symbols of a baseline, joined to its coverage map.
struct CoveredProgram {
  CoveredProgram(const Baseline &Base, const UnreadLinks &Unread,
                 ArrayRef<Digest> Clashes)
      : Map(Base.Map), Code(Base.Units, Base.Modules, Unread),
        Counts(Map, Code.symbols(), Clashes) {}

  const CoverageMap &Map;
  Program Code;
  CoverageJoin Counts;
};

/// Appends the blocks of \p F that a test can enter.
void appendBlocks(const Function &F, std::vector<BlockId> &Blocks);

class BlockCarrier {
public:
  BlockCarrier(const CoveredProgram &Old, const CoveredProgram &New);

  /// Returns the blocks of the new version for a run that \p Entered those of
  /// the old one. Where the run entered a piece that has changed, it is
  /// credited with all of that piece.
  BlockSet carry(ArrayRef<BlockId> Entered) const;
  /// Whether a run entered a function that has no successor.
  bool losesFunction(ArrayRef<BlockId> Entered) const;

  /// The new symbols with coverage whose predecessors had none.
  llvm::DenseSet<const Symbol *> Gained;
  /// The new symbols with coverage, outside Gained, to which no block is
  /// carried.
  llvm::DenseSet<const Symbol *> Unmatched;

private:
  void findUnaccounted(const CoveredProgram &Old, const CoveredProgram &New,
                       const Succession &Heirs);

  /// For each old block, the new blocks that succeed it.
  std::vector<std::vector<BlockId>> Successors;
  /// The first blocks of the old functions that have no successor.
  llvm::DenseSet<BlockId> LostEntries;
};

} // namespace impact

#endif
