#include "RunSummary.h"

namespace impact {

size_t summarize(const RankingView &View, const Options &Given,
                 const RunOutcome &Ran, raw_ostream &Out) {
  const auto &[Order, Results, Seconds, ProcessorSeconds] = Ran;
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

/// Less work than this says nothing of the pace of a build or of tests.
static constexpr double EnoughSeconds = 1;

/// Returns the recorded time \p Left, scaled to this machine. Recorded times
/// are those of an instrumented build, perhaps on a slower machine. Where
/// enough has been done to tell, they shrink to match.
static double scaled(double Left, double Spent, double Recorded) {
  return Recorded > EnoughSeconds ? Left * std::min(Spent / Recorded, 1.0)
                                  : Left;
}

void writeSavings(const RankingView &View, const RunOutcome &Ran,
                  const std::optional<BuildCosts> &Build, raw_ostream &Out) {
  llvm::StringSet<> Ids;
  double Tests = 0, Recorded = 0, Left = 0;
  for (const TestResult &Result : Ran.Results) {
    Ids.insert(Result.Test.Id);
    Tests += Result.Ended.Seconds;
  }
  for (const RankedTest &Ranked : View.Ranked.Tests)
    if (const PlannedTest &Test = *Ranked.Test; Test.automated())
      (Ids.contains(Test.Info.Id) || Ids.contains(Test.Info.Entry) ? Recorded
                                                                   : Left) +=
          Test.Recorded ? Test.Recorded->Seconds.value_or(0) : 0;
  ProcessorTime All = ProcessorTime::now();
  BuildCosts Built = Build.value_or(BuildCosts());
  double Analysis = All.Own + All.Children - Built.Spent - Ran.ProcessorSeconds,
         PlainBuild = Built.Spent + scaled(Built.Left, Built.Spent, Built.Done),
         PlainTests = Tests + scaled(Left, Tests, Recorded);
  if (Build)
    Out << "Build: " << formatSeconds(Built.Spent) << " of "
        << formatSeconds(PlainBuild) << ". ";
  Out << "Analysis: " << formatSeconds(Analysis)
      << ". Tests: " << formatSeconds(Tests) << " of "
      << formatSeconds(PlainTests) << ".\n";
  double Ours = Built.Spent + Analysis + Tests, Plain = PlainBuild + PlainTests;
  // Recorded times that could not be scaled may be far too long.
  bool IsUnscaled =
      (Built.Left > EnoughSeconds && Built.Done <= EnoughSeconds) ||
      (Left > EnoughSeconds && Recorded <= EnoughSeconds);
  Out << "In all " << formatSeconds(Ours) << " of work, "
      << (IsUnscaled && Ours <= Plain ? "up to " : "about ")
      << formatSeconds(std::abs(Plain - Ours))
      << (Ours <= Plain ? " less" : " more") << " than "
      << (Build ? "building and running everything" : "running every test")
      << ".\n";
}

} // namespace impact
