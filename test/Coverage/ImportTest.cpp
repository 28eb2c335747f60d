#include "clang-impact/Coverage/Import.h"
#include "Sample.h"
#include "clang-impact/Coverage/Export.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/Support/Program.h"
#include <map>

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

namespace impact {
namespace {

using PlacesByTest = std::map<std::string, Places>;

class Import : public testing::Test {
protected:
  Expected<ImportedCoverage> import(const Words &Inputs) {
    Request.Inputs = Inputs;
    auto IsSource = [&](StringRef Path) {
      return llvm::is_contained(Sources, Path);
    };
    return importCoverage(Request, Shop.Paths, IsSource, Log);
  }

  static PlacesByTest placesByTest(const ImportedCoverage &Imported) {
    LineTable Table(Imported.Map, isSample);
    PlacesByTest Result;
    for (const TestCoverage &Test : Imported.Tests)
      Result[Test.Name] = placesOf(Imported.Map, Table.lines(Test.Blocks));
    return Result;
  }

  PlacesByTest read(const std::string &Input) {
    return placesByTest(must(import({Input})));
  }
  PlacesByTest readText(StringRef Text) {
    return read(Shop.write("t.info", Text));
  }
  std::string errorOf(StringRef Text) {
    return messageOf(import({Shop.write("t.info", Text)}));
  }

  static std::string record(const std::string &File, int Line) {
    return "SF:" + File + "\nDA:" + std::to_string(Line) +
           ",1\nend_of_record\n";
  }

  Workshop Shop;
  Words Sources = {"src/a.cpp", "src/b.cpp", "<build>/made.h"};
  ImportRequest Request;
  RecordingConsole Log;
};

TEST_F(Import, GivesAMapInLineForm) {
  ImportedCoverage Imported = must(import(
      {Shop.write("t.info", "SF:src/b.cpp\nDA:9,0\nDA:4,2\nend_of_record\n"
                            "SF:/usr/include/x.h\nDA:1,1\nend_of_record\n"
                            "SF:src/a.cpp\nDA:1,0\nend_of_record\n")}));
  const CoverageMap &Map = Imported.Map;
  EXPECT_THAT(Map.Files, ElementsAre("src/a.cpp", "src/b.cpp"));
  EXPECT_EQ(Map.Functions.at(1).LinkName, 0U);
  EXPECT_EQ(Map.Functions[1].FirstBlock, 2U);
  EXPECT_THAT(Imported.Tests.at(0).Blocks, ElementsAre(2, 3));
  EXPECT_THAT(placesOf(Map, LineTable(Map, isSample).executable()),
              ElementsAre("src/a.cpp:1", "src/b.cpp:4", "src/b.cpp:9"));
}

TEST_F(Import, ReadsLcovOfEveryVersion) {
  EXPECT_EQ(
      readText("\xEF\xBB\xBFTN:one\r\nSF:src/a.cpp\r\nFN:1,3,f\r\n"
               "DA:1,5,Zm9v\r\nDA:2,0\r\nDA:3,-1\r\nBRDA:1,e0,0,-\r\n"
               "LF:3\r\nend_of_record\r\n\r\n"
               "# lcov 2\nTN:two\nKF:src/b.cpp\nVER:1\nFNL:0,1,3\n"
               "DA:0,1\nDA:7,1.8e+19\nDA:8,00\nend_of_record\n"
               "TN:one\rSF:made.h\rDA:4,1\rend_of_record"),
      (PlacesByTest{{"one", {"src/a.cpp:1", "src/a.cpp:3", "<build>/made.h:4"}},
                    {"two", {"src/b.cpp:7"}}}));
  EXPECT_THAT(Log.Warnings, IsEmpty());
}

TEST_F(Import, NamesTestsByTheirPaths) {
  Shop.write("c/Suite.Plain.info", record("src/a.cpp", 1));
  Shop.write("c/Suite.Same.LCOV", "TN:Suite_Same\n" + record("src/a.cpp", 2));
  Shop.write("c/All/Suite.Each/0.info", "TN:\n" + record("src/a.cpp", 3));
  Shop.write("c/lib/unit/coverage.dat", record("src/a.cpp", 4));
  Shop.write("c/.hidden/x.info", "junk");
  Shop.write("c/notes.txt", "junk");
  EXPECT_EQ(read(Shop.path("c/")),
            (PlacesByTest{{"Suite.Plain", {"src/a.cpp:1"}},
                          {"Suite.Same", {"src/a.cpp:2"}},
                          {"All/Suite.Each/0", {"src/a.cpp:3"}},
                          {"lib/unit", {"src/a.cpp:4"}}}));
  EXPECT_THAT(Log.Warnings, ElementsAre(HasSubstr("notes.txt")));
}

TEST_F(Import, WarnsOfJoinedAndEmptyTests) {
  Shop.write("c/1.info", "TN:all\n" + record("src/a.cpp", 1));
  Shop.write("c/2.info", "TN:all\n" + record("src/a.cpp", 2));
  Shop.write("c/3.info", record("/elsewhere/a.cpp", 2));
  read(Shop.path("c"));
  EXPECT_THAT(Log.Warnings, ElementsAre(HasSubstr("a test named 'all'"),
                                        HasSubstr("such as '3'")));
}

TEST_F(Import, RemapsWholeFoldersLongestFirst) {
  for (const std::string &Rule :
       Words{"/ci=.", "/ci/out/=" + Shop.path("build"), "C:\\work=src"})
    Request.Remappings.push_back(must(parseRemapping(Rule)));
  EXPECT_THAT(readText(record("/ci/src/a.cpp", 1) + record("/cisrc/a.cpp", 2) +
                       record("/ci/out/made.h", 3) +
                       record("C:\\work\\b.cpp", 4))["t"],
              ElementsAre("<build>/made.h:3", "src/a.cpp:1", "src/b.cpp:4"));
  EXPECT_THAT(messageOf(parseRemapping("/ci")), HasSubstr("FROM=TO"));
}

TEST_F(Import, SuggestsTheRemapping) {
  EXPECT_THAT(
      errorOf(record("/usr/include/x.h", 1) + record("/ci/job/src/a.cpp", 1)),
      EndsWith("such as /ci/job/src/a.cpp; if it was made in another folder, "
               "add --remap /ci/job=" +
               Shop.path()));
  EXPECT_THAT(errorOf(record("/ci/z.cpp", 1)), HasSubstr("--remap FROM="));
}

TEST_F(Import, RefusesBadInput) {
  std::string Json = R"({"type": "llvm.coverage.json.export", "version": )";
  std::pair<std::string, const char *> Cases[] = {
      {"", "t.info is empty"},
      {"SF:src/a.cpp\nDA:1,1\n", "t.info:2: a record has no end_of_record"},
      {"SF:src/a.cpp\nSF:src/b.cpp\n", "t.info:2: a record has no end"},
      {"SF:src/a.cpp\nDA:1\n", "t.info:2: expected DA:LINE,COUNT"},
      {"SF:src/a.cpp\nDA:4000000000,1\n", "t.info:2: expected DA:LINE,COUNT"},
      {"TN:x\nDA:1,1\n", "t.info:2: DA: comes before"},
      {"TN:x\n", "has no lines"},
      {"<coverage/>", "t.info:1: this is not a line of an LCOV"},
      {"{\n\"data\": [", "t.info: malformed JSON: [2:"},
      {R"({"files": []})", "not from `llvm-cov export`"},
      {Json + R"("4.0.0"})", "version 4.0.0"},
      {Json + R"("2.0.1", "data": [{"files": [{"filename": "a"}]}]})",
       "without -summary-only"}};
  for (const auto &[Text, Message] : Cases)
    EXPECT_THAT(errorOf(Text), HasSubstr(Message));
  EXPECT_THAT(messageOf(import({Shop.path("gone")})), HasSubstr("cannot read"));
  Shop.write("e/x", "");
  EXPECT_THAT(messageOf(import({Shop.path("e")})),
              HasSubstr("holds no coverage"));
}

TEST_F(Import, ReadsJsonVersion3) {
  EXPECT_THAT(readText(R"({"version": "3.1.0", "data": [{"files": [
    {"expansions": [{"filenames": ["]\"["]}], "filename": "src/a.cpp",
     "branches": [[1, 2], []], "segments": [
      [1, 9, 2, true, true, false], [2, 5, 0, true, true, false],
      [3, 9, 2, true, false, false], [4, 2, 0, false, false, false]]}]}],
    "type": "llvm.coverage.json.export"})")["t"],
              ElementsAre("src/a.cpp:1", "src/a.cpp:2", "src/a.cpp:4"));
}

TEST_F(Import, AgreesWithLlvmCovInEveryFormat) {
  Sources = {"program.cpp", "library.cpp", "shared.h", "step.inc"};
  Words Binaries = buildSample(Shop);
  PlacesByTest Reported;
  for (std::string Test : {"2", "5"}) {
    std::string Profile = Shop.merge(Shop.run(Binaries[0], Test));
    std::string LlvmCov = llvmTool("llvm-cov");
    std::string Lcov = exportWith(LlvmCov, "lcov", Profile, Binaries);
    Reported[Test] = linesOfLcov(Lcov, Shop.Paths).Executed;
    Shop.write("lcov/" + Test + ".info", Lcov);
    Shop.write("json/" + Test + ".json",
               exportWith(LlvmCov, "text", Profile, Binaries));
    Shop.write("data/" + Test + ".profdata", must(readFile(Profile)));
    mustRun({"env",
             "LLVM_PROFILE_FILE=" + Shop.path("raw/" + Test + ".%p-%m.profraw"),
             Binaries[0], Test});
  }
  EXPECT_THAT(messageOf(import({Shop.path("data")})), HasSubstr("--binary"));

  Request.Binaries = Binaries;
  for (const char *Folder : {"lcov", "json", "data", "profiles", "raw"})
    EXPECT_EQ(read(Shop.path(Folder)), Reported) << Folder;
  EXPECT_THAT(Log.Warnings, IsEmpty());

  std::string Whole = must(readFile(Shop.path("data/2.profdata")));
  EXPECT_THAT(errorOf(Whole.substr(0, 20)), HasSubstr("cannot read"));
  Request.Binaries.pop_back();
  read(Shop.path("data"));
  EXPECT_THAT(Log.Warnings, ElementsAre(HasSubstr("no binary describes")));
}

TEST_F(Import, ReadsBackWhatIsExported) {
  Shop.write("src/a.cpp", "1\n2\n3\n4\n5\n");
  Shop.write("src/b.cpp", "1\n");
  ImportedCoverage First = must(import({Shop.write(
      "t.info", "TN:a\n" + record("src/a.cpp", 1) + "TN:b\n" +
                    record("src/a.cpp", 2) + record("src/b.cpp", 1) + "TN:c\n" +
                    "SF:src/a.cpp\nDA:5,0\nend_of_record\nTN:d\n" +
                    record("src/a.cpp", 3))}));
  Words Names = {"All/Suite.Case/0", "All.Suite.Case.0", "\"größe\",\n\\41 ",
                 "t"};
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  LineTable Table(First.Map, isSample);
  LcovWriter Writer(First.Map, Table, Shop.Paths, Out);
  for (auto [Test, Name] : llvm::zip_equal(First.Tests, Names))
    Writer.write(Test.Name = Name, Test.Blocks);

  std::string Tracefile = Shop.write("all.info", Text);
  ImportedCoverage Second = must(import({Tracefile}));
  EXPECT_EQ(placesByTest(Second), placesByTest(First));
  EXPECT_EQ(LineTable(Second.Map, isSample).executable(), Table.executable());

  if (!llvm::sys::findProgramByName("genhtml"))
    GTEST_SKIP() << "genhtml is not installed";
  ProgramResult Html = must(runProgram(
      {"genhtml", "--show-details", "-o", Shop.path("html"), Tracefile}));
  EXPECT_EQ(Html.Status, 0);
  EXPECT_EQ(Html.Errors, "");
  EXPECT_THAT(Html.Output, HasSubstr("(4 of 5 lines)"));
}

} // namespace
} // namespace impact
