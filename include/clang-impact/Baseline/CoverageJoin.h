// Which blocks of the coverage tell whether a piece of a symbol was run.

#ifndef CLANG_IMPACT_BASELINE_COVERAGEJOIN_H
#define CLANG_IMPACT_BASELINE_COVERAGEJOIN_H

#include "clang-impact/Coverage/Blocks.h"
#include "clang-impact/Index/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// Joins a coverage map to the symbols of the same version. A function is
/// matched by its linker name, and a piece by the position at which a region
/// begins, so nothing rests on how a Clang release numbers its counters.
class CoverageJoin {
public:
  /// Joins \p Map to \p Symbols, which must both outlive the join. If
  /// \p Symbols are only some of the symbols, \p Clashes are the clashes() of
  /// all.
  CoverageJoin(const CoverageMap &Map, ArrayRef<const Symbol *> Symbols,
               ArrayRef<Digest> Clashes = {});

  /// The functions of the map that are compiled from \p S.
  std::vector<const Function *> functionsOf(const Symbol &S) const;

  /// For coverage in line form, the blocks of a function's lines.
  std::vector<BlockId> lineBlocksOf(const Symbol &S) const;

  /// Whether every test that depends on the body of \p S has one of its blocks.
  bool hasCoverage(const Symbol &S) const;

  /// The blocks of which a test that ran a piece has entered at least one. For
  /// a test with \p Threads, counts that are derived from others do not prove
  /// that it has not.
  std::vector<BlockId> blocksOf(const Symbol &S, uint32_t Piece,
                                bool Threads) const;

  /// Returns the blocks that tell whether a piece was run within the one
  /// function \p F, as indices into Function::Blocks.
  std::vector<uint32_t> blocksOf(const Function &F, const Symbol &S,
                                 uint32_t Piece, bool Threads) const;

  /// The instrumented functions in the project's files that no symbol accounts
  /// for.
  std::vector<const Function *> strays() const;

  /// Returns the sorted names of which one binary may hold several functions:
  /// local ones of units with the same base name, or a weak one and another.
  /// The linker keeps the mapping of only one.
  std::vector<Digest> clashes() const;

private:
  /// The regions of \p F's own text that hold code and begin at \p Begin.
  ArrayRef<const Region *> regionsAt(const Function &F, Position Begin) const;

  const CoverageMap &Map;
  ArrayRef<const Symbol *> Symbols;
  llvm::DenseMap<Digest, llvm::SmallVector<const Function *, 1>> ByName;
  /// For coverage in line form, the function that stands for each file.
  llvm::StringMap<const Function *> ByFile;
  llvm::DenseSet<Digest> Clashing;
  /// For each function that regionsAt() was asked about, the regions of its own
  /// text that hold code, sorted by where they begin.
  mutable llvm::DenseMap<const Function *, std::vector<const Region *>> Sorted;
};

} // namespace impact

#endif
