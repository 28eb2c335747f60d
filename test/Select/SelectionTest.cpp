// The reasons that need no code. Those that do are in test/e2e/scenarios.

#include "clang-impact/Select/Selection.h"
#include "Testing.h"
#include <set>

using namespace impact;

namespace {

constexpr Digest EditedState = 7;

class Selecting : public testing::Test {
protected:
  Selecting() {
    for (const char *Name : {"a", "b", "c"})
      Base.Tests.push_back(
          {{Name, Name, Name, Framework::None, "prog"}, Verdict::Passed});
    Base.Modules = {{"<build>/prog"}};
    Now.StateOf = Now.AnalysedStateOf = [&](StringRef Path, FileState::Kind) {
      return Edited.contains(Path.str()) ? EditedState : 0;
    };
    Now.ChangedFiles = [&] {
      return std::vector<std::string>(Edited.begin(), Edited.end());
    };
  }

  /// Each selected test with its first reason.
  std::string select(bool Comparable = true) {
    CodeDependents Recorded(Base);
    CodeComparison Code =
        compareCode(Recorded, Base.Units, Base.Modules, Rules);
    Result = selectTests({Base, Comparable ? &Code : nullptr, Now, Rules});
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
  Selection Result;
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
    Base.Tests[Reader].Info.Fixtures = Base.Tests[Reader].Info.SetUps = {"a"};
    Base.Tests[Reader].Inputs = {{"<build>/db"}};
  }
  Edited = {"<build>/db"};
  EXPECT_EQ(select(), "a is a fixture of b\nb is named by `always-run`\n");
}

TEST_F(Selecting, BuildInputsMatterOnlyWithoutABuild) {
  Base.Build.Configure = {{"CMakeLists.txt"}};
  Edited = {"CMakeLists.txt"};
  EXPECT_EQ(select(), "");
  Now.Build.NoBuild = true;
  EXPECT_EQ(StringRef(select()).count("CMakeLists.txt changed"), 3U);
}

TEST_F(Selecting, ATestThatSkippedItself) {
  Base.Tests[1].Result = Verdict::Skipped;
  EXPECT_EQ(select(), "b skipped itself when it was recorded\n");
  EXPECT_FALSE(Result.Tests[1].Affected);
}

TEST_F(Selecting, WhatFailedLatelyByItselfOrWithItsEntry) {
  Base.Tests[2].Info.Entry = "suite";
  Now.FailedLately = {"a", "suite"};
  EXPECT_EQ(select(),
            "a failed when it last ran here\nc failed when it last ran here\n");
}

TEST_F(Selecting, EverythingIfTheFailuresCannotBeRead) {
  Now.FailedLately.reset();
  EXPECT_EQ(StringRef(select()).count("may have failed"), 3U);
}

TEST_F(Selecting, TheDependentsOfASelectedSetUpStepAtAnyDepth) {
  Base.Tests[0].Inputs = {{"schema.sql"}};
  Base.Tests[1].Info.SetUps = {"a"};
  Base.Tests[2].Info.SetUps = {"b"};
  EXPECT_EQ(select(), "");
  Edited = {"schema.sql"};
  EXPECT_EQ(
      select(),
      "a reads schema.sql, which changed\n"
      "b runs after a, which must run and may leave something else behind\n"
      "c runs after b, which must run and may leave something else behind\n");
}

TEST_F(Selecting, ATestThatGainsOrLosesASetUpStep) {
  Base.Tests[0].Info.SetUps = {"gone"};
  Now.Entries = {{"a", "a", "a"}, {"b", "b", "b"}, {"c", "c", "c"}};
  Now.Entries[1].SetUps = {"c"};
  EXPECT_EQ(select(), "a its command, environment or properties changed\n"
                      "b its command, environment or properties changed\n"
                      "c may prepare for b, which depends on it and is not "
                      "recorded as it is now\n");
}

TEST_F(Selecting, ATestIsAffectedAlsoIfItHasNoRoomForThatReason) {
  Rules.AlwaysRun.add("b");
  Base.Tests[0].Inputs = {{"in"}};
  Base.Tests[0].Written = {"out"};
  Base.Tests[1].Inputs = {{"out"}};
  select();
  EXPECT_FALSE(Result.Tests[1].Affected);
  Edited = {"in"};
  select();
  EXPECT_TRUE(Result.Tests[1].Affected);
}

TEST_F(Selecting, OnlyTheTestsThatSawAnotherStateOfAFile) {
  Base.Tests[0].Inputs = {{"data", FileState::Kind::Bytes, EditedState}};
  Base.Tests[1].Inputs = {{"data", FileState::Kind::Bytes, 2}};
  Edited = {"data"};
  EXPECT_EQ(select(), "b reads data, which changed\n");
}

TEST_F(Selecting, AFolderThatIsNotCompiledSaysNothingOfWhatItLacks) {
  Base.Tests[0].Inputs = {{"<build>/data", FileState::Kind::Bytes, 2}};
  EXPECT_EQ(select(), "");
  Now.Tests = {Base.Tests[0].Info};
  EXPECT_EQ(select(), "a reads <build>/data, which changed\n");
}

TEST_F(Selecting, AFloorIsNamedWithWhatWouldLiftIt) {
  Base.Build.Generators = {{"grammar.y"}};
  Base.Tests[0].Inputs = {{"grammar.y"}};
  Edited = {"grammar.y"};
  Now.Build.TestsElsewhere = true;
  select();
  ASSERT_EQ(Result.Changes.size(), 2U);
  EXPECT_EQ(Result.Changes[0].Why.floor(), Floor::BuildSteps);
  EXPECT_EQ(Result.Changes[0].Tests.count(), 3U);
  EXPECT_THAT(remedyFor(Result.Changes[0].Why), testing::HasSubstr("build"));
  EXPECT_EQ(Result.Changes[1].Why.floor(), std::nullopt);
}

TEST_F(Selecting, AFileThatIsHandedOverBringsItsWriter) {
  Base.Tests[0].Written = {"/tmp/out"};
  Base.Tests[2].Inputs = {{"/tmp/out", FileState::Kind::Bytes, 2}};
  EXPECT_EQ(select(), "");
  Rules.AlwaysRun.add("c");
  EXPECT_EQ(select(),
            "a writes /tmp/out, which c uses\nc is named by `always-run`\n");
  EXPECT_THAT(Result.Handovers,
              testing::ElementsAre(testing::FieldsAre(0, 2, "/tmp/out")));
}

TEST_F(Selecting, WhatCannotBeComparedAlwaysDiffers) {
  Base.Tests[0].Inputs = {
      {"$KEY", FileState::Kind::Variable, FileState::Unknown}};
  EXPECT_EQ(select(),
            "a reads the variable KEY, which may hold a secret, and so "
            "is not compared\n");
}

TEST_F(Selecting, TheReadersOfWhatIsGeneratedFromAChangedFile) {
  Base.Build.Traced.Steps = {{{{"table.txt"}}, {"<build>/half"}},
                             {{{"<build>/half"}}, {"<build>/whole"}}};
  Base.Tests[1].Inputs = {{"<build>/whole"}};
  Edited = {"table.txt"};
  EXPECT_EQ(select(), "");
  Now.Build.NoBuild = true;
  EXPECT_EQ(select(), "b reads <build>/whole, which depends on what the build "
                      "generates from table.txt, which changed\n");
}

TEST_F(Selecting, AFileThatNoCompleteTraceAccountsFor) {
  Edited = {"notes.txt"};
  EXPECT_EQ(select(), "");
  Base.Tests[1].Unseen = "it used io_uring";
  EXPECT_EQ(select(),
            "b notes.txt changed, and not all of its use of files was "
            "seen: it used io_uring\n");
  Base.Build.Traced.Gap = "no seccomp";
  EXPECT_EQ(StringRef(select()).count("notes.txt changed"), 3U);
  must(Rules.Ignore.add("*.txt"));
  EXPECT_EQ(select(), "");
}
