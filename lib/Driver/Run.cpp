#include "Failures.h"
#include "Recording.h"
#include "Sharding.h"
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

/// A program that was not built again would pass for the wrong reason. This is
/// no error, since the artifacts of another job can have any time.
static void warnIfStale(const Analysis &Plan) {
  const Workspace &Space = Plan.Space;
  if (Space.BuildStarted != llvm::sys::TimePoint<>())
    return;
  for (const PlannedTest &Test : Plan.Planned.Tests)
    for (uint32_t Number : Test.Reasons) {
      const std::vector<const Symbol *> &Chain =
          Plan.Planned.Reasons[Number].Chain;
      if (Chain.empty() || Chain.back()->isOutside() || Test.manual() ||
          !Test.Recorded)
        continue;
      llvm::sys::TimePoint<> Built;
      if (Roots::isInBuild(Test.Info.Program))
        Built = lastModified(Space.TestPaths.absolute(Test.Info.Program));
      for (const std::string &Module : Test.Recorded->Modules)
        Built = std::max(Built, lastModified(Space.TestPaths.absolute(Module)));
      const std::string &File = Chain.back()->File;
      if (Built != llvm::sys::TimePoint<>() &&
          lastModified(Space.Paths.absolute(File)) > Built)
        return Space.Log.warn(File + " is newer than the programs of " +
                              Test.Info.Name + "; build " +
                              Space.TestPaths.build() + " first");
    }
}

/// The ids to run: the selected tests by rank, and with \p All then the rest.
static std::vector<std::string> orderOf(const Analysis &Plan, bool All) {
  std::vector<std::string> Order, Rest;
  for (const RankedTest &Ranked : Plan.Ranked.Tests) {
    const PlannedTest &Test = *Ranked.Test;
    if (Test.automated())
      (Plan.takes(Test) ? Order : Rest).push_back(Test.Info.Id);
    else if (Plan.takes(Test))
      Plan.Space.Log.note(Test.Info.Name + " is for a person to run: it " +
                          describe(Plan.Planned.Reasons[Test.Reasons[0]]));
  }
  if (All)
    llvm::append_range(Order, Rest);
  return Order;
}

static Expected<std::vector<TestResult>>
execute(Analysis &Plan, std::vector<std::string> Order, const RunOptions &How) {
  const Workspace &Space = Plan.Space;
  Suite &Tests = *Plan.Live;
  if (!Space.Given.Update)
    return runTests(Tests, Order, Space.TestPaths, How, Space.Log);
  if (Plan.Base.Imported || Space.Kind == BuildKind::PlainCMake)
    return makeError("--update needs a baseline and a build folder that were "
                     "made by `clang-impact record`");
  // The cases of an entry that turns out to be one test are gone.
  auto Keeps = [&](const RecordedTest &Test) {
    return Test.Info.Kind == Framework::None ||
           !llvm::binary_search(Tests.Limits.Whole, Test.Info.Entry);
  };
  return recordBaseline(
      {Space, Plan.Units, Tests, std::move(Order), &Plan, Keeps}, How);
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
static size_t summarize(const Analysis &Plan, ArrayRef<std::string> Order,
                        ArrayRef<TestResult> Results, double Seconds,
                        raw_ostream &Out) {
  llvm::StringSet<> Skippable, Unstarted;
  double Saved = 0, Whole = 0;
  for (const RankedTest &Ranked : Plan.Ranked.Tests) {
    const PlannedTest &Test = *Ranked.Test;
    if (!Test.automated())
      continue;
    Whole += Ranked.Measured.RunCost;
    if (!Test.selected() && Skippable.insert(Test.Info.Id).second)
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
  bool All = Plan.Space.Given.All;
  Out << "Ran " << counted(Results.size(), "test") << " in "
      << formatSeconds(Seconds) << "; "
      << (Failed ? std::to_string(Failed) : "none") << " failed.\n";
  if (Failed && Plan.Space.Given.FailFast && !Unstarted.empty())
    Out << "Stopped with " << counted(Unstarted.size(), "selected test")
        << " not run.\n";
  if (Plan.Spent && !Plan.Spent->LeftOut.empty())
    Out << "The budget left out " << counted(Plan.Spent->LeftOut.size(), "test")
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
  auto Plan = Analysis::of(Given, Log, Analysis::Purpose::Run);
  if (!Plan)
    return Plan.takeError();
  const Workspace &Space = (*Plan)->Space;
  warnIfStale(**Plan);
  writeSummary((*Plan)->view(), Out);
  std::vector<std::string> Order = orderOf(**Plan, Given.All);
  if (Given.Shard)
    keepShard(**Plan, Order, Out);
  Out.flush();

  RunOptions How = Space.runOptions();
  How.OnResult = [&](const TestResult &Result) { reportResult(Result, Out); };
  auto Start = std::chrono::steady_clock::now();
  Expected<std::vector<TestResult>> Results = execute(**Plan, Order, How);
  if (!Results)
    return Results.takeError();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;

  updateFailures(Space, *Results);
  size_t Failed = summarize(**Plan, Order, *Results, Took.count(), Out);
  if (!Given.JUnit.empty())
    if (Error Failure = saveJUnit(Given.JUnit, *Results))
      return Failure;
  return Failed ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace impact
