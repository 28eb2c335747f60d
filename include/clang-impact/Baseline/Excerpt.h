// A baseline that is read only as far as a change concerns it.
//
// Nearly all of a baseline is the symbols of its units, their functions in the
// coverage map, and the blocks of its tests. An excerpt starts without these.
// Reading them later fills in the same objects, so pointers stay valid.

#ifndef CLANG_IMPACT_BASELINE_EXCERPT_H
#define CLANG_IMPACT_BASELINE_EXCERPT_H

#include "clang-impact/Baseline/Store.h"
#include "clang-impact/Graph/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// What selection must know of the part of a baseline that has not been read.
struct Omissions {
  /// Whether \p Test loads an unread module. No change to code reaches it then.
  bool hides(const RecordedTest &Test) const;

  UnreadLinks Links;
  /// The positions of CoverageJoin::strays(), which takes all symbols to find.
  /// Nothing if the baseline was read whole from the start.
  std::optional<std::vector<uint32_t>> Strays;
  /// As CoverageJoin::clashes().
  std::vector<Digest> Clashes;
};

class Excerpt {
public:
  /// Fills in \p Base, which must outlive the result and stay where it is. A
  /// baseline whose link or fingerprints are unknown is read whole.
  static Expected<std::unique_ptr<Excerpt>> open(StringRef Path,
                                                 Baseline &Base);

  const Omissions &omissions() const { return Left; }
  /// The links of all modules, as if none had been read.
  const UnreadLinks &links() const { return Links; }
  /// Grows whenever symbols or modules are read.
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

private:
  Excerpt(BaselineReader Reader, Baseline &Base)
      : Reader(std::move(Reader)), Base(Base) {}

  // These report faults without naming the file.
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
  /// For each test whose blocks are unread, their position in their table.
  std::vector<std::optional<uint32_t>> Coverage;
  size_t Progress = 0;
};

} // namespace impact

#endif
