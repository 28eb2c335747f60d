#include "History.h"
#include "Testing.h"
#include "clang-impact/Support/Files.h"

using namespace impact;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

namespace {

void reportNothing(Difference &Found) { Found = {}; }

/// A repository of two units, of which only fee.c includes rate.h.
class History : public testing::Test {
protected:
  void SetUp() override {
    git({"init", "--quiet", "--initial-branch=trunk"});
    Folder.write("source/fee.c", "#include \"rate.h\"\n"
                                 "int Base = RATE;\n"
                                 "int fee(int N) { return N * RATE; }\n"
                                 "int same(void) { return 1; }\n");
    Folder.write("source/tax.c", "int tax(void) { return 5; }\n");
    commit("rate.h", "#define RATE 2\n");
    auto Entry = [&](const std::string &File) {
      return R"({"directory": ")" + Folder.path("source") + R"(", "file": ")" +
             File + R"(", "arguments": [")" + llvmTool("clang") +
             R"(", "-O2", "-c", ")" + File + R"("]})";
    };
    Folder.write("build/compile_commands.json",
                 "[" + Entry("fee.c") + "," + Entry("tax.c") + "]");
  }

  std::string git(std::vector<std::string> Words) {
    Words.insert(Words.begin(),
                 {"git", "-C", Folder.path("source"), "-c", "user.name=Test",
                  "-c", "user.email=test@example.invalid", "-c",
                  "commit.gpgsign=false"});
    return mustRun(Words);
  }

  void commit(const std::string &File, StringRef Text) {
    Folder.write("source/" + File, Text);
    git({"add", "--all"});
    git({"commit", "--quiet", "--message=Edit " + File});
  }

  int check(std::vector<std::string> Words, ChangeFilter Filter = nullptr) {
    Words.insert(Words.begin(), {Folder.path("source"), Folder.path("build")});
    Output.clear();
    llvm::raw_string_ostream Out(Output);
    return checkHistory(Words, Out, Filter);
  }

  ScratchFolder Folder;
  std::string Readme = Folder.write("source/README", "Fees\n");
  std::string Output;
};

} // namespace

TEST_F(History, CountsOnlyWhatDiffers) {
  commit("rate.h", "#define RATE 3\n");
  commit("README", "Fees and taxes\n");
  commit("tax.c", "int tax(void) { return 6; }\n");
  commit("tax.c", "// A comment.\nint tax(void) { return 6; }\n");
  EXPECT_EQ(check({"4"}), 0) << Output;
  EXPECT_THAT(Output, HasSubstr("3 commits, 3 unit pairs, 2 changed functions, "
                                "1 changed global, 0 misses\n"));
  EXPECT_EQ(git({"branch", "--show-current"}), "trunk\n");

  EXPECT_EQ(check({"4", "fee.*"}), 0) << Output;
  EXPECT_THAT(Output, HasSubstr("1 commit, 1 unit pair, 1 changed function,"));
}

TEST_F(History, AChangeThatIsNotReportedIsAMiss) {
  commit("rate.h", "#define RATE 3\n");
  auto OverlookFee = [](Difference &Found) {
    llvm::erase_if(Found.Symbols, [](const SymbolChange &Change) {
      return Change.Old->Name == "fee";
    });
  };
  EXPECT_EQ(check({"1"}, OverlookFee), 1) << Output;
  EXPECT_THAT(Output, HasSubstr("MISS in fee.c: fee is not reported"));
  EXPECT_THAT(Output, HasSubstr(", 1 miss\n"));
}

TEST_F(History, ADefinitionThatGoesHasChanged) {
  commit("tax.c", "long levy(void) { return 5; }\n");
  EXPECT_EQ(check({"1"}), 0) << Output;
  EXPECT_EQ(check({"1"}, reportNothing), 1) << Output;
  EXPECT_THAT(Output, HasSubstr("tax is not reported: its definition is gone"));
}

TEST_F(History, ALineNumberCountsUnlessOnlyAssertGetsIt) {
  std::string Code = "#include <assert.h>\n"
                     "void guard(int N) { assert(N); }\n"
                     "int where(void) { return __LINE__; }\n";
  commit("tax.c", Code);
  commit("tax.c", "\n" + Code);
  EXPECT_EQ(check({"1"}, reportNothing), 1) << Output;
  EXPECT_THAT(Output, HasSubstr("where is not reported"));
  EXPECT_THAT(Output, Not(HasSubstr("guard")));
  EXPECT_EQ(check({"1"}), 0) << Output;
}

TEST_F(History, FollowsTheCommandsOfACMakeProject) {
  std::string Lists = "cmake_minimum_required(VERSION 3.20)\n"
                      "set(CMAKE_C_COMPILER_FORCED ON)\n"
                      "project(Tax C)\n"
                      "add_library(tax tax.c)\n";
  commit("tax.c", "int tax(void) { return TAX; }\n");
  commit("CMakeLists.txt", Lists + "add_compile_definitions(TAX=1)\n");
  commit("CMakeLists.txt", Lists + "add_compile_definitions(TAX=2)\n");
  mustRun({"cmake", "-S", Folder.path("source"), "-B", Folder.path("build"),
           "-DCMAKE_C_COMPILER=" + llvmTool("clang")});
  EXPECT_EQ(check({"1"}), 0) << Output;
  EXPECT_THAT(Output, HasSubstr("1 commit, 1 unit pair, 1 changed function,"));

  // The commit before those cannot be configured.
  EXPECT_EQ(check({"2"}), 2) << Output;
  EXPECT_EQ(git({"branch", "--show-current"}), "trunk\n");
}

TEST_F(History, ComparingNothingIsAnError) {
  commit("tax.c", "int tax(void) { return; \n");
  EXPECT_EQ(check({"1"}), 2);
  EXPECT_THAT(Output, HasSubstr("tax.c does not compile"));
  EXPECT_THAT(Output, HasSubstr("nothing was compared"));
}

TEST_F(History, LeavesAnEditedTreeAlone) {
  Folder.write("source/README", "Unsaved\n");
  EXPECT_EQ(check({"1"}), 2);
  EXPECT_THAT(Output, EndsWith("has edits; commit them or put them away\n"));
  EXPECT_EQ(must(readFile(Readme)), "Unsaved\n");
}
