#include "EarlyTests.h"
#include "Listing.h"
#include "RunSummary.h"
#include "Sharding.h"
#include "Steps.h"
#include "TestRunner.h"
#include "clang-impact/Record/Failures.h"
#include "clang-impact/Record/Leftovers.h"
#include "clang-impact/Record/Recording.h"
#include "clang-impact/Runner/Ordering.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static Error checkOptions(const Options &Given) {
  if (Given.Shard && (Given.Update || Given.Budget))
    return makeError("--shard cannot go with --update or --budget, whose "
                     "results would differ between the machines");
  if (Given.Update &&
      (Given.NoBuild || !Given.TestFolder.empty() || !Given.Coverage.empty()))
    return makeError("--update records in the instrumented build, so it cannot "
                     "go with --no-build, --test-dir or --coverage");
  return Error::success();
}

/// Whether we have built the folder that tests run in, and nothing has changed.
static bool isFreshByContent(const Workspace &Space) {
  return Space.Kind == BuildKind::Instrumented &&
         Space.TestPaths.build() == Space.Paths.build() &&
         (Space.buildUse().builds() ||
          Space.system()->trace(/*WithSteps=*/true).Gap.empty());
}

static void clearLeftovers(const Workspace &Space, const Versions &Both,
                           const Selection &Planned,
                           ArrayRef<std::string> Order) {
  if (!Space.buildUse().builds())
    return;
  llvm::StringSet<> Idle;
  for (const PlannedTest &Test : Planned.Tests)
    Idle.insert(Test.Info.Id);
  for (const std::string &Id : Order)
    Idle.erase(Id);
  BuildTrace Built = Both.Now.Traced;
  if (Space.IsPartial)
    for (const Product &Made : Both.Base.Build.Products)
      Built.Steps.push_back({.Outputs = {Made.Path}});
  removeLeftovers(Space.Paths, Both.Base.Tests, Built,
                  [&](const RecordedTest &Test) {
                    return !Test.Manual && !Idle.contains(Test.Info.Id);
                  });
}

/// The ids to run: the selected tests by rank, and with \p All then the rest.
static std::vector<std::string> orderOf(const RankingView &View, bool All,
                                        Console &Log) {
  std::vector<std::string> Order, Rest;
  for (const RankedTest &Ranked : View.Ranked.Tests) {
    const PlannedTest &Test = *Ranked.Test;
    if (Test.automated())
      (View.takes(Test) ? Order : Rest).push_back(Test.Info.Id);
    else if (View.takes(Test))
      Log.note(Test.Info.Name + " is for a person to run: it " +
               describe(View.Planned.Reasons[Test.Reasons[0]]));
  }
  if (All)
    llvm::append_range(Order, Rest);
  return Order;
}

/// How many of \p Order are selected.
static size_t countTaken(const RankingView &View, ArrayRef<std::string> Order) {
  llvm::StringSet<> Ids;
  Ids.insert(Order.begin(), Order.end());
  return llvm::count_if(View.Ranked.Tests, [&](const RankedTest &Ranked) {
    return View.takes(*Ranked.Test) && Ids.contains(Ranked.Test->Info.Id);
  });
}

/// The ids of Selection::Together, less those that a budget or a shard leaves
/// out of \p Order.
static std::vector<std::vector<std::string>>
groupsOf(const Selection &Planned, ArrayRef<std::string> Order) {
  llvm::StringSet<> Ids;
  Ids.insert(Order.begin(), Order.end());
  std::vector<std::vector<std::string>> Groups;
  for (const std::vector<uint32_t> &Cases : Planned.Together) {
    Groups.emplace_back();
    for (uint32_t Number : Cases)
      if (const std::string &Id = Planned.Tests[Number].Info.Id;
          Ids.contains(Id))
        Groups.back().push_back(Id);
    if (Groups.back().size() < 2)
      Groups.pop_back();
  }
  return Groups;
}

static Error saveJUnit(StringRef Path, ArrayRef<TestResult> Results) {
  std::vector<FinishedTest> Finished;
  for (const auto &[Test, Ended, Did, Shelved] : Results)
    Finished.push_back({Test, Ended.Result, Ended.Seconds, Ended.Output});
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  writeJUnit(Finished, Out);
  return writeFile(Path, Text);
}

namespace {

/// One `run`, from the first test to the closing lines.
class TestSession {
public:
  TestSession(Query &Asked, Job &Work, raw_ostream &Out)
      : Asked(Asked), Space(Asked.Space), Work(Work), Both(Work.versions()),
        Out(Out) {}
  Expected<ExitStatus> run();

private:
  Expected<PlannedTests> takenOf(const Selection &Planned);
  Expected<bool> runEarly(const Selection &Early, double Seconds);
  Error runSelected(const Selection &Planned, const RankingView &View);
  Error runBehindWitnesses(const Selection &Planned);
  Error checkFreshness(const Selection &Planned) const;
  RunOptions runOptions() const;
  Error collect(function_ref<Expected<std::vector<TestResult>>()> Runs);
  Expected<ExitStatus> finish(size_t Failed) const;

  Query &Asked;
  Workspace &Space;
  const Options &Given = Space.Given;
  Job &Work;
  Versions &Both;
  raw_ostream &Out;
  RunOutcome Ran;
};

} // namespace

RunOptions TestSession::runOptions() const {
  RunOptions How = Space.runOptions();
  How.WholeEntries = Given.All;
  How.OnResult = [&](const TestResult &Result) { writeResult(Result, Out); };
  return How;
}

/// Calls \p Runs, and adds its results and times to Ran. A later result takes
/// the place of an earlier one, unless that is a failure.
Error TestSession::collect(
    function_ref<Expected<std::vector<TestResult>>()> Runs) {
  auto Start = std::chrono::steady_clock::now();
  auto Spent = [&] {
    return ProcessorTime::now().Children - Work.spentOnBuild();
  };
  double Before = Spent();
  Expected<std::vector<TestResult>> Results = Runs();
  if (!Results)
    return Results.takeError();
  Ran.Seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
          .count();
  Ran.ProcessorSeconds += Spent() - Before;
  llvm::StringMap<size_t> Places;
  for (auto [Place, Result] : llvm::enumerate(Ran.Results))
    Places[Result.Test.Id] = Place;
  for (TestResult &Result : *Results)
    if (auto [Known, IsNew] =
            Places.try_emplace(Result.Test.Id, Ran.Results.size());
        IsNew)
      Ran.Results.push_back(std::move(Result));
    else if (!isFailure(Ran.Results[Known->second].Ended.Result))
      Ran.Results[Known->second] = std::move(Result);
  return Error::success();
}

Expected<PlannedTests> TestSession::takenOf(const Selection &Planned) {
  PlannedTests Tests = selectedTests(Planned);
  if (!Asked.Allowance)
    return Tests;
  Expected<Ranking> Ranked = orderTests(Asked, Both, Planned);
  if (!Ranked)
    return Ranked.takeError();
  Spending Spent =
      spend(*Asked.Allowance, Planned, *Ranked, /*OnlySelected=*/true);
  llvm::erase_if(Tests,
                 [&](auto *Test) { return !Spent.Admitted.contains(Test); });
  return Tests;
}

Error TestSession::checkFreshness(const Selection &Planned) const {
  if (!Work.builds())
    for (const PlannedTest &Test : Planned.Tests)
      if (Test.automated() && (Given.All || Test.selected()) &&
          Both.Now.Unlisted.contains(Test.Info.Program))
        return makeError(Test.Info.Name + " needs " +
                         llvm::join(targetsOf(&Test, Space, Both), " and ") +
                         " in " + Space.TestPaths.build() +
                         "; build that first, or " +
                         (Given.TestFolder.empty() ? "leave out --no-build"
                                                   : "give --build"));
  return isFreshByContent(Space)
             ? Error::success()
             : checkPrograms(Space, inputOf(Both, Space.Rules), Planned,
                             Given.All);
}

Expected<bool> TestSession::runEarly(const Selection &Early, double Seconds) {
  Expected<Ranking> Ranked = orderTests(Asked, Both, Early);
  if (!Ranked)
    return Ranked.takeError();
  PlannedTests Tests =
      chooseEarlyTests(Work, Space, Early, *Ranked, Ran.Order, Seconds);
  if (Tests.empty())
    return true;
  if (Error Failure = Work.builds()
                          ? Work.provide(targetsOf(Tests, Space, Both, true))
                          : checkFreshness(Early))
    return Failure;
  Space.Log.note("Starting with " + counted(Tests.size(), "test") +
                 " that must run, while the rest is decided.");
  std::vector<std::string> Order;
  for (const PlannedTest *Test : Tests)
    Order.push_back(Test->Info.Id);
  llvm::append_range(Ran.Order, Order);
  clearLeftovers(Space, Both, Early, Order);
  if (Error Failure =
          collect([&] { return runWithin(Work, Space, Order, runOptions()); }))
    return Failure;
  Out.flush();
  return !Given.FailFast || llvm::none_of(Ran.Results, [](auto &Result) {
    return isFailure(Result.Ended.Result);
  });
}

Error TestSession::runSelected(const Selection &Planned,
                               const RankingView &View) {
  std::vector<std::string> Order = orderOf(View, Given.All, Space.Log);
  std::vector<Precedence> GiversFirst;
  for (const Handover &Each : Planned.Handovers)
    GiversFirst.push_back(
        {Planned.Tests[Each.Giver].Info, Planned.Tests[Each.Taker].Info});
  imposeOrder(GiversFirst, Both.Live->Entries, Order);
  if (Given.Shard)
    keepShard(Space.Shard, View.Ranked, selectOnAnyMachine(Both, Space.Rules),
              Given.All, Both.Live->Entries, Order, Out);
  Out.flush();

  RunOptions How = runOptions();
  How.Urgent = countTaken(View, Order);
  How.Together = groupsOf(Planned, Order);
  // A test that has run alone must still run with those that share its state.
  llvm::StringSet<> Done;
  for (const TestResult &Result : Ran.Results)
    Done.insert(Result.Test.Id);
  for (const std::vector<std::string> &Group : How.Together)
    for (const std::string &Id : Group)
      Done.erase(Id);
  llvm::append_range(Ran.Order, Order);
  llvm::erase_if(Order, [&](StringRef Id) { return Done.contains(Id); });
  clearLeftovers(Space, Both, Planned, Order);
  if (!Given.Update)
    return collect([&] {
      return runWithin(Work, Space, Order, How, [&](Suite &Listed) {
        std::vector<std::string> Same = Order;
        imposeOrder(GiversFirst, Listed.Entries, Same);
      });
    });

  if (Both.Base.Imported || Space.Kind == BuildKind::Plain)
    return makeError("--update needs a baseline and a build folder that were "
                     "made by `clang-impact record`");
  // The cases of an entry that turns out to be one test are gone.
  auto Keeps = [&](const RecordedTest &Test) {
    return Test.Info.Kind == Framework::None ||
           !llvm::binary_search(Both.Live->Limits.Whole, Test.Info.Entry);
  };
  return collect([&] {
    return recordBaseline({Space, *Space.Targets, Both.Units, *Both.Live, Order,
                           &Both.Base.Units, &Both.Base, &Planned, Keeps,
                           /*Shard=*/{}, Both.Stored.get()},
                          How);
  });
}

/// Runs the other tests of each module whose witness crashed or hung.
Error TestSession::runBehindWitnesses(const Selection &Planned) {
  std::vector<std::string> More =
      testsBehindWitnesses(Planned, [&](const TestInfo &Witness) {
        return llvm::any_of(Ran.Results, [&](const TestResult &Result) {
          return Result.Test.Id == Witness.Id &&
                 (Result.Ended.Crashed ||
                  Result.Ended.Result == Verdict::TimedOut);
        });
      });
  if (More.empty())
    return Error::success();
  Space.Log.note("A program may no longer start or exit, which selects " +
                 counted(More.size(), "more test") + ".");
  llvm::StringSet<> Ids;
  Ids.insert(More.begin(), More.end());
  PlannedTests Tests;
  for (const PlannedTest &Test : Planned.Tests)
    if (Ids.contains(Test.Info.Id))
      Tests.push_back(&Test);
  if (Work.builds())
    if (Error Failure = Work.provide(targetsOf(Tests, Space, Both, true)))
      return Failure;
  llvm::append_range(Ran.Order, More);
  return collect([&] { return runWithin(Work, Space, More, runOptions()); });
}

Expected<ExitStatus> TestSession::finish(size_t Failed) const {
  updateFailures(Space, Ran.Results);
  if (!Given.JUnit.empty())
    if (Error Failure = saveJUnit(Given.JUnit, Ran.Results))
      return Failure;
  return Failed ? ExitStatus::Failed : ExitStatus::Done;
}

Expected<ExitStatus> TestSession::run() {
  Job::Hooks Hooks{[&](const Selection &Planned) { return takenOf(Planned); }};
  if (!Given.Budget)
    Hooks.Meanwhile = [&](const Selection &Early, double Seconds) {
      return runEarly(Early, Seconds);
    };
  Expected<std::optional<Selection>> Prepared = Work.prepare(Hooks);
  if (!Prepared) {
    updateFailures(Space, Ran.Results);
    return Prepared.takeError();
  }
  std::optional<Selection> &Planned = *Prepared;
  if (!Planned) {
    Out << "Stopped at a failure, before all tests were chosen.\n";
    return finish(/*Failed=*/1);
  }
  addUnrecorded(*Planned, Asked.Known);
  Expected<Ranking> Ranked = orderTests(Asked, Both, *Planned);
  if (!Ranked)
    return Ranked.takeError();
  RankingView View =
      viewOf(Asked, Both, *Planned, *Ranked, /*OnlySelected=*/true);
  if (Error Failure = checkFreshness(*Planned))
    return Failure;
  writeSummary(View, Out);
  if (Error Failure = runSelected(*Planned, View))
    return Failure;
  // The run has failed by then, so what limits its cost comes first.
  if (!Given.All && !Given.FailFast && !Given.Budget)
    if (Error Failure = runBehindWitnesses(*Planned))
      return Failure;

  size_t Failed = summarize(View, Given, Ran, Out);
  if (!Given.All && !Given.Update && !Given.Shard)
    writeSavings(View, Ran, Work.costs(), Out);
  return finish(Failed);
}

Expected<ExitStatus> runCommand(const Options &Given, raw_ostream &Out,
                                Console &Log) {
  if (Error Failure = checkOptions(Given))
    return Failure;
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<std::unique_ptr<Job>> Work = Job::open(*Asked, Listing::Always);
  if (!Work)
    return Work.takeError();
  return TestSession(*Asked, **Work, Out).run();
}

} // namespace impact
