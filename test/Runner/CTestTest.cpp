// Entries and their properties, against the real CTest.

#include "Harness.h"
#include "clang-impact/Runner/Filters.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/StringExtras.h"

using namespace testing;

namespace impact {
namespace {

class CTest : public Harness {
protected:
  /// \p Text may use script(NAME SCRIPT PROPERTY VALUE...).
  void define(StringRef Text) {
    Folder.write("build/CTestTestfile.cmake", (R"cmake(
function(script name text)
  add_test("${name}" sh -c "echo '${name}' >>starts\n${text}")
  set_tests_properties("${name}" PROPERTIES LABELS all ${ARGN})
endfunction()
)cmake" + Text)
                                                  .str());
    All.Entries = must(readCTestEntries(Paths));
  }

  std::string ctest(const Names &Arguments) {
    Names Command = {"ctest", "--test-dir", Paths.build()};
    llvm::append_range(Command, Arguments);
    return must(runProgram(Command)).Output;
  }

  Verdicts verdictsOfCTest() {
    Verdicts Found;
    std::string Output = ctest({});
    for (StringRef Line : llvm::split(Output, '\n')) {
      StringRef Rest = Line.split(" Test ").second.split(": ").second;
      if (!Rest.empty() && !Rest.contains("Disabled"))
        Found[Rest.split(' ').first.str()] =
            Rest.contains("Passed")    ? Verdict::Passed
            : Rest.contains("Skipped") ? Verdict::Skipped
            : Rest.contains("Timeout") ? Verdict::TimedOut
            : Rest.contains("Not Run") ? Verdict::NotRun
                                       : Verdict::Failed;
    }
    return Found;
  }
};

TEST_F(CTest, VerdictsAgreeWithItsOwn) {
  Folder.write("build/sub/here", "");
  define(R"cmake(
script(passes true)
script(fails "exit 3")
script(signalled "kill -SEGV $$")
script(meant false WILL_FAIL ON)
script(unmeant true WILL_FAIL ON)
script(meantSignal "kill -ABRT $$" WILL_FAIL ON)
script(matches "echo ok; exit 1" PASS_REGULAR_EXPRESSION "^o[jk]\n$")
script(lacks "echo no" PASS_REGULAR_EXPRESSION ok)
script(braces "echo 'a{2}d'" PASS_REGULAR_EXPRESSION "a{2}\\d(x|)")
script(unended "printf ok" PASS_REGULAR_EXPRESSION "ok\n")
script(forbidden "echo bad >&2" FAIL_REGULAR_EXPRESSION "b.d")
script(meantMatch "echo bad" FAIL_REGULAR_EXPRESSION bad WILL_FAIL ON)
script(skipCode "exit 77" SKIP_RETURN_CODE 77)
script(skipText "echo later; exit 1" SKIP_REGULAR_EXPRESSION later)
script(slow "exec sleep 60" TIMEOUT 0.2)
script(off false DISABLED ON)
script(folder "test -f here" WORKING_DIRECTORY sub)
script(required true REQUIRED_FILES absent)
script(present true REQUIRED_FILES sub/here)
add_test(missing ./missing)
script(variables [[test "$A $B ${C-none} $D" = "1 x:2y none 4"]])
set_tests_properties(variables PROPERTIES ENVIRONMENT "A=1;B=2;C=3;D=4"
  ENVIRONMENT_MODIFICATION
  "B=path_list_prepend:x;B=string_append:y;C=unset:;D=set:5;D=reset:")
script(second "test -f one" DEPENDS first)
script(first "touch one")
script(broken false FIXTURES_SETUP f)
script(blocked true FIXTURES_REQUIRED f)
script(tidy "rm one" FIXTURES_CLEANUP f DEPENDS second)
)cmake");
  Verdicts Expected = verdictsOfCTest();
  ASSERT_THAT(Expected, SizeIs(25));
  EXPECT_EQ(Expected["variables"], Verdict::Passed);
  Options.Jobs = 2;
  EXPECT_EQ(run(), Expected);
  EXPECT_EQ(record(), Expected);
  EXPECT_THAT(result("blocked").Ended.Output, HasSubstr("broken failed"));
  EXPECT_NE(trace("blocked").Incomplete, "");
}

TEST_F(CTest, ATestBringsItsFixturesAndNothingElse) {
  define(R"cmake(
script(down true FIXTURES_CLEANUP db)
script(user false FIXTURES_REQUIRED db DEPENDS other)
script(up true FIXTURES_SETUP db FIXTURES_REQUIRED disk)
script(mount true FIXTURES_SETUP disk)
script(other true)
)cmake");
  EXPECT_THAT(find().Tests[1].Fixtures, ElementsAre("down", "up", "mount"));
  run({"user"});
  EXPECT_THAT(takeStarts(), ElementsAre("mount", "up", "user", "down"));
}

TEST_F(CTest, FailFastStillCleansUp) {
  define(R"cmake(
script(user false FIXTURES_REQUIRED db)
script(other true FIXTURES_REQUIRED db)
script(down true FIXTURES_CLEANUP db)
)cmake");
  Options.FailFast = true;
  run();
  EXPECT_THAT(takeStarts(), ElementsAre("user", "down"));
}

TEST_F(CTest, LocksKeepTestsApart) {
  for (StringRef Property :
       {"RESOURCE_LOCK port", "RUN_SERIAL ON", "PROCESSORS 2"}) {
    define(("foreach(name a b c)\n"
            "  script(${name} \"mkdir held && sleep 0.05 && rmdir held\" " +
            Property + ")\nendforeach()")
               .str());
    Options.Jobs = 3;
    EXPECT_THAT(run(), AllOf(SizeIs(3), Each(Pair(_, Verdict::Passed))));
  }
}

TEST_F(CTest, TestsWithoutLocksRunSideBySide) {
  define(R"cmake(
script(a "touch a; until test -f b; do sleep 0.01; done")
script(b "touch b; until test -f a; do sleep 0.01; done")
)cmake");
  Options.Jobs = 2;
  EXPECT_THAT(run(), AllOf(SizeIs(2), Each(Pair(_, Verdict::Passed))));
}

TEST_F(CTest, ACycleIsAnError) {
  addScript("a", "true").Depends = {"b"};
  addScript("b", "true").Depends = {"a"};
  EXPECT_THAT(messageOf(execute({}, false)), HasSubstr("waits for itself"));
}

TEST_F(CTest, ABrokenListIsAnError) {
  Folder.write("build/CTestTestfile.cmake", "add_test(");
  EXPECT_THAT(messageOf(readCTestEntries(Paths)),
              HasSubstr("CTestTestfile.cmake"));
}

TEST_F(CTest, NamesAreMadeUnique) {
  define("add_test(a true)\nadd_test(a false)");
  EXPECT_EQ(run(),
            (Verdicts{{"a", Verdict::Passed}, {"a (2)", Verdict::Failed}}));
}

TEST_F(CTest, ADefinitionIsTheSameInAnUnbuiltFolderElsewhere) {
  auto Describe = [](bool Built, StringRef Variable) {
    ScratchFolder Other;
    Other.write("b/CTestTestfile.cmake", "subdirs(sub)");
    Other.write("b/sub/CTestTestfile.cmake",
                "add_test(t " + Other.path("b/t") +
                    " \"a;b\" \"\" [[${c}\"]] " + Other.path("data") +
                    ")\nset_tests_properties(t PROPERTIES ENVIRONMENT " +
                    Variable.str() + ")");
    if (Built)
      mustRun({"cp", "/bin/true", Other.path("b/t")});
    Roots There(Other.path(), Other.path("b"));
    return describeEntries(must(readCTestEntries(There)), There).at(0);
  };
  TestInfo Built = Describe(true, "A=1"), Unbuilt = Describe(false, "A=1");
  EXPECT_EQ(Unbuilt.Program, "<build>/t");
  EXPECT_EQ(Unbuilt.Definition, Built.Definition);
  EXPECT_NE(Describe(true, "A=2").Definition, Built.Definition);
}

TEST_F(CTest, DiscoveredCasesHaveGoogleTestsNamesAndCountOnce) {
  Folder.write("CMakeLists.txt", R"cmake(
cmake_minimum_required(VERSION 3.22)
project(Discovered NONE)
enable_testing()
include(GoogleTest)
add_executable(tests IMPORTED)
set_target_properties(tests PROPERTIES IMPORTED_LOCATION "${PROGRAM}")
add_test(NAME everything COMMAND tests)
gtest_discover_tests(tests DISCOVERY_MODE PRE_TEST)
)cmake");
  mustRun({"cmake", "-S", Paths.source(), "-B", Paths.build(),
           "-DPROGRAM=" + program("Covered")});
  All.Entries = must(readCTestEntries(Paths));
  EXPECT_THAT(record(), AllOf(SizeIs(9), Each(Pair(_, Verdict::Passed))));
  EXPECT_THAT(All.Tests, SizeIs(9));
  const TestInfo &Case = result("Small/Valued.IsPositive/1").Test;
  EXPECT_EQ(Case.Id, "Covered::Small/Valued.IsPositive/1");
  EXPECT_NE(Case.Entry, "everything");
  EXPECT_TRUE(entered("Cache.Second", "computedOnce"));
  EXPECT_FALSE(entered("Warm.First", "computedOnce"));
}

TEST_F(CTest, ItsFilterLeavesOutOnlyWhatIsKnownToBeSkipped) {
  define("script(in true)\nscript(out true)\nscript(new true)");
  std::vector<TestInfo> Tests = find().Tests;
  auto StartedBy = [&](ArrayRef<TestInfo> In, ArrayRef<TestInfo> Left) {
    ctest({"-I", Folder.write("filter", ctestFilter(All.Entries, In, Left,
                                                    Numbering::Same))});
    return takeStarts();
  };
  EXPECT_THAT(StartedBy(Tests[0], {Tests[0], Tests[1]}),
              ElementsAre("in", "new"));
  EXPECT_THAT(StartedBy({}, Tests), IsEmpty());
}

TEST_F(CTest, ItsFilterHoldsTenThousandTests) {
  define("foreach(n RANGE 10000)\n  add_test(t${n} /bin/true)\nendforeach()");
  std::vector<TestInfo> Tests = describeEntries(All.Entries, Paths);
  std::string Filter = ctestFilter(All.Entries, ArrayRef(Tests).drop_front(),
                                   Tests.front(), Numbering::Same);
  EXPECT_THAT(ctest({"-N", "-I", Folder.write("filter", Filter)}),
              AllOf(HasSubstr("Total Tests: 10000"), Not(HasSubstr(" t0\n"))));
}

} // namespace
} // namespace impact
