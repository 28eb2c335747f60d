#include "clang-impact/Baseline/Store.h"
#include "Testing.h"
#include "clang-impact/Support/Files.h"
#include <filesystem>
#include <sqlite3.h>

using namespace impact;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Bytes that do not compress.
static std::string noise(size_t Size) {
  std::string Bytes;
  for (Hasher State; Bytes.size() < Size;)
    Bytes += static_cast<char>(State.add(Bytes.size()).digest());
  return Bytes;
}

static Shared<Symbol> userOf(Digest Key, Digest Used) {
  Symbol S{Key};
  S.Pieces = {{.Uses = {{Used}}}};
  return std::make_shared<Symbol>(S);
}

namespace {

/// Two units that share a header, and a function of 70 blocks.
class KeyedTables : public testing::Test {
protected:
  KeyedTables() {
    for (const char *File : {"a.c", "b.c"}) {
      UnitFacts U{File};
      for (const char *Input : {File, "both.h"})
        U.Inputs.push_back(std::make_shared<UnitInput>(UnitInput{Input, 1}));
      U.Symbols = {userOf(1, 5), *File == 'a' ? userOf(2, 8) : userOf(3, 5)};
      Base.Units.push_back(std::make_shared<UnitFacts>(U));
      Base.Texts[File] = std::string("text of ") + File;
    }
    Base.Map.Functions = {{1, 1, 0, std::vector(70, CountKind::Counted)}};
    for (const BlockSet &Blocks : {BlockSet{0, 69}, {0, 69}, {1}, {0}}) {
      Base.Tests.push_back({{"test " + std::to_string(Base.Tests.size())}});
      Base.Tests.back().Blocks = BlockBits::of(Blocks);
    }
  }

  BaselineReader written() {
    must(writeBaseline(Base, Path));
    return must(BaselineReader::open(Path));
  }

  /// Gives the first column of the first row, if there is one.
  int64_t execute(const char *Text) {
    sqlite3 *Connection = nullptr;
    sqlite3_stmt *Statement = nullptr;
    sqlite3_open(Path.c_str(), &Connection);
    EXPECT_EQ(sqlite3_prepare_v2(Connection, Text, -1, &Statement, nullptr),
              SQLITE_OK);
    sqlite3_step(Statement);
    int64_t Value = sqlite3_column_int64(Statement, 0);
    sqlite3_finalize(Statement);
    sqlite3_close(Connection);
    return Value;
  }

  Baseline Base;
  ScratchFolder Folder;
  std::string Path = Folder.path("clang-impact.db");
};

} // namespace

TEST_F(KeyedTables, UnitsShareEqualFacts) {
  Index Units = must(written().units());
  ASSERT_EQ(Units.size(), 2U);
  EXPECT_EQ(Units[1]->File, "b.c");
  EXPECT_EQ(Units[1]->Symbols.at(0), Units[0]->Symbols.at(0));
}

TEST_F(KeyedTables, FindTheTestsOfABlock) {
  TestsByBlock All = must(written().readAll()).Entering.value();
  EXPECT_THAT(All.testsEntering(0), ElementsAre(0, 1, 3));
  EXPECT_THAT(All.testsEntering(69), ElementsAre(0, 1));
  EXPECT_THAT(All.testsEntering(40), IsEmpty());
  EXPECT_THAT(All.testsEntering({69, 1}), ElementsAre(0, 1, 2));
  EXPECT_TRUE(All.isEntered(69));
  EXPECT_FALSE(All.isEntered(68));
}

TEST_F(KeyedTables, TheBlocksOfTestsMayBeGivenOneAtATime) {
  std::map<std::string, BlockBits> Apart;
  for (RecordedTest &Test : Base.Tests)
    Apart[Test.Info.Id] = std::exchange(Test.Blocks, {});
  must(writeBaseline(Base, Path, {.BlocksOf = [&](const RecordedTest &Test) {
                       return Apart.at(Test.Info.Id);
                     }}));
  BaselineReader Reader = must(BaselineReader::open(Path));
  EXPECT_EQ(must(Reader.tests()).at(2).Info.Id, "test 2");
  EXPECT_THAT(must(Reader.blocksOf(1)).ids(), ElementsAre(0, 69));
  EXPECT_THAT(must(Reader.blocksOf(2)).ids(), ElementsAre(1));
  EXPECT_THAT(messageOf(Reader.blocksOf(4)), HasSubstr("lacks item 4"));
}

TEST_F(KeyedTables, AnUnfinishedDraftLeavesTheBaselineAndNothingElse) {
  written();
  std::string Before = must(readFile(Path));
  WriteOptions How{Folder.write("draft", "what a kill left")};
  How.BlocksOf = [](const RecordedTest &) { return makeError("lost"); };
  EXPECT_EQ(toString(writeBaseline(Base, Path, How)), "lost");
  EXPECT_EQ(must(readFile(Path)), Before);
  EXPECT_FALSE(std::filesystem::exists(How.DraftPath));
}

TEST_F(KeyedTables, AReaderStaysWithTheFileThatItOpened) {
  BaselineReader Reader = written();
  Base.Texts["a.c"] = "edited";
  written();
  EXPECT_EQ(must(Reader.readAll()).textOf("a.c"), "text of a.c");
}

TEST_F(KeyedTables, LargeAndManyItemsAreCutIntoRows) {
  Base.Texts["a.c"] = noise(2'500'000);
  for (unsigned I = 0; I < 40; ++I)
    Base.Texts["file " + std::to_string(I)] = std::string(150'000, 'a' + I);
  EXPECT_TRUE(must(written().readAll()).Texts == Base.Texts);
  EXPECT_LT(execute("SELECT max(length(data)) FROM texts"), 1'100'000);

  // A look-up needs only its own rows, and all of those.
  execute("DELETE FROM texts WHERE key = 1");
  BaselineReader Reader = must(BaselineReader::open(Path));
  EXPECT_EQ(must(Reader.tests()).size(), 4U);
  EXPECT_THAT(messageOf(Reader.readAll()), HasSubstr("is damaged"));
}

TEST_F(KeyedTables, ALostRowIsNoEmptyAnswer) {
  written();
  execute("DELETE FROM blocks");
  EXPECT_THAT(messageOf(must(BaselineReader::open(Path)).readAll()),
              HasSubstr("is damaged"));
}
