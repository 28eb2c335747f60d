// Finding, running and filtering cases, against the real frameworks.

#include "Harness.h"
#include "clang-impact/Runner/Filters.h"
#include "clang-impact/Support/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace testing;

namespace impact {
namespace {

struct Flavour {
  std::string Program;
  Framework Kind;
  /// What the framework puts before the name of each case.
  std::string Prefix;
  /// The arguments that leave out all but the case "tagged".
  Names OwnFilter;
};

void PrintTo(const Flavour &Shown, std::ostream *Out) { // NOLINT
  *Out << Shown.Program;
}

const Flavour Flavours[] = {
    {"GoogleTest", Framework::GoogleTest, "S.", {"--gtest_filter=*.tag*"}},
    {"Catch2", Framework::Catch2, "", {"--name", "x", "[tag],[no]"}},
    {"Catch3", Framework::Catch3, "", {"--name", "x", "[tag],[tag]"}},
    {"Doctest", Framework::Doctest, "", {"-tc=tag*"}},
    {"BoostTest", Framework::BoostTest, "S/", {"-t", "S/tagged"}}};

class Frameworks : public Harness, public WithParamInterface<Flavour> {
protected:
  void SetUp() override {
    if (!llvm::sys::fs::exists(program(GetParam().Program)))
      GTEST_SKIP() << GetParam().Program << " is not installed";
    add("all", {program(GetParam().Program)});
  }

  void define(const Names &Cases) {
    Folder.write("build/cases", llvm::join(Cases, "\n") + "\n");
  }
  static std::string full(StringRef Case) {
    return GetParam().Prefix + Case.str();
  }
  /// Enough cases in front that those after them run in a batch.
  static Names afterSingles(Names Cases) {
    Cases.insert(Cases.begin(), {"a", "b", "c"});
    return Cases;
  }
  /// Of the cases that did not pass.
  static Verdicts troubles(Verdicts Found) {
    std::erase_if(Found, [](auto &V) { return V.second == Verdict::Passed; });
    return Found;
  }
  static Names oddNames() {
    if (GetParam().Kind == Framework::BoostTest)
      return {"fee", "fee <a \"b\">", "f\xc3\xa9\x65"};
    return {"fee",         "fee, per [kilo] \"heavy\"",
            "by * weight", "by any weight",
            "back\\slash", "ends in a space ",
            "-dash",       "#hash",
            "~tilde",      "a:b?",
            "*stars*",     "f\xc3\xa9\x65"};
  }
};

TEST_P(Frameworks, ListsCasesInOrderWithoutRunningAny) {
  define({"b", "c", "a"});
  EXPECT_THAT(namesOf(find().Tests),
              ElementsAre(full("b"), full("c"), full("a")));
  EXPECT_EQ(All.Tests[0].Id, "all::" + full("b"));
  EXPECT_EQ(All.Tests[0].Kind, GetParam().Kind);
  EXPECT_THAT(takeStarts(), IsEmpty());
}

TEST_P(Frameworks, StartsOnlyTheCaseAskedForWhateverItsName) {
  define(oddNames());
  for (const std::string &Name : oddNames()) {
    EXPECT_THAT(run({full(Name)}),
                ElementsAre(Pair(full(Name), Verdict::Passed)));
    EXPECT_THAT(takeStarts(), ElementsAre(Name));
  }
  EXPECT_THAT(troubles(run()), IsEmpty());
  EXPECT_EQ(takeStarts(), oddNames());
  EXPECT_THAT(record(), SizeIs(oddNames().size()));
  EXPECT_EQ(takeStarts(), oddNames());
}

TEST_P(Frameworks, RespectsTheEntrysOwnFilter) {
  define({"fails", "tagged"});
  llvm::append_range(All.Entries[0].Command, GetParam().OwnFilter);
  EXPECT_THAT(record(), ElementsAre(Pair(full("tagged"), Verdict::Passed)));
  EXPECT_THAT(takeStarts(), ElementsAre("tagged"));
}

TEST_P(Frameworks, KeepsWholeAnEntryThatPicksCasesByTheirPlace) {
  define({"a", "b", "c", "d"});
  Entry &Only = All.Entries[0];
  Framework Kind = GetParam().Kind;
  if (Kind == Framework::GoogleTest)
    llvm::append_range(Only.Environment,
                       Names{"GTEST_TOTAL_SHARDS=2", "GTEST_SHARD_INDEX=1"});
  else if (Kind == Framework::Catch3)
    llvm::append_range(Only.Command,
                       Names{"--shard-count", "2", "--shard-index", "1"});
  else if (Kind == Framework::Doctest)
    Only.Command.emplace_back("--first=3");
  else
    GTEST_SKIP() << "it has no such option";
  EXPECT_EQ(run(), (Verdicts{{"all", Verdict::Passed}}));
  EXPECT_THAT(takeStarts(), SizeIs(2));
}

TEST_P(Frameworks, RunsTheFirstCasesInTheOrderGiven) {
  define({"a", "b", "c", "d", "e", "f"});
  run({full("f"), full("b"), full("d"), full("e"), full("a")});
  EXPECT_THAT(takeStarts(), ElementsAre("f", "b", "d", "a", "e"));
}

TEST_P(Frameworks, LosesNoCaseToAFailureOrACrash) {
  define(afterSingles({"d", "fails", "e", "crashes", "f", "g"}));
  Verdicts Expected = {{full("fails"), Verdict::Failed},
                       {full("crashes"), Verdict::Failed}};
  for (bool Records : {false, true}) {
    EXPECT_EQ(troubles(Records ? record() : run()), Expected);
    EXPECT_THAT(Results, SizeIs(9));
    EXPECT_THAT(result(full("fails")).Ended.Output, HasSubstr("said by fails"));
    EXPECT_THAT(result(full("crashes")).Ended.Output, Not(HasSubstr("said")));
  }
}

TEST_P(Frameworks, FindsTheCaseThatFailsAtExit) {
  define(afterSingles({"d", "leaks", "e"}));
  EXPECT_THAT(troubles(run()),
              ElementsAre(Pair(full("leaks"), Verdict::Failed)));
}

TEST_P(Frameworks, KeepsWholeAnEntryWhoseCasesNeedEachOther) {
  define({"warms", "needsWarmth"});
  if (GetParam().Kind == Framework::Catch3)
    All.Entries[0].Command.push_back("--order=decl");
  Names Reported;
  Options.OnResult = [&](const TestResult &Result) {
    if (isFailure(Result.Ended.Result))
      Reported.push_back(Result.Test.Name);
  };
  EXPECT_THAT(record(), ElementsAre(Pair("all", Verdict::Passed)));
  EXPECT_THAT(Reported, IsEmpty());
  EXPECT_THAT(All.Limits.Whole, ElementsAre("all"));
  EXPECT_THAT(namesOf(All.Tests), ElementsAre("all"));
  EXPECT_THAT(run(), ElementsAre(Pair("all", Verdict::Passed)));
}

INSTANTIATE_TEST_SUITE_P(Each, Frameworks, ValuesIn(Flavours),
                         PrintToStringParamName());

/// Cases that share a process on purpose.
class Joint : public Frameworks {
protected:
  void SetUp() override {
    Frameworks::SetUp();
    if (!IsSkipped() && GetParam().Kind == Framework::Catch3)
      All.Entries[0].Command.push_back("--order=decl");
  }
  void join(const Names &Cases) {
    Names &Ids = Options.Together.emplace_back();
    for (const std::string &Case : Cases)
      Ids.push_back("all::" + full(Case));
  }
  static Verdicts only(StringRef Case, Verdict Result = Verdict::Failed) {
    return {{full(Case), Result}};
  }
};

TEST_P(Joint, CasesRunOnceAndInDeclaredOrder) {
  define({"a", "b", "c", "d", "e"});
  join({"d", "a"});
  EXPECT_THAT(run({full("e"), full("d"), full("b"), full("a")}),
              AllOf(SizeIs(4), Each(Pair(_, Verdict::Passed))));
  EXPECT_THAT(takeStarts(), ElementsAre("e", "a", "d", "b"));
}

TEST_P(Joint, ACaseThatAnEarlierOneBreaksFailsWhateverIsRetried) {
  define({"warms", "needsCold", "other"});
  EXPECT_THAT(troubles(run()), IsEmpty());
  join({"needsCold", "warms"});
  Options.Jobs = 2;
  Options.Retries = 1;
  Names Heard;
  Options.OnResult = [&](const TestResult &Result) {
    Heard.push_back(Result.Test.Name);
    EXPECT_EQ(isFailure(Result.Ended.Result),
              Heard.back() == full("needsCold"));
  };
  for (bool Records : {false, true}) {
    EXPECT_EQ(troubles(Records ? record() : run()), only("needsCold"));
    EXPECT_THAT(Results, SizeIs(3));
    EXPECT_THAT(std::exchange(Heard, {}), SizeIs(3));
    EXPECT_THAT(result(full("needsCold")).Ended.Output,
                HasSubstr("after other cases"));
  }
  // Otherwise the case would run alone next time, and pass.
  EXPECT_THAT(All.Limits.Whole, ElementsAre("all"));
}

TEST_P(Joint, AnotherFailureDoesNotHideIt) {
  define({"fails", "warms", "needsCold"});
  Options.WholeEntries = true;
  EXPECT_THAT(troubles(run()),
              ElementsAre(Key(full("fails")), Key(full("needsCold"))));
}

TEST_P(Joint, ACrashFailsItsCaseAndLosesNoOther) {
  define({"warms", "melts", "a", "b"});
  join({"warms", "melts", "a", "b"});
  EXPECT_EQ(troubles(run()), only("melts"));
  EXPECT_THAT(Results, SizeIs(4));
}

TEST_P(Joint, AnExitThatNoCaseExplainsFailsOne) {
  define({"warms", "drips", "a"});
  join({"warms", "drips"});
  Verdicts Found = troubles(run());
  ASSERT_THAT(Found, SizeIs(1));
  EXPECT_THAT(result(Found.begin()->first).Ended.Output,
              AllOf(HasSubstr("status 23"), HasSubstr("after other cases")));
}

TEST_P(Joint, AWholeEntryRunsOnceAfterItsUrgentCases) {
  define({"a", "b", "c"});
  Options.WholeEntries = true;
  Options.Urgent = 1;
  Names Order = {full("c"), full("b"), full("a")};
  EXPECT_THAT(run(Order), AllOf(SizeIs(3), Each(Pair(_, Verdict::Passed))));
  EXPECT_THAT(takeStarts(), ElementsAre("c", "a", "b", "c"));
  Options.Urgent = 3;
  run(Order);
  EXPECT_THAT(takeStarts(), ElementsAre("a", "b", "c"));
}

TEST_P(Joint, AnUrgentCaseThatPassedAheadFailsWithItsEntry) {
  define({"warms", "needsCold"});
  Options.WholeEntries = true;
  Options.Urgent = 1;
  EXPECT_EQ(troubles(run({full("needsCold"), full("warms")})),
            only("needsCold"));
  EXPECT_THAT(Results, SizeIs(2));
}

TEST_P(Joint, AThoroughRecordingTriesAQuickEntryAsWritten) {
  define({"warms", "needsCold"});
  Options.Thorough = true;
  EXPECT_EQ(troubles(record()), only("needsCold"));
}

INSTANTIATE_TEST_SUITE_P(Each, Joint, ValuesIn(Flavours),
                         PrintToStringParamName());

/// What does not depend on the framework.
class JointCases : public Joint {};

TEST_P(JointCases, FailFastStopsTheProcessAndStillCleansUp) {
  define({"warms", "needsCold", "hangs", "other"});
  All.Entries[0].FixturesRequired = {"f"};
  addScript("up", "").FixturesSetup = {"f"};
  addScript("down", "").FixturesCleanup = {"f"};
  join({"warms", "needsCold", "hangs"});
  Options.FailFast = true;
  EXPECT_EQ(troubles(run()), only("needsCold"));
  EXPECT_THAT(takeStarts(), AllOf(Not(Contains("other")), Contains("down")));
}

TEST_P(JointCases, AFailedSetUpStartsNone) {
  define({"a", "b"});
  All.Entries[0].FixturesRequired = {"f"};
  addScript("up", "false").FixturesSetup = {"f"};
  join({"a", "b"});
  EXPECT_EQ(run(), (Verdicts{{"up", Verdict::Failed},
                             {"S.a", Verdict::NotRun},
                             {"S.b", Verdict::NotRun}}));
}

TEST_P(JointCases, ARetryRunsThemAllAgain) {
  define({"a", "flaky"});
  join({"a", "flaky"});
  Options.Retries = 1;
  EXPECT_EQ(troubles(run()), only("flaky", Verdict::Flaky));
  EXPECT_THAT(takeStarts(), ElementsAre("a", "flaky", "a", "flaky"));
}

TEST_P(JointCases, ThoseNotAskedForHaveAResultOnlyIfTheyFail) {
  define({"a", "warms", "b", "needsCold", "c"});
  join({"warms", "b", "needsCold"});
  EXPECT_THAT(run({"S.a"}), SizeIs(1));
  Verdicts Expected = {{"S.warms", Verdict::Passed},
                       {"S.needsCold", Verdict::Failed}};
  EXPECT_EQ(run({"S.warms"}), Expected);
  // Of several shards, that with the first case runs the entry.
  Options.Together.clear();
  Options.WholeEntries = true;
  EXPECT_THAT(troubles(run({"S.warms"})), IsEmpty());
  EXPECT_EQ(troubles(run({"S.a"})), only("needsCold"));
}

TEST_P(JointCases, ThoseAfterAnEarlyExitStillRun) {
  define({"a", "quits", "fails"});
  Options.WholeEntries = true;
  EXPECT_EQ(troubles(run()), only("fails"));
}

TEST_P(JointCases, TheTimeLimitIsForThemAll) {
  define({"dawdles1", "dawdles2"});
  All.Entries[0].Timeout = 1.9;
  Options.WholeEntries = true;
  EXPECT_THAT(troubles(run()), ElementsAre(Pair(_, Verdict::TimedOut)));
}

TEST_P(JointCases, AnEntryThatRepeatsOthersRunsAsWritten) {
  define({"warms", "needsCold"});
  for (std::string Case : {"warms", "needsCold"})
    add(Case, {program("GoogleTest"), "--gtest_filter=S." + Case});
  EXPECT_THAT(run(), AllOf(SizeIs(2), Each(Pair(_, Verdict::Passed))));
  Options.WholeEntries = true;
  EXPECT_THAT(troubles(run()), ElementsAre(Pair("all", Verdict::Failed)));
}

INSTANTIATE_TEST_SUITE_P(Each, JointCases, Values(Flavours[0]),
                         PrintToStringParamName());

/// The frameworks whose output tells the time of a case from that of its
/// process.
class Timing : public Frameworks {};

TEST_P(Timing, LeavesOutTheProcessHoweverMuchThatVaries) {
  define({"a", "lingers", "dawdles"});
  record();
  EXPECT_LT(result(full("lingers")).Ended.Seconds, 0.9);
  EXPECT_GT(result(full("dawdles")).Ended.Seconds, 0.9);
}

INSTANTIATE_TEST_SUITE_P(Each, Timing, ValuesIn(Flavours, Flavours + 4),
                         PrintToStringParamName());

class Skipping : public Frameworks {};

TEST_P(Skipping, IsAVerdictAloneAndInABatch) {
  define(afterSingles({"skips", "d"}));
  Verdicts Expected = {{full("skips"), Verdict::Skipped}};
  EXPECT_EQ(troubles(run()), Expected);
  EXPECT_EQ(troubles(record()), Expected);
}

INSTANTIATE_TEST_SUITE_P(Each, Skipping, Values(Flavours[0], Flavours[2]),
                         PrintToStringParamName());

/// What does not depend on the framework.
class Cases : public Frameworks {};

TEST_P(Cases, AHangEndsAtTheLimitAndLosesNoOtherCase) {
  define(afterSingles({"d", "hangs", "e"}));
  All.Entries[0].Timeout = 1;
  EXPECT_THAT(troubles(run()), ElementsAre(Pair("S.hangs", Verdict::TimedOut)));
  EXPECT_THAT(Results, SizeIs(6));
  EXPECT_THAT(troubles(record({"S.hangs", "S.e"})), SizeIs(1));
  EXPECT_NE(trace("S.hangs").Incomplete, "");
  EXPECT_EQ(trace("S.e").Incomplete, "");
}

TEST_P(Cases, RetriesTellFlakyFromFailing) {
  define({"flaky", "fails"});
  Options.Retries = 2;
  EXPECT_EQ(run(), (Verdicts{{"S.flaky", Verdict::Flaky},
                             {"S.fails", Verdict::Failed}}));
  EXPECT_THAT(takeStarts(),
              ElementsAre("flaky", "flaky", "fails", "fails", "fails"));
}

TEST_P(Cases, AFlakyCaseDoesNotKeepItsEntryWhole) {
  define({"a", "flaky"});
  EXPECT_THAT(troubles(record()),
              ElementsAre(Pair("S.flaky", Verdict::Failed)));
  EXPECT_THAT(All.Limits.Whole, IsEmpty());
}

TEST_P(Cases, AQuickFlakyCaseDoesNotRunALongEntryTwice) {
  define({"flaky", "dawdles"});
  record();
  EXPECT_THAT(takeStarts(), ElementsAre("flaky", "dawdles", "flaky"));
}

TEST_P(Cases, ARealFailureDoesNotHideThatCasesNeedEachOther) {
  define({"warms", "needsWarmth", "fails"});
  EXPECT_THAT(record(), ElementsAre(Pair("all", Verdict::Failed)));
}

TEST_P(Cases, ThoseThatShareAFileRunOneAtATime) {
  define({"locks1", "locks2", "locks3", "locks4"});
  Options.Jobs = 3;
  EXPECT_THAT(run(), Each(Pair(_, AnyOf(Verdict::Passed, Verdict::Flaky))));
  All.Limits = {};
  EXPECT_THAT(troubles(record()), IsEmpty());
  EXPECT_THAT(All.Limits.Serial, ElementsAre("all"));
  takeStarts();
  EXPECT_THAT(troubles(run()), IsEmpty());
  EXPECT_THAT(takeStarts(), SizeIs(4));
  EXPECT_THAT(troubles(record()), IsEmpty());
  EXPECT_THAT(takeStarts(), SizeIs(4));
  EXPECT_THAT(All.Limits.Serial, ElementsAre("all"));
}

TEST_P(Cases, ThoseThatNoLongerShareAFileBecomeParallel) {
  define({"a", "b", "c"});
  find();
  All.Limits.Serial = {"all"};
  record({"S.a"});
  EXPECT_THAT(All.Limits.Serial, ElementsAre("all"));
  record();
  EXPECT_THAT(All.Limits.Serial, IsEmpty());
}

TEST_P(Cases, ThoseThatShareNothingStayParallel) {
  define({"a", "b", "c", "fails"});
  Options.Jobs = 3;
  EXPECT_THAT(troubles(record()),
              ElementsAre(Pair("S.fails", Verdict::Failed)));
  EXPECT_THAT(All.Limits.Serial, IsEmpty());
}

TEST_P(Cases, AProgramThatIgnoresFiltersIsOneTest) {
  define({"a", "b"});
  All.Entries[0].Environment.push_back("IGNORE_FILTER=1");
  add("deaf", All.Entries[0].Command)
      .Environment.push_back("IGNORE_ARGUMENTS=1");
  EXPECT_THAT(namesOf(find().Tests), ElementsAre("all", "deaf"));
  EXPECT_THAT(All.Limits.Whole, ElementsAre("all", "deaf"));
  EXPECT_THAT(takeStarts(), IsEmpty());
}

TEST_P(Cases, NamesThatNoFilterTellsApartKeepTheEntryWhole) {
  define({"a:b", "a-b"});
  EXPECT_THAT(namesOf(find().Tests), ElementsAre("all"));
}

TEST_P(Cases, FlagsCountInTheEnvironmentAndInAFile) {
  define({"a", "DISABLED_b"});
  add("file", All.Entries[0].Command)
      .Command.push_back("--gtest_flagfile=" + Folder.write("flags", ""));
  All.Entries[0].Environment.emplace_back("GTEST_ALSO_RUN_DISABLED_TESTS=1");
  EXPECT_THAT(namesOf(find().Tests),
              ElementsAre("S.a", "S.DISABLED_b", "file"));
}

TEST_P(Cases, AnEntryThatRepeatsItsCasesIsOneTest) {
  define({"a", "b"});
  add("flag", All.Entries[0].Command).Command.push_back("--gtest_repeat=2");
  add("variable", All.Entries[0].Command)
      .Environment.push_back("GTEST_REPEAT=2");
  All.Entries[0].Command.push_back("--gtest_repeat=1");
  EXPECT_THAT(namesOf(find().Tests),
              ElementsAre("S.a", "S.b", "flag", "variable"));
}

TEST_P(Cases, ACaseThatDoesNotRunIsNeverTakenToHavePassed) {
  define({"a", "fails"});
  find();
  define({"renamed fails"});
  Results = must(runTests(All, {"all::S.fails"}, Paths, Options, Out));
  ASSERT_THAT(Results, SizeIs(1));
  EXPECT_EQ(result("all").Ended.Result, Verdict::Failed);
}

TEST_P(Cases, FailFastLeavesTheRest) {
  define({"a", "fails", "b"});
  Options.FailFast = true;
  EXPECT_THAT(run(), SizeIs(2));
  EXPECT_THAT(takeStarts(), ElementsAre("a", "fails"));
}

INSTANTIATE_TEST_SUITE_P(Each, Cases, Values(Flavours[0]),
                         PrintToStringParamName());

class Filters : public Frameworks {
protected:
  /// What the framework starts when given the filter.
  Names startedBy(const Names &Selected, const Names &Skipped) {
    auto Tests = [](const Names &Cases) {
      std::vector<TestInfo> Result;
      for (const std::string &Case : Cases)
        Result.push_back({.Name = full(Case), .Kind = GetParam().Kind});
      return Result;
    };
    Names Command = {"env", All.Entries[0].Environment[0],
                     All.Entries[0].Environment[1], All.Entries[0].Command[0]};
    auto In = Tests(Selected), Left = Tests(Skipped);
    if (GetParam().Kind == Framework::GoogleTest)
      Command.push_back("--gtest_flagfile=" +
                        Folder.write("filter", googleTestFilter(In, Left)));
    else if (GetParam().Kind == Framework::Doctest)
      Command.push_back(StringRef(doctestFilter(In, Left)).drop_back().str());
    else
      Command.insert(
          Command.end(),
          {"--input-file", Folder.write("filter", catch2Filter(In, Left))});
    must(runProgram(Command));
    return takeStarts();
  }
};

TEST_P(Filters, RunTheSelectedAndTheUnknown) {
  define({"in", "out", "new"});
  EXPECT_THAT(startedBy({"in"}, {"out"}), UnorderedElementsAre("in", "new"));
  EXPECT_THAT(startedBy({"in"}, {}), UnorderedElementsAre("in", "out", "new"));
  EXPECT_THAT(startedBy({}, {"in", "out", "new"}), IsEmpty());
  // The same name in another program.
  EXPECT_THAT(startedBy({"in"}, {"in", "out"}), Contains("in"));
}

TEST_P(Filters, NeverLeaveOutACaseForTheNameOfAnother) {
  Names Others = {"by my weight", "a:bc", "no stars here", "Fee"};
  Names Both = oddNames();
  llvm::append_range(Both, Others);
  define(Both);
  Names Started = startedBy({"Fee"}, oddNames());
  EXPECT_THAT(Started, IsSupersetOf(Others));
  EXPECT_THAT(Started, Each(Not(AnyOf("fee, per [kilo] \"heavy\"", "#hash",
                                      "back\\slash", "ends in a space "))));
}

TEST_P(Filters, HoldTenThousandNames) {
  Names Many;
  for (int I = 0; I != 10000; ++I)
    Many.push_back("the case with the number " + std::to_string(I));
  define({Many.front(), Many.back(), "other"});
  EXPECT_THAT(startedBy(Many, {"other"}),
              UnorderedElementsAre(Many.front(), Many.back()));
  // One argument has no room for them all.
  Names Expected = {"other"};
  if (GetParam().Kind == Framework::Doctest)
    Expected.push_back(Many.back());
  EXPECT_THAT(startedBy({"other"}, Many), UnorderedElementsAreArray(Expected));
}

INSTANTIATE_TEST_SUITE_P(Each, Filters, ValuesIn(Flavours, Flavours + 4),
                         PrintToStringParamName());

} // namespace
} // namespace impact
