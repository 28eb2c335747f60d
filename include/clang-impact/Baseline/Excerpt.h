// A baseline that is read only as far as a change concerns it.
//
// Nearly all of a baseline is the symbols of its units, their functions in the
// coverage map, and the blocks of its tests. An excerpt starts without these.
// Reading them later fills in the same objects, so pointers stay valid.

#ifndef CLANG_IMPACT_BASELINE_EXCERPT_H
#define CLANG_IMPACT_BASELINE_EXCERPT_H

#include "clang-impact/Baseline/Omissions.h"
#include "clang-impact/Baseline/Store.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

class Excerpt {
public:
  /// Opens the baseline at \p Path and reads its start into \p Base, which must
  /// outlive the result and stay where it is. A baseline whose link or
  /// fingerprints are unknown is read whole.
  static Expected<std::unique_ptr<Excerpt>> open(StringRef Path,
                                                 Baseline &Base);

  const Omissions &omissions() const { return Left; }
  /// The links of all modules, as if none had been read.
  const UnreadLinks &links() const { return Links; }
  /// Returns a number that grows whenever symbols or modules are read.
  size_t progress() const { return Progress; }

  /// Reads the symbols of \p Units and their functions. It passes over null and
  /// over units that are not the baseline's.
  Error readUnits(ArrayRef<const UnitFacts *> Units);
  /// Reads the modules at \p Paths: the units that they may take, by their old
  /// link lines or by those in \p New, and the blocks of the tests that then
  /// load no unread module.
  Error readModules(const llvm::StringSet<> &Paths, ArrayRef<Module> New);
  /// Reads all functions, and the blocks of all tests.
  Error readCoverage();
  Error readAll();

  /// Whether a new baseline can take over the unread part as it is stored. It
  /// cannot once such updates have doubled a table, since they leave behind
  /// items that nothing uses.
  bool isAmendable() const;
  /// Reads every function of the modules that have been read, including those
  /// that no symbol accounts for. The excerpt must be amendable.
  Error readBinaries();

private:
  friend class Amendment;

  Excerpt(BaselineReader Reader, Baseline &Base)
      : Reader(std::move(Reader)), Base(Base) {}

  // The private readers report faults without naming the file, which explain()
  // adds.
  Error readStart();
  Error readShells();
  Error readLinks();
  Error readSymbols(ArrayRef<uint32_t> Numbers);
  Error readFunctions(std::vector<uint32_t> Positions);
  Error readBlocks(bool OfAll);
  Error explain(Error Fault) const;

  BaselineReader Reader;
  Baseline &Base;
  Omissions Left;
  UnreadLinks Links;
  /// The units of the baseline, and the numbers of those without symbols.
  std::vector<std::shared_ptr<UnitFacts>> Units;
  llvm::DenseMap<const UnitFacts *, uint32_t> Unread;
  /// For each test, where its blocks are in their table.
  struct CoverageItem {
    uint32_t Position = 0;
    bool IsRead = false;
  };
  std::vector<CoverageItem> Coverage;
  /// The functions of each stored binary, once readBinaries() has run.
  FunctionsByBinary Binaries;
  size_t Progress = 0;
};

} // namespace impact

#endif
