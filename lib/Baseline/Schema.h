// The tables of format 2 and their items.

#ifndef CLANG_IMPACT_LIB_BASELINE_SCHEMA_H
#define CLANG_IMPACT_LIB_BASELINE_SCHEMA_H

#include "Database.h"
#include "clang-impact/Baseline/Baseline.h"

namespace impact {

/// "CImp", by which SQLite's header tells whose file this is.
inline constexpr int64_t ApplicationId = 0x43496d70;

/// The tables other than `project`, each of type \p T. A release may add one.
template <class T> struct Tables {
  /// \p Make gives the table that has a name.
  explicit Tables(auto Make)
      : Files(Make("files")), Texts(Make("texts")), Units(Make("units")),
        Users(Make("users")), Modules(Make("modules")),
        Sources(Make("sources")), Functions(Make("functions")),
        Tests(Make("tests")), Coverage(Make("coverage")),
        Blocks(Make("blocks")), Links(Make("links")), Counted(Make("counted")) {
  }

  /// A StoredFile for each path, in order, and the texts that those refer to.
  T Files, Texts;
  /// What UnitEncoder makes of each unit.
  T Units;
  /// The item at a key modulo the table's size holds the symbols that use such
  /// keys, as the distances between their positions among the facts.
  T Users;
  T Modules;
  /// The two parts of the CoverageMap.
  T Sources, Functions;
  /// A StoredTest for each test, and the BlockBits that those refer to.
  T Tests, Coverage;
  /// For each word of BlockBits, its TestsByBlock::Runs. Each First counts from
  /// the end of the run before.
  T Blocks;
  /// For each module the units that the linker took, and for each unit the
  /// distances between the positions of its functions. Both are empty if the
  /// link or the fingerprints were unknown to the writer.
  T Links, Counted;
};

/// The tables of UnitEncoder are named by this and their numbers.
inline constexpr llvm::StringLiteral FactsPrefix = "facts_";
inline constexpr llvm::StringLiteral ProjectTable = "project";

/// The one item of the table `project`.
struct StoredProject {
  struct TableSize {
    std::string Name;
    uint64_t Items = 0;

    void fields(auto &Visit) { Visit(Name, Items); }
  };

  Baseline &Base;
  std::vector<TableSize> Sizes;
  BlockId BlockCount = 0;
  /// If there are links: the positions of CoverageJoin::strays(), and its
  /// clashes().
  std::vector<uint32_t> Strays;
  std::vector<Digest> Clashes;

  /// A new member of Baseline is listed here, unless it gets a table.
  void fields(auto &Visit) {
    Visit(Sizes, BlockCount, Base.Fingerprints, Base.Imported, Base.Build,
          Base.WholeEntries, Base.SerialEntries, Base.Shard, Strays, Clashes);
  }
};

struct StoredFile {
  std::string Path;
  /// A position in the table `texts`.
  std::optional<uint64_t> Text;
  /// The distances between the numbers of the units that depend on it.
  std::vector<uint32_t> Units;

  void fields(auto &Visit) { Visit(Path, Text, Units); }
};

struct StoredTest {
  /// Without its Blocks.
  RecordedTest Test;
  /// A position in the table `coverage`.
  uint32_t Coverage = 0;

  void fields(auto &Visit) { Visit(Test, Coverage); }
};

/// Writes all of \p Base into an empty database.
void fillDatabase(Database &File, const Baseline &Base);

} // namespace impact

#endif
