#include "clang-impact/Baseline/Baseline.h"
#include "Testing.h"
#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include <sqlite3.h>

using namespace impact;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

/// `int f() { if (..) {..} else {..} return ..; }`, a line for each piece. The
/// statement after the `if` has no region of its own.
class Branches : public testing::Test {
protected:
  Branches() {
    Source.File = "a.cpp";
    Source.LinkNames = {7};
    Source.Pieces = {{1, 0, {1, 9}, {4, 9}},
                     {2, 0, {2, 9}, {2, 20}},
                     {3, 0, {3, 9}, {3, 20}},
                     {4, 0, {4, 1}, {4, 8}}};
    Function Code{
        1, 7, 0, {CountKind::Counted, CountKind::Counted, CountKind::Derived}};
    for (uint32_t I = 0; I < 3; ++I)
      Code.Regions.push_back({0, Source.Pieces[I].Begin, Source.Pieces[I].End,
                              RegionKind::Code, I});
    Base.Map = {{"a.cpp"}, {Code}};
  }

  Symbol Source;
  const Symbol *Symbols[1] = {&Source};
  Baseline Base;
};

class Store : public Branches {
protected:
  Store() {
    UnitFacts U{"a.cpp"};
    U.Symbols = {std::make_shared<Symbol>(Source)};
    Base.Units = {std::make_shared<UnitFacts>(U)};
    Base.Texts["a.cpp"] = "int f();\n";
    Base.Tests = {{{"z'); --", "first"}, Verdict::Failed, 0.5},
                  {{"a", "second"}}};
    Base.Tests[0].Blocks = BlockBits::of({0, 2});
    Base.Tests[0].Inputs = {{"data", FileState::Kind::Listing, 9}};
    must(writeBaseline(Base, Path));
  }

  std::string refusalAfter(const char *Statement) {
    sqlite3 *Connection = nullptr;
    sqlite3_open(Path.c_str(), &Connection);
    EXPECT_EQ(sqlite3_exec(Connection, Statement, nullptr, nullptr, nullptr),
              SQLITE_OK);
    sqlite3_close(Connection);
    return messageOf(readBaseline(Path));
  }

  ScratchFolder Folder;
  std::string Path = Folder.path("clang-impact.db");
};

} // namespace

TEST_F(Branches, APieceHasTheBlockOfItsRegionOrElseItsParents) {
  CoverageJoin Counts(Base.Map, Symbols);
  EXPECT_TRUE(Counts.hasCoverage(Source));
  EXPECT_THAT(Counts.blocksOf(Source, 1, false), ElementsAre(1));
  EXPECT_THAT(Counts.blocksOf(Source, 2, false), ElementsAre(2));
  EXPECT_THAT(Counts.blocksOf(Source, 3, false), ElementsAre(0));
}

TEST_F(Branches, WithThreadsADerivedCountProvesNothing) {
  CoverageJoin Counts(Base.Map, Symbols);
  EXPECT_THAT(Counts.blocksOf(Source, 1, true), ElementsAre(1));
  EXPECT_THAT(Counts.blocksOf(Source, 2, true), ElementsAre(0));
}

TEST_F(Branches, ANamesakeInAnotherFileIsNotItsCoverage) {
  Source.File = "b.cpp";
  CoverageJoin Counts(Base.Map, Symbols);
  EXPECT_FALSE(Counts.hasCoverage(Source));
  EXPECT_THAT(Counts.strays(), ElementsAre(&Base.Map.Functions[0]));
}

TEST_F(Store, RoundTrips) {
  Baseline Read = must(readBaseline(Path));
  EXPECT_EQ(Read.Texts, Base.Texts);
  EXPECT_EQ(Read.Units.at(0)->Symbols.at(0)->Pieces.at(3).Fingerprint, 4U);
  ASSERT_EQ(Read.Tests.size(), 2U);
  EXPECT_EQ(Read.Tests[0].Info.Id, "z'); --");
  EXPECT_EQ(Read.Tests[0].Result, Verdict::Failed);
  EXPECT_EQ(Read.Tests[0].Seconds, 0.5);
  EXPECT_EQ(Read.Tests[0].Blocks, Base.Tests[0].Blocks);
  EXPECT_EQ(Read.Tests[0].Inputs, Base.Tests[0].Inputs);
  EXPECT_EQ(Read.Tests[1].Seconds, std::nullopt);
}

TEST_F(Store, RefusesNumbersThatLeadNowhere) {
  Base.Tests[1].Blocks = BlockBits::of({3});
  must(writeBaseline(Base, Path));
  EXPECT_THAT(messageOf(readBaseline(Path)), HasSubstr("do not agree"));
}

TEST_F(Store, RefusesAQueryInPlaceOfATable) {
  EXPECT_THAT(
      refusalAfter("DROP TABLE files; CREATE VIEW files(data) AS WITH "
                   "RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM "
                   "n) SELECT count(*) FROM n"),
      HasSubstr("is damaged"));
}

TEST_F(Store, AnyAlteredByteIsRefusedOrHarmless) {
  auto Contents = [](const Baseline &Of) {
    return pack(Of.Tests, Of.Map, Of.textOf("a.cpp").str(), Of.Texts.size()) +
           packIndex(Of.Units);
  };
  std::string Whole = must(readFile(Path));
  for (size_t At = 0; At < Whole.size(); At += Whole[At] ? 1 : 61) {
    std::string Damaged = Whole;
    Damaged[At] ^= 1 << At % 8;
    Folder.write("damaged.db", Damaged);
    if (auto Read = expectedToOptional(readBaseline(Folder.path("damaged.db"))))
      EXPECT_EQ(Contents(*Read), Contents(Base)) << At;
  }
}

TEST_F(Store, RefusesANewerFormat) {
  EXPECT_THAT(refusalAfter("PRAGMA user_version = 3"),
              HasSubstr("upgrade clang-impact"));
}

TEST_F(Store, RefusesARowOfAnotherTable) {
  EXPECT_THAT(
      refusalAfter("UPDATE sources SET data = (SELECT data FROM texts)"),
      HasSubstr("is damaged"));
}

TEST_F(Store, RefusesATableOrAFieldOfALaterRelease) {
  struct Project {
    struct Size {
      std::string Name;
      uint64_t Items;
      void fields(Encoder &Visit) { Visit(Name, Items); }
    };
    std::vector<Size> Sizes;
    void fields(Encoder &Visit) { Visit(Sizes); }
  };
  auto RefusalWith = [&](StringRef Table, const std::string &Item) {
    std::string Row = pack(Table.str(), 0U, std::vector{Item});
    return refusalAfter(
        ("UPDATE " + Table + " SET data = x'" + llvm::toHex(Row) + "'")
            .str()
            .c_str());
  };
  struct WiderModule : Module {
    void fields(Encoder &Visit) {
      Module::fields(Visit);
      Visit(true);
    }
  };
  Base.Modules = {{"program"}};
  must(writeBaseline(Base, Path));
  EXPECT_THAT(RefusalWith("modules", encode(WiderModule())),
              HasSubstr("upgrade clang-impact"));
  EXPECT_THAT(RefusalWith("project", encode(Project{{{"steps", 1}}})),
              HasSubstr("upgrade clang-impact"));
}

TEST_F(Store, RefusesALostTest) {
  EXPECT_THAT(refusalAfter("DELETE FROM tests"), HasSubstr("is damaged"));
}

TEST_F(Store, RefusesATruncatedFile) {
  std::string Whole = must(readFile(Path));
  for (size_t Size = 0; Size < Whole.size(); Size += 4096) {
    must(writeFile(Path, Whole.substr(0, Size)));
    EXPECT_THAT(messageOf(readBaseline(Path)), HasSubstr("is damaged")) << Size;
  }
}
