#include "Recording.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static Error checkUpdate(const Options &Given) {
  if (Given.Update &&
      (Given.NoBuild || !Given.TestFolder.empty() || !Given.Coverage.empty()))
    return makeError("--update records in the instrumented build, so it cannot "
                     "go with --no-build, --test-dir or --coverage");
  return Error::success();
}

/// The ids to run: the selected tests by rank, and with \p All then the rest.
static std::vector<std::string> orderOf(const Analysis &Plan, bool All) {
  std::vector<std::string> Order, Rest;
  for (const RankedTest &Ranked : Plan.Ranked.Tests) {
    const PlannedTest &Test = *Ranked.Test;
    if (!Test.manual() && !Test.Info.Entry.empty())
      (Test.selected() ? Order : Rest).push_back(Test.Info.Id);
    else if (Test.selected())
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
static size_t summarize(const Analysis &Plan, ArrayRef<TestResult> Results,
                        double Seconds, raw_ostream &Out) {
  llvm::StringSet<> Skippable;
  double Saved = 0, Whole = 0;
  for (const RankedTest &Ranked : Plan.Ranked.Tests) {
    const PlannedTest &Test = *Ranked.Test;
    if (Test.manual() || !Test.Recorded)
      continue;
    double Cost = Test.Recorded->Seconds.value_or(Ranked.Measured.RunCost);
    Whole += Cost;
    if (!Test.selected() && Skippable.insert(Test.Info.Id).second)
      Saved += Cost;
  }

  size_t Failed = 0, Missed = 0;
  for (const TestResult &Result : Results) {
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
  if (Error Failure = checkUpdate(Given))
    return Failure;
  auto Plan = Analysis::of(Given, Log, Analysis::Purpose::Run);
  if (!Plan)
    return Plan.takeError();
  const Workspace &Space = (*Plan)->Space;
  if ((*Plan)->Live->Entries.empty() &&
      llvm::any_of((*Plan)->Base.Tests,
                   [](auto &Test) { return !Test.Manual; }))
    return makeError("there are no tests in " + Space.TestPaths.build() +
                     "; name a folder that has them with --test-dir, or list "
                     "them under `tests` in .clang-impact");
  writeSummary((*Plan)->view(), Out);
  Out.flush();

  RunOptions How = Space.runOptions();
  How.OnResult = [&](const TestResult &Result) { reportResult(Result, Out); };
  auto Start = std::chrono::steady_clock::now();
  Expected<std::vector<TestResult>> Results =
      execute(**Plan, orderOf(**Plan, Given.All), How);
  if (!Results)
    return Results.takeError();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;

  size_t Failed = summarize(**Plan, *Results, Took.count(), Out);
  if (!Given.JUnit.empty())
    if (Error Failure = saveJUnit(Given.JUnit, *Results))
      return Failure;
  return Failed ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace impact
