#include "Sharding.h"
#include "Steps.h"
#include "clang-impact/Record/Failures.h"
#include "clang-impact/Record/Leftovers.h"
#include "clang-impact/Record/Recording.h"
#include "clang-impact/Runner/Ordering.h"
#include "clang-impact/Support/Files.h"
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
                           ArrayRef<std::string> Order) {
  if (!Space.buildUse().builds())
    return;
  llvm::StringSet<> Idle;
  for (const TestInfo &Test : Both.Live->Tests)
    Idle.insert(Test.Id);
  for (const std::string &Id : Order)
    Idle.erase(Id);
  removeLeftovers(Space.Paths, Both.Base.Tests, Both.Now.Traced,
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

static Expected<std::vector<TestResult>>
execute(const Workspace &Space, Versions &Both, const Selection &Planned,
        std::vector<std::string> Order, const RunOptions &How) {
  Suite &Tests = *Both.Live;
  if (!Space.Given.Update)
    return runTests(Tests, Order, Space.TestPaths, How, Space.Log);
  if (Both.Base.Imported || Space.Kind == BuildKind::Plain)
    return makeError("--update needs a baseline and a build folder that were "
                     "made by `clang-impact record`");
  // The cases of an entry that turns out to be one test are gone.
  auto Keeps = [&](const RecordedTest &Test) {
    return Test.Info.Kind == Framework::None ||
           !llvm::binary_search(Tests.Limits.Whole, Test.Info.Entry);
  };
  return recordBaseline({Space, Both.Units, Tests, std::move(Order),
                         &Both.Base.Units, &Both.Base, &Planned, Keeps},
                        How);
}

/// Runs the other tests of each module whose witness crashed or hung, and adds
/// them to \p Order and \p Results.
static Error runBehindWitnesses(const Workspace &Space, Suite &Tests,
                                const Selection &Planned, const RunOptions &How,
                                std::vector<std::string> &Order,
                                std::vector<TestResult> &Results) {
  std::vector<std::string> More =
      testsBehindWitnesses(Planned, [&](const TestInfo &Witness) {
        return llvm::any_of(Results, [&](const TestResult &Result) {
          return Result.Test.Id == Witness.Id &&
                 (Result.Ended.Crashed ||
                  Result.Ended.Result == Verdict::TimedOut);
        });
      });
  if (More.empty())
    return Error::success();
  Space.Log.note("A program may no longer start or exit, which selects " +
                 counted(More.size(), "more test") + ".");
  Expected<std::vector<TestResult>> Further =
      runTests(Tests, More, Space.TestPaths, How, Space.Log);
  if (!Further)
    return Further.takeError();
  llvm::append_range(Order, More);
  llvm::append_range(Results, *Further);
  return Error::success();
}

static Error saveJUnit(StringRef Path, ArrayRef<TestResult> Results) {
  std::vector<FinishedTest> Finished;
  for (const auto &[Test, Ended, Did] : Results)
    Finished.push_back({Test, Ended.Result, Ended.Seconds, Ended.Output});
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  writeJUnit(Finished, Out);
  return writeFile(Path, Text);
}

/// Returns the number of failures.
static size_t summarize(const RankingView &View, const Options &Given,
                        ArrayRef<std::string> Order,
                        ArrayRef<TestResult> Results, double Seconds,
                        raw_ostream &Out) {
  llvm::StringSet<> Skippable, Unstarted, Ordered;
  // Under --all, every test is in the order.
  if (!Given.All)
    Ordered.insert(Order.begin(), Order.end());
  double Saved = 0, Whole = 0;
  for (const RankedTest &Ranked : View.Ranked.Tests) {
    const PlannedTest &Test = *Ranked.Test;
    if (!Test.automated())
      continue;
    Whole += Ranked.Measured.RunCost;
    if (!Test.selected() && !Ordered.contains(Test.Info.Id) &&
        Skippable.insert(Test.Info.Id).second)
      Saved += Ranked.Measured.RunCost;
  }
  for (const std::string &Id : Order)
    if (!Skippable.contains(Id))
      Unstarted.insert(Id);

  size_t Failed = 0, Missed = 0;
  for (const TestResult &Result : Results) {
    Unstarted.erase(Result.Test.Id);
    if (!isFailure(Result.Ended.Result))
      continue;
    ++Failed;
    if (Skippable.contains(Result.Test.Id)) {
      ++Missed;
      Out << "MISSED: " << Result.Test.Id << " failed and was not selected.\n";
    }
  }
  bool All = Given.All;
  Out << "Ran " << counted(Results.size(), "test") << " in "
      << formatSeconds(Seconds) << "; "
      << (Failed ? std::to_string(Failed) : "none") << " failed.\n";
  if (Failed && Given.FailFast && !Unstarted.empty())
    Out << "Stopped with " << counted(Unstarted.size(), "selected test")
        << " not run.\n";
  if (View.Spent && !View.Spent->LeftOut.empty())
    Out << "The budget left out " << counted(View.Spent->LeftOut.size(), "test")
        << " that must run.\n";
  if (All)
    Out << "The selection missed "
        << (Missed ? counted(Missed, "failure") : "no failure") << ".\n";
  Out << (All ? "It would have skipped " : "Skipped ")
      << counted(Skippable.size(), "test") << ", saving "
      << formatSeconds(Saved) << " of " << formatSeconds(Whole) << ".\n";
  return Failed;
}

Expected<ExitStatus> runCommand(const Options &Given, raw_ostream &Out,
                                Console &Log) {
  if (Error Failure = checkOptions(Given))
    return Failure;
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<OwnedVersions> Loaded = loadVersions(*Asked, Listing::Always);
  if (!Loaded)
    return Loaded.takeError();
  Versions &Both = **Loaded;
  Selection Planned = chooseTests(*Asked, Both, /*KeepLock=*/true);
  Expected<Ranking> Ranked = orderTests(*Asked, Both, Planned);
  if (!Ranked)
    return Ranked.takeError();
  RankingView View =
      viewOf(*Asked, Both, Planned, *Ranked, /*OnlySelected=*/true);
  const Workspace &Space = Asked->Space;
  if (!isFreshByContent(Space))
    if (Error Failure = checkPrograms(Space, inputOf(Both, Space.Rules),
                                      Planned, Given.All))
      return Failure;
  writeSummary(View, Out);
  std::vector<std::string> Order = orderOf(View, Given.All, Log);
  std::vector<Precedence> GiversFirst;
  for (const Handover &Each : Planned.Handovers)
    GiversFirst.push_back(
        {Planned.Tests[Each.Giver].Info, Planned.Tests[Each.Taker].Info});
  imposeOrder(GiversFirst, Both.Live->Entries, Order);
  if (Given.Shard)
    keepShard(Space.Shard, *Ranked, selectOnAnyMachine(Both, Space.Rules),
              Given.All, Both.Live->Entries, Order, Out);
  Out.flush();

  clearLeftovers(Space, Both, Order);
  RunOptions How = Space.runOptions();
  How.WholeEntries = Given.All;
  How.Urgent = countTaken(View, Order);
  How.Together = groupsOf(Planned, Order);
  How.OnResult = [&](const TestResult &Result) { writeResult(Result, Out); };
  auto Start = std::chrono::steady_clock::now();
  Expected<std::vector<TestResult>> Results =
      execute(Space, Both, Planned, Order, How);
  if (!Results)
    return Results.takeError();
  // The run has failed by then, so what limits its cost comes first.
  if (!Given.All && !Given.FailFast && !Given.Budget)
    if (Error Failure = runBehindWitnesses(Space, *Both.Live, Planned, How,
                                           Order, *Results))
      return Failure;
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;

  updateFailures(Space, *Results);
  size_t Failed = summarize(View, Given, Order, *Results, Took.count(), Out);
  if (!Given.JUnit.empty())
    if (Error Failure = saveJUnit(Given.JUnit, *Results))
      return Failure;
  return Failed ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace impact
