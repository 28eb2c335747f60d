// The tables of format 2 and their items.

#ifndef CLANG_IMPACT_LIB_BASELINE_SCHEMA_H
#define CLANG_IMPACT_LIB_BASELINE_SCHEMA_H

#include "Database.h"
#include "clang-impact/Baseline/Store.h"
#include <numeric>

namespace impact {

/// "CImp", by which SQLite's header tells whose file this is.
inline constexpr int64_t ApplicationId = 0x43496d70;

/// Ascending positions, stored as the distance of each from the one before.
using PositionList = std::vector<uint32_t>;

inline PositionList listOf(std::vector<uint32_t> Positions) {
  std::adjacent_difference(Positions.begin(), Positions.end(),
                           Positions.begin());
  return Positions;
}

inline std::vector<uint32_t> positionsIn(PositionList List) {
  std::partial_sum(List.begin(), List.end(), List.begin());
  return List;
}

/// The tables other than `project`, each of type \p T. A release may add one.
template <class T> struct Tables {
  /// Makes each table by calling \p Make with the table's name.
  explicit Tables(auto Make)
      : Files(Make("files")), Texts(Make("texts")), Units(Make("units")),
        Modules(Make("modules")), Sources(Make("sources")),
        Functions(Make("functions")), Binaries(Make("binaries")),
        Tests(Make("tests")), Coverage(Make("coverage")),
        Blocks(Make("blocks")), Links(Make("links")), Counted(Make("counted")) {
  }

  /// A StoredFile for each path, in order, and the texts that those refer to.
  T Files, Texts;
  /// What UnitEncoder makes of each unit.
  T Units;
  T Modules;
  /// The two parts of the CoverageMap.
  T Sources, Functions;
  /// A StoredBinary for each binary whose functions are known.
  T Binaries;
  /// A StoredTest for each test, and the BlockBits that those refer to.
  T Tests, Coverage;
  /// For each word of BlockBits, its TestsByBlock::Runs. Each First counts from
  /// the end of the run before. It is written only if there are no Links, to
  /// spare a query that reads all tests the work of turning them round.
  T Blocks;
  /// For each module the units that the linker took, and for each unit the
  /// PositionList of its functions. Both are empty if the link or the
  /// fingerprints were unknown to the writer.
  T Links, Counted;
};

/// The start of the name of each table of UnitEncoder. The table's number
/// follows it.
inline constexpr llvm::StringLiteral FactsPrefix = "facts_";
inline constexpr llvm::StringLiteral ProjectTable = "project";
/// The name of a table that a file may have, and that nothing needs.
inline constexpr llvm::StringLiteral UnusedTable = "users";

inline std::string nameOfFactTable(uint32_t Number) {
  return (FactsPrefix + Twine(Number)).str();
}

struct TableSize {
  std::string Name;
  uint64_t Items = 0;

  void fields(auto &Visit) { Visit(Name, Items); }
};

/// The one item of the table `project`.
struct StoredProject {
  Baseline &Base;
  std::vector<TableSize> Sizes;
  BlockId BlockCount = 0;
  /// If there are links: the positions of CoverageJoin::strays(), and its
  /// clashes().
  std::vector<uint32_t> Strays;
  std::vector<Digest> Clashes;
  /// If the file was amended: the functions that no binary has any more.
  PositionList Retired;
  /// The Sizes of the last file that was written whole.
  std::vector<TableSize> WholeSizes;

  /// Visits the stored fields. A new member of Baseline is listed here, unless
  /// it gets a table.
  void fields(auto &Visit) {
    Visit(Sizes, BlockCount, Base.Fingerprints, Base.Imported, Base.Build,
          Base.WholeEntries, Base.SerialEntries, Base.Shard, Strays, Clashes,
          Retired, WholeSizes);
  }
};

/// Leaves \p F with no code and no place. It keeps the ids of its blocks, so
/// that those of later functions stay as they are.
inline void retire(Function &F) {
  std::ranges::fill(F.Blocks, CountKind::Zero);
  F.Regions.clear();
}

struct StoredFile {
  std::string Path;
  /// A position in the table `texts`.
  std::optional<uint64_t> Text;

  void fields(auto &Visit) {
    PositionList Unused;
    Visit(Path, Text, Unused);
  }
};

struct StoredBinary {
  std::string Path;
  /// The functions that must stay for as long as a test loads this binary.
  PositionList Functions;

  void fields(auto &Visit) { Visit(Path, Functions); }
};

struct StoredTest {
  /// The test without its Blocks.
  RecordedTest Test;
  /// A position in the table `coverage`.
  uint32_t Coverage = 0;

  void fields(auto &Visit) { Visit(Test, Coverage); }
};

/// Writes \p Base into an empty database. The error is one of what the options
/// read; \p File keeps a failure to write.
Error fillDatabase(Database &File, const Baseline &Base,
                   const WriteOptions &How);

} // namespace impact

#endif
