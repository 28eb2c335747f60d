#include "Worker.h"
#include "Rules.h"
#include "llvm/ADT/StringMap.h"
#include <sys/wait.h>

namespace impact {

static Launch watchedLaunchOf(const Entry &Test, const RunOptions &Options) {
  Launch What = launchOf(Test, Options);
  if (Options.OnAccess)
    What.Hear = [&](const Access &Seen) { Options.OnAccess(Test, Seen); };
  return What;
}

namespace {

/// What the output of a process says about one case.
struct CaseReport {
  bool Seen = false;
  /// How the case ended. The verdict is Unknown until it has.
  Outcome Ended;
  /// Whether the listener has been given the case's verdict.
  bool Delivered = false;
  /// Whether another of our cases was seen before it.
  bool Follows = false;
};

/// Follows the output of one process.
class Transcript {
public:
  Transcript(const Adapter &Cases, const Words &Names) : Cases(Cases) {
    for (const std::string &Name : Names)
      Reports[Name];
  }

  /// Takes in \p Line, and returns the case that it is about if that is one of
  /// ours.
  llvm::StringMapEntry<CaseReport> *read(StringRef Line);
  CaseReport &operator[](StringRef Name) { return Reports[Name]; }

  std::optional<double> totalSeconds() const { return State.TotalSeconds; }
  /// The verdict of the process, by the entry's rules.
  Outcome judgeProcess(const Entry &Test, Ending Ended) const;

  /// A case that began although it was not asked for.
  std::string Stranger;
  /// The last of our cases that was seen.
  StringRef Last;
  /// What was printed since then.
  std::string Recent;

private:
  const Adapter &Cases;
  ReadingState State;
  llvm::StringMap<CaseReport> Reports;
};

/// Gives each of some cases a verdict.
class CaseRun {
public:
  CaseRun(Launcher &Processes, const Entry &Test, const Adapter &Cases,
          const RunOptions &Options, CaseListener &Listener)
      : Processes(Processes), Test(Test), Cases(Cases),
        Start(watchedLaunchOf(Test, Options)),
        Limit(timeLimitOf(Test, Options)), Listener(Listener) {}

  /// Why cases are in one process.
  enum class Sharing : uint8_t { Batch, Joint, AsWritten };

  Error run(const Words &Names);
  /// Runs \p Names in one process, and returns the cases that the process did
  /// not come to.
  Expected<Words> runTogether(const Words &Names, Sharing Why);

private:
  Expected<Attempt> attempt(const Words &Names, Transcript &Read, Sharing Why);
  Expected<std::optional<Observation>> runAlone(const std::string &Name);
  Error runEachAlone(const Words &Names,
                     std::vector<std::pair<std::string, Observation>> &Passed);
  void deliver(StringRef Name, Observation Found);

  Launcher &Processes;
  const Entry &Test;
  const Adapter &Cases;
  Launch Start;
  double Limit;
  CaseListener &Listener;
  unsigned Failures = 0;
};

} // namespace

llvm::StringMapEntry<CaseReport> *Transcript::read(StringRef Line) {
  if (Recent.size() > (1 << 20))
    Recent = abridge(Recent);
  std::optional<CaseEvent> Event = Cases.readLine(Line, State);
  auto Found = Event ? Reports.find(Event->Name) : Reports.end();
  bool Begins = Event && Event->Result == Verdict::Unknown;
  if (Begins)
    Recent.clear();
  Recent.append(Line.begin(), Line.end()).push_back('\n');
  if (Found == Reports.end()) {
    if (Begins)
      Stranger = Event->Name;
    return nullptr;
  }

  if (!std::exchange(Found->second.Seen, true))
    Found->second.Follows = !Last.empty();
  Last = Found->first();
  State.Suggested = Verdict::Passed;
  if (Outcome &Ended = Found->second.Ended; !Begins) {
    if (Ended.Result == Verdict::Unknown || Event->Result == Verdict::Failed ||
        Ended.Result == Verdict::Passed)
      Ended.Result = Event->Result;
    Ended.Seconds += Event->Seconds;
    if (Event->Result != Verdict::Passed)
      Ended.Output = abridge(Ended.Output + Recent);
    Recent.clear();
  }
  return &*Found;
}

Outcome Transcript::judgeProcess(const Entry &Test, Ending Ended) const {
  if (Ended.How == Ending::Finished && WIFEXITED(Ended.Status) &&
      WEXITSTATUS(Ended.Status) == Cases.AllSkippedStatus &&
      llvm::all_of(Reports, [](const auto &Report) {
        return Report.second.Ended.Result == Verdict::Skipped;
      }))
    Ended.Status = 0;
  return judge(Test, Ended);
}

static Observation findingOf(Outcome Judged, Attempt Tried) {
  if (Judged.Result == Verdict::TimedOut)
    Tried.Did.Incomplete = "it was stopped at its time limit";
  return {std::move(Judged), std::move(Tried.Did), std::move(Tried.Touched),
          std::move(Tried.Leftovers)};
}

/// Returns \p Ended, with a hint if the cases before \p Case may be to blame.
static Outcome withHint(Outcome Ended, const CaseReport &Case) {
  if (Case.Follows)
    Ended.Output += "[failed after other cases in the same process]\n";
  return Ended;
}

void CaseRun::deliver(StringRef Name, Observation Found) {
  Failures += isFailure(Found.Ended.Result);
  Listener.found(Name, std::move(Found));
}

Expected<Attempt> CaseRun::attempt(const Words &Names, Transcript &Read,
                                   Sharing Why) {
  Launch What = Start;
  What.Serve = Cases.Forks;
  Cases.report(What);
  if (Why != Sharing::AsWritten)
    Cases.select(What.Command, Names);
  auto OnLine = [&](StringRef Line) {
    llvm::StringMapEntry<CaseReport> *Case = Read.read(Line);
    if (!Case || Names.size() == 1)
      return LineEffect::None;
    CaseReport &Report = Case->second;
    if (Cases.Exact && Report.Ended.Result == Verdict::Failed &&
        !std::exchange(Report.Delivered, true))
      deliver(Case->first(), {.Ended = withHint(Report.Ended, Report),
                              .OwnSeconds = Report.Ended.Seconds});
    if (!Listener.wantsMore())
      return LineEffect::Stop;
    return Why == Sharing::Batch ? LineEffect::RestartClock : LineEffect::None;
  };
  Expected<Attempt> Tried = Processes.run(What, Limit, false, OnLine);
  if (Tried && !Read.Stranger.empty() && Why != Sharing::AsWritten)
    Listener.cannotSplit("it ran " + Read.Stranger + " when asked for " +
                         Names.front());
  return Tried;
}

/// Runs one case in a process of its own, whose ending decides the verdict, as
/// it would for CTest. Returns nothing if the output does not show that the
/// case ran.
Expected<std::optional<Observation>>
CaseRun::runAlone(const std::string &Name) {
  Transcript Read(Cases, {Name});
  Expected<Attempt> Tried = attempt({Name}, Read, Sharing::Batch);
  if (!Tried)
    return Tried.takeError();
  Outcome Judged = Read.judgeProcess(Test, Tried->Ended);
  const CaseReport &Report = Read[Name];
  if (Judged.Result == Verdict::Passed && !Report.Seen && Cases.RunsSeveral) {
    Listener.cannotSplit("its output does not show that " + Name + " ran");
    return std::nullopt;
  }
  if (Judged.Result == Verdict::Passed &&
      Report.Ended.Result == Verdict::Skipped)
    Judged = {Verdict::Skipped, Judged.Seconds, Report.Ended.Output};
  Observation Found = findingOf(std::move(Judged), std::move(*Tried));
  Found.OwnSeconds = Report.Ended.Result == Verdict::Unknown
                         ? Found.Ended.Seconds
                         : std::min(Report.Ended.Seconds, Found.Ended.Seconds);
  if (Report.Ended.Result != Verdict::Unknown)
    Found.SuiteSeconds =
        Cases.SetsUpSuites ? Read.totalSeconds() : Found.OwnSeconds;
  Found.SaidFailed = Report.Ended.Result == Verdict::Failed;
  return Found;
}

/// Runs each of \p Names alone. Delivers the failures, and adds the others to
/// \p Passed.
Error CaseRun::runEachAlone(
    const Words &Names,
    std::vector<std::pair<std::string, Observation>> &Passed) {
  for (const std::string &Name : Names) {
    if (!Listener.wantsMore())
      break;
    Expected<std::optional<Observation>> Found = runAlone(Name);
    if (!Found)
      return Found.takeError();
    if (*Found && isFailure((*Found)->Ended.Result))
      deliver(Name, std::move(**Found));
    else if (*Found)
      Passed.emplace_back(Name, std::move(**Found));
  }
  return Error::success();
}

Expected<Words> CaseRun::runTogether(const Words &Names, Sharing Why) {
  unsigned FailuresBefore = Failures;
  Transcript Read(Cases, Names);
  Expected<Attempt> Tried = attempt(Names, Read, Why);
  if (!Tried)
    return Tried.takeError();
  Outcome Judged = Read.judgeProcess(Test, Tried->Ended);
  bool Failed = isFailure(Judged.Result) && Listener.wantsMore();
  bool CutShort = !Read[Names.back()].Seen || !WIFEXITED(Tried->Ended.Status) ||
                  Tried->Ended.How != Ending::Finished;

  Words Cleared, Suspects, Unseen;
  for (const std::string &Name : Names) {
    CaseReport &Report = Read[Name];
    Verdict Said = Report.Ended.Result;
    if (Report.Delivered)
      continue;
    if (!Report.Seen) {
      Unseen.push_back(Name);
    } else if (Failed && Said == Verdict::Unknown && Cases.Exact) {
      Tried->Ended.Output = Read.Recent;
      deliver(Name, {.Ended = withHint(judge(Test, Tried->Ended), Report)});
    } else if (Said == Verdict::Unknown ||
               (isFailure(Judged.Result) && Said != Verdict::Passed) ||
               (Failed && CutShort && !Cases.Exact && Name == Read.Last)) {
      Suspects.push_back(Name);
    } else {
      Cleared.push_back(Name);
    }
  }
  // The first case that was not seen may be what ended the process.
  if (!Unseen.empty() && (!Cases.Exact || Unseen.size() == Names.size())) {
    Suspects.push_back(Unseen.front());
    Unseen.erase(Unseen.begin());
  }

  std::vector<std::pair<std::string, Observation>> Passed;
  if (Error Failure = runEachAlone(Suspects, Passed))
    return Failure;
  // A failure that shows alone too, where it does not count, is an expected
  // one.
  llvm::erase_if(Passed, [&](const auto &Alone) {
    const CaseReport &Report = Read[Alone.first];
    bool Broken = Failed && Report.Ended.Result == Verdict::Failed &&
                  !Alone.second.SaidFailed;
    if (Broken)
      deliver(Alone.first, {.Ended = withHint(Report.Ended, Report)});
    return Broken;
  });
  // A leak, say, shows only at the end of the process.
  if (Failed && Failures == FailuresBefore)
    if (Error Failure = runEachAlone(std::exchange(Cleared, {}), Passed))
      return Failure;
  if (Failed && Failures == FailuresBefore && !Passed.empty()) {
    Judged.Output += "[the process failed after other cases had run in it, "
                     "and each of them passed alone]\n";
    Passed.front().second.Ended = std::move(Judged);
  }

  for (const std::string &Name : Cleared) {
    Outcome Ended = Read[Name].Ended;
    // A failure that the process does not count was an expected one.
    if (Ended.Result == Verdict::Failed)
      Ended = {Verdict::Passed, Ended.Seconds};
    deliver(Name, {.Ended = Ended, .OwnSeconds = Ended.Seconds});
  }
  for (auto &[Name, Found] : Passed)
    deliver(Name, std::move(Found));
  return Unseen;
}

Error CaseRun::run(const Words &Names) {
  if (Names.empty() || !Listener.wantsMore())
    return Error::success();
  if (Names.size() > 1) {
    Expected<Words> Unseen = runTogether(Names, Sharing::Batch);
    return Unseen ? run(*Unseen) : Unseen.takeError();
  }
  Expected<std::optional<Observation>> Found = runAlone(Names.front());
  if (Found && *Found)
    deliver(Names.front(), std::move(**Found));
  return Found.takeError();
}

Expected<Observation> Worker::runEntry(const Entry &Test, bool IsCase,
                                       bool KeepLeftovers) {
  Launch What = watchedLaunchOf(Test, Options);
  What.Serve = IsCase && !KeepLeftovers;
  // A harness is one test only if its cases could not be listed.
  if (!Test.List.empty())
    What.Command = Test.List;
  Expected<Attempt> Tried =
      Processes.run(What, timeLimitOf(Test, Options), KeepLeftovers);
  if (!Tried)
    return Tried.takeError();
  Outcome Judged = judge(Test, Tried->Ended);
  if (!Test.List.empty() && !isFailure(Judged.Result))
    Judged = {Verdict::Failed, Judged.Seconds, "[it lists no cases]\n"};
  return findingOf(std::move(Judged), std::move(*Tried));
}

Error Worker::runCases(const Entry &Test, const Adapter &Cases,
                       const Words &Names, CaseListener &Listener) {
  return CaseRun(Processes, Test, Cases, Options, Listener).run(Names);
}

Error Worker::runJointly(const Entry &Test, const Adapter &Cases,
                         const Words &Names, bool AsWritten,
                         CaseListener &Listener) {
  using Sharing = CaseRun::Sharing;
  return CaseRun(Processes, Test, Cases, Options, Listener)
      .runTogether(Names, AsWritten ? Sharing::AsWritten : Sharing::Joint)
      .takeError();
}

Expected<Words> Worker::passingTogether(const Entry &Test, const Adapter &Cases,
                                        const Words &Names) {
  Launch What = watchedLaunchOf(Test, Options);
  Cases.report(What);
  Transcript Read(Cases, Names);
  Expected<Attempt> Tried = Processes.run(What, timeLimitOf(Test, Options),
                                          false, [&](StringRef Line) {
                                            Read.read(Line);
                                            return LineEffect::None;
                                          });
  if (!Tried)
    return Tried.takeError();
  if (!isFailure(judge(Test, Tried->Ended).Result))
    return Names;
  // A case that fails alone at exit, as by a leak, is seen to pass here too. So
  // that counts only if another case explains the failure of the process.
  Words Passing;
  for (const std::string &Name : Names)
    if (Cases.Exact && Read[Name].Ended.Result == Verdict::Passed)
      Passing.push_back(Name);
  return Passing.size() == Names.size() ? Words() : Passing;
}

} // namespace impact
