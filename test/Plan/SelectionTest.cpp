// The reasons that need no code. Those that do are in test/e2e/scenarios.

#include "clang-impact/Plan/Selection.h"
#include "Testing.h"
#include <set>

using namespace impact;

namespace {

class Selecting : public testing::Test {
protected:
  Selecting() {
    for (const char *Name : {"a", "b", "c"})
      Base.Tests.push_back(
          {{Name, Name, Name, Framework::None, "prog"}, Verdict::Passed});
    Now.Generated = Now.LinkKnown = true;
    Now.Differs = [&](const FileState &File) {
      return Edited.contains(File.Path);
    };
  }

  /// Each selected test with its first reason.
  std::string select(bool Comparable = true) {
    Tracer Changes(Base);
    Changes.compareWith(Base.Units, {}, Rules);
    Selection Result =
        selectTests(Base, Comparable ? &Changes : nullptr, Now, Rules);
    std::string Text;
    for (const PlannedTest &Test : Result.Tests)
      if (Test.selected())
        Text += Test.Info.Name + " " +
                describe(Result.Reasons[Test.Reasons[0]]) + "\n";
    return Text;
  }

  Baseline Base;
  WorkTree Now;
  Settings Rules;
  std::set<std::string> Edited;
};

} // namespace

TEST_F(Selecting, NothingWithoutAChange) { EXPECT_EQ(select(), ""); }

TEST_F(Selecting, EverythingIfFingerprintsCannotBeCompared) {
  Base.Fingerprints = "0, LLVM 3";
  EXPECT_EQ(
      StringRef(select(false)).count("fingerprints are of version 0, LLVM 3"),
      3U);
}

TEST_F(Selecting, WhatTheRecordingCannotVouchFor) {
  Base.Tests[0].Result = Verdict::TimedOut;
  Base.Tests[1].Result = Verdict::Flaky;
  Base.Tests[2].Incomplete = "it is static";
  EXPECT_EQ(select(), "a did not pass when it was recorded\n"
                      "b was flaky when it was recorded\n"
                      "c was recorded incompletely: it is static\n");
}

TEST_F(Selecting, NewAndRedefinedTestsButNotDeletedOnes) {
  Base.Tests[2].Result = Verdict::Failed;
  Now.Tests = {Base.Tests[0].Info, Base.Tests[1].Info, {"d", "d", "d"}};
  (*Now.Tests)[1].Definition = 1;
  EXPECT_EQ(select(),
            "b its command, environment or properties changed\nd is new\n");
}

TEST_F(Selecting, ReadersOfWhatASelectedTestWrites) {
  Base.Tests[0].Inputs = {{"in"}};
  Base.Tests[0].Written = {"out"};
  Base.Tests[1].Inputs = {{"out"}};
  Edited = {"in"};
  EXPECT_EQ(select(), "a reads in, which changed\n"
                      "b reads out, which the selected test a writes\n");
  must(Rules.Ignore.add("in"));
  EXPECT_EQ(select(), "");
}

TEST_F(Selecting, AFixtureThatIsOnlyNeededSelectsNoReader) {
  Rules.AlwaysRun.add("b*");
  Base.Tests[0].Written = {"<build>/db"};
  for (int Reader : {1, 2}) {
    Base.Tests[Reader].Info.Fixtures = {"a"};
    Base.Tests[Reader].Inputs = {{"<build>/db"}};
  }
  Edited = {"<build>/db"};
  EXPECT_EQ(select(), "a is a fixture of b\nb is named by `always-run`\n");
}

TEST_F(Selecting, BuildInputsMatterOnlyWithoutABuild) {
  Base.Build.Configure = {{"CMakeLists.txt"}};
  Edited = {"CMakeLists.txt"};
  EXPECT_EQ(select(), "");
  Now.Generated = false;
  EXPECT_EQ(StringRef(select()).count("CMakeLists.txt changed"), 3U);
}
