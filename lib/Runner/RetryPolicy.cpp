#include "RetryPolicy.h"
#include "JointRuns.h"
#include "Rules.h"

namespace impact {

static size_t testsWaiting(const EntryRun &Owner) {
  size_t Count = 0;
  for (const Task &Each : Owner.Waiting)
    Count += Each.isJoint() ? Each.Joint.Owed.size() : 1;
  return Count;
}

RetryPolicy::RetryPolicy(Scheduler &Plan, Journal *Log,
                         const RunOptions &Options, Console &Out)
    : Plan(Plan), Log(Log), Options(Options), Out(Out) {
  for (const EntryRun &Each : Plan.entries())
    Total += testsWaiting(Each);
}

/// Whether \p Owner runs again after an interrupted recording, since others may
/// need what it does, not only its result.
static bool mustRunAgain(const EntryRun &Owner) {
  return Owner.Source->Manual || !Owner.Source->FixturesSetup.empty() ||
         !Owner.Source->FixturesCleanup.empty();
}

void RetryPolicy::shelve(TestResult &Result) const {
  if (Options.Shelve)
    Result.Shelved = Options.Shelve(std::exchange(Result.Did.Blocks, {}));
}

void RetryPolicy::resume(std::vector<JournalItem> Items) {
  llvm::StringMap<JournalItem *> ById;
  llvm::StringSet<> Serial;
  for (JournalItem &Item : Items) {
    ById[Item.Result.Test.Id] = &Item;
    if (Item.Serial)
      Serial.insert(Item.Result.Test.Entry);
  }
  auto ItemOf = [&](const TestInfo &Test) {
    JournalItem *Item = ById.lookup(Test.Id);
    return Item && Item->Result.Test.Definition == Test.Definition ? Item
                                                                   : nullptr;
  };
  for (EntryRun &Each : Plan.entries()) {
    if (JournalItem *Item = ItemOf(Each.Whole); Item && Item->Whole)
      keepWhole(Each, "the interrupted recording found so");
    Each.Serial |= Histories[&Each].Collided =
        Serial.contains(Each.Source->Name);
    if (mustRunAgain(Each))
      continue;
    std::vector<const TestInfo *> Resumed;
    Plan.edit(Each, [&](std::deque<Task> &Waiting) {
      llvm::erase_if(Waiting, [&](const Task &Next) {
        JournalItem *Item = Next.isJoint() ? nullptr : ItemOf(*Next.Test);
        if (Item) {
          Item->Result.Test = *Next.Test;
          Results[Resumed.emplace_back(Next.Test)] = std::move(Item->Result);
        }
        return Item != nullptr;
      });
    });
    for (const TestInfo *Test : Resumed)
      announce(Each, *Test);
    Each.Finished = Each.Waiting.empty();
  }
  if (!Results.empty())
    Out.note("going on after the " + Twine(Results.size()) +
             " tests that an interrupted recording had finished");
}

std::string RetryPolicy::obstacleTo(const EntryRun &Owner) const {
  for (const EntryRun *SetUp : Owner.SetUps)
    if (SetUp->Failed)
      return "its set-up " + SetUp->Source->Name + " failed";
  return impact::obstacleTo(*Owner.Source);
}

bool RetryPolicy::wants(const Assignment &Running) const {
  return Running.Owner->Cases && !Stopped;
}

void RetryPolicy::keepWhole(EntryRun &Owner, const Twine &Why) {
  if (!std::exchange(Owner.Cases, nullptr))
    return;
  Out.note(Owner.Source->Name + " is one test: " + Why);
  Histories[&Owner] = {.KeptWhole = true};
  Owner.HasJointRun = false;
  Owner.Failed = false;
  size_t Rank = Owner.Waiting.empty() ? 0 : Owner.Waiting.front().Rank;
  Total = Total + 1 - testsWaiting(Owner);
  Plan.edit(Owner, [&](std::deque<Task> &Waiting) {
    Waiting.clear();
    if (!Stopped)
      Waiting.push_back({.Test = &Owner.Whole, .Rank = Rank, .Alone = true});
  });
}

/// Whether \p Test and another case of its entry had to do with the same thing,
/// which one of them claimed.
bool RetryPolicy::collides(EntryRun &Owner, const TestInfo &Test,
                           const Contacts &Touched) {
  EntryHistory &Known = Histories[&Owner];
  bool Collides = false;
  auto Enter = [&](const std::set<Digest> &Things, auto &Own, auto &Opposed) {
    for (Digest Thing : Things) {
      auto Other = Opposed.find(Thing);
      Collides |= Other != Opposed.end() && Other->second != &Test;
      if (const TestInfo *&First = Own.try_emplace(Thing, &Test).first->second;
          First != &Test)
        First = nullptr;
    }
  };
  Enter(Touched.Used, Known.Users, Known.Claimants);
  Enter(Touched.Claimed, Known.Users, Known.Users);
  Enter(Touched.Claimed, Known.Claimants, Known.Claimants);
  return Collides;
}

/// Keeps the cases of \p Owner from overlapping, and runs the exposed ones
/// again. A case that was disturbed may have passed by another path than its
/// own.
void RetryPolicy::makeSerial(EntryRun &Owner) {
  Owner.Serial = Histories[&Owner].Collided = true;
  for (Task &Again : std::exchange(Histories[&Owner].Exposed, {}))
    Plan.putFirst(Owner, std::move(Again));
}

bool RetryPolicy::triesAgain(const Assignment &In, Task &Done,
                             const Outcome &Ended) {
  EntryRun &Owner = *In.Owner;
  if (Ended.Result == Verdict::NotRun || Owner.Source->Manual || Stopped)
    return false;
  bool Crowded = In.Overlapped && Owner.Cases;
  if (!Crowded && Done.Retried++ >= Options.Retries)
    return false;
  Done.Crowded = Crowded;
  Done.Alone = true;
  Done.Failure = Ended;
  Plan.putFirst(Owner, Done);
  return true;
}

/// Works out the time of the case in \p Found. That leaves out the cost of the
/// process, which a case does not have in a batch, but not that of a suite's
/// set-up, which is not in the case's own time.
static void time(EntryRun &Owner, Observation &Found) {
  constexpr double Jitter = 0.02;
  double &Seconds = Found.Ended.Seconds;
  auto Lower = [](std::optional<double> &Least, double Seen) {
    return *(Least = std::min(Seen, Least.value_or(Seen)));
  };
  if (double Beyond = Seconds - Found.OwnSeconds; Beyond > 0) {
    double Common = Lower(Owner.Overhead, Beyond);
    // The framework's own clock does not run while its process starts or ends,
    // however long that takes on a busy machine.
    if (Found.SuiteSeconds) {
      Beyond = std::clamp(*Found.SuiteSeconds - Found.OwnSeconds, 0.0, Beyond);
      Common = Lower(Owner.CommonSetUp, Beyond);
    }
    bool IsSetUp = !Owner.Cases->TimesSetUp && Beyond >= Common + Jitter;
    Seconds = Found.OwnSeconds + (IsSetUp ? Beyond - Common : 0);
  }
  // GoogleTest counts in whole milliseconds.
  Seconds = std::max(Seconds, 1e-4);
  Owner.CaseSeconds += Found.OwnSeconds;
  ++Owner.CasesTimed;
}

Error RetryPolicy::found(const Assignment &In, Task Done, Observation Found) {
  EntryRun &Owner = *In.Owner;
  EntryHistory &Known = Histories[&Owner];
  if (Known.KeptWhole && Done.Test != &Owner.Whole)
    return Error::success();
  if (Done.Checks) {
    checked(Owner, std::move(Done), isFailure(Found.Ended.Result));
    return Error::success();
  }
  if (Found.Leftovers)
    Known.Leftovers.push_back(std::move(Found.Leftovers));
  Outcome &Ended = Found.Ended;

  if (Owner.Cases) {
    time(Owner, Found);
    RecordedSeconds += Ended.Seconds;
    if (!Known.Collided && collides(Owner, *Done.Test, Found.Touched))
      makeSerial(Owner);
    if (Log && Owner.Serial && In.Overlapped) {
      Plan.putFirst(Owner, std::move(Done));
      return Error::success();
    }
  }
  if (isFailure(Ended.Result) && triesAgain(In, Done, Ended))
    return Error::success();
  // A failure beside other cases is explained if they are known to collide.
  if (!isFailure(Ended.Result) && Done.Failure &&
      !(Done.Crowded && Owner.Serial && !Done.Retried)) {
    Ended = {Verdict::Flaky, Ended.Seconds, Done.Failure->Output};
    Owner.Serial |= Done.Crowded;
    Known.Collided |= Done.Crowded;
  }
  if (In.Overlapped && !Found.Touched.Claimed.empty())
    Known.Exposed.push_back(Done);

  if (Log && Ended.Result == Verdict::NotRun)
    Found.Did.Incomplete = "it did not run";
  for (const EntryRun *Earlier : Owner.After)
    if (Log && !Histories[Earlier].Leftovers.empty())
      Found.Did.Incomplete = "it may use the process that " +
                             Earlier->Source->Name + " left running";

  JournalItem Item{{*Done.Test, std::move(Ended), std::move(Found.Did)},
                   Known.KeptWhole,
                   Owner.Serial};
  Verdict Result = Item.Result.Ended.Result;
  Error Failure = Log && !isFailure(Result) && !mustRunAgain(Owner)
                      ? Log->add(Item)
                      : Error::success();
  shelve(Results[Done.Test] = std::move(Item.Result));
  if (Log && Owner.canJoin() && (Owner.AllCases || Options.Thorough) &&
      isFailure(Result) && Result != Verdict::NotRun)
    Known.Unconfirmed.push_back(std::move(Done));
  else
    announce(Owner, *Done.Test);
  return Failure;
}

bool RetryPolicy::stopsAtFailure(const Task &Running) const {
  return Options.FailFast && Running.Retried >= Options.Retries;
}

/// A joint run is tried again as a whole, since a case that passes alone may
/// still be broken by the others.
void RetryPolicy::foundJointly(EntryRun &Owner, Task Done,
                               llvm::StringMap<Outcome> Found) {
  EntryHistory &Known = Histories[&Owner];
  if (Known.KeptWhole)
    return;
  bool Failed = false;
  for (const TestInfo *Case : Done.Joint.Cases)
    if (auto Own = Found.find(Case->Name); Own != Found.end() &&
                                           isFailure(Own->second.Result) &&
                                           !hasFailed(*Case)) {
      Known.FailedJointly[Case] = Own->second;
      Failed |= Own->second.Result != Verdict::NotRun;
    }
  if (Failed && !Stopped && Done.Retried++ < Options.Retries)
    return Plan.putFirst(Owner, std::move(Done));

  std::vector<Task> Unreached;
  for (const TestInfo *Case : Done.Joint.Cases) {
    bool Owed = llvm::binary_search(Done.Joint.Owed, Case);
    auto Own = Found.find(Case->Name);
    auto Before = Known.FailedJointly.find(Case);
    if (Own == Found.end()) {
      if (Owed && !Results.contains(Case))
        Unreached.push_back({Case, Done.Rank});
    } else if (isFailure(Own->second.Result)) {
      if (Owed || Own->second.Result != Verdict::NotRun)
        settle(Owner, *Case, std::move(Own->second));
    } else if (Before != Known.FailedJointly.end()) {
      settle(Owner, *Case,
             {Verdict::Flaky, Own->second.Seconds, Before->second.Output});
    } else if (Owed && !Results.contains(Case)) {
      settle(Owner, *Case, std::move(Own->second));
    }
  }
  Known.FailedJointly.clear();
  if (!Stopped)
    for (Task &Each : llvm::reverse(Unreached))
      Plan.putFirst(Owner, std::move(Each));
}

bool RetryPolicy::hasFailed(const TestInfo &Test) const {
  auto Found = Results.find(&Test);
  return Found != Results.end() && isFailure(Found->second.Ended.Result);
}

/// Gives \p Test the outcome of a joint run, unless it has failed already.
void RetryPolicy::settle(EntryRun &Owner, const TestInfo &Test, Outcome Ended) {
  if (hasFailed(Test))
    return;
  auto [Place, IsNew] = Results.try_emplace(&Test, TestResult{Test});
  TestResult &Result = Place->second;
  if (Log && IsNew)
    Result.Did.Incomplete = "it ran only together with other cases";
  if (Log && isFailure(Ended.Result) &&
      !std::exchange(Histories[&Owner].Interferes, true))
    Out.note(Owner.Source->Name + " will be one test: " + Test.Name +
             " fails together with other cases");
  // The framework's own count may be 0, since it is in whole milliseconds.
  Ended.Seconds = IsNew ? std::max(Ended.Seconds, 1e-4) : Result.Ended.Seconds;
  Result.Ended = std::move(Ended);
  announce(Owner, Test);
}

/// Schedules a run as it is written for an entry whose cases were all recorded
/// as passing, as long as such runs add little to the recording. Returns
/// whether it did.
bool RetryPolicy::checksAsWritten(EntryRun &Owner) {
  constexpr double FreeSeconds = 2, Share = 0.05;
  if (!Log || !Options.Thorough || !Owner.canJoin() || !Owner.AllCases ||
      Owner.HasJointRun || Stopped)
    return false;
  double Seconds = 0;
  for (const TestInfo *Case : Owner.Tests) {
    const Outcome &Ended = Results[Case].Ended;
    if (isFailure(Ended.Result) || Ended.Result == Verdict::Flaky)
      return false;
    Seconds += Ended.Seconds;
  }
  if (CheckedSeconds + Seconds > FreeSeconds + Share * RecordedSeconds)
    return false;
  CheckedSeconds += Seconds;
  Owner.HasJointRun = true;
  Plan.putFirst(Owner, taskAsWritten(Owner));
  return true;
}

void RetryPolicy::report(const TestInfo &Test) {
  if (Reported.insert(&Test).second && Options.OnResult)
    Options.OnResult(Results[&Test]);
}

void RetryPolicy::releaseResults(const EntryRun &Owner) {
  for (const TestInfo *Test : std::exchange(Histories[&Owner].Provisional, {}))
    report(*Test);
}

void RetryPolicy::announce(EntryRun &Owner, const TestInfo &Test) {
  const TestResult &Result = Results[&Test];
  Announced.insert(&Test);
  bool MayYetFail = Owner.HasJointRun || (Log && Options.Thorough &&
                                          Owner.canJoin() && Owner.AllCases);
  if (MayYetFail && !isFailure(Result.Ended.Result))
    Histories[&Owner].Provisional.push_back(&Test);
  else
    report(Test);
  Out.progress(Log ? "Recording" : "Running", Announced.size(),
               std::max<size_t>(Total, Announced.size()));
  if (!isFailure(Result.Ended.Result))
    return;
  Owner.Failed = true;
  if ((Options.FailFast ||
       (Options.StopAtTimeout && Result.Ended.Result == Verdict::TimedOut)) &&
      !std::exchange(Stopped, true))
    stop();
}

void RetryPolicy::stop() {
  for (EntryRun &Each : Plan.entries()) {
    if (!Each.Source->FixturesCleanup.empty() &&
        llvm::any_of(Each.After, [](EntryRun *E) { return E->Started; }))
      continue;
    Plan.edit(Each, [](std::deque<Task> &Waiting) { Waiting.clear(); });
    Each.Finished |= !Plan.isRunning(Each);
  }
}

void RetryPolicy::check(EntryRun &Owner, Task Failed) {
  ++Failed.Checks;
  Failed.Alone = true;
  Plan.putFirst(Owner, std::move(Failed));
}

void RetryPolicy::checked(EntryRun &Owner, Task Done, bool FailedAgain) {
  if (!FailedAgain)
    announce(Owner, *Done.Test);
  else if (Done.PassedWithRest)
    keepWhole(Owner, Done.Test->Name + " fails alone and passes with the rest");
  else
    Histories[&Owner].Unconfirmed.push_back(std::move(Done));
}

Words RetryPolicy::conclude(EntryRun &Owner) {
  EntryHistory &Known = Histories[&Owner];
  Words Names;
  if (checksAsWritten(Owner))
    return {};
  if (!Known.TriedTogether && !Stopped) {
    // A flaky case should not cost a second run of a long entry.
    llvm::erase_if(Known.Unconfirmed, [&](const Task &Failed) {
      bool Cheap = Failed.Checks < 3 &&
                   30 * Results[Failed.Test].Ended.Seconds < Owner.CaseSeconds;
      if (Cheap)
        check(Owner, Failed);
      return Cheap;
    });
    if (!Owner.Waiting.empty())
      return {};
    Known.TriedTogether = true;
    for (const Task &Failed : Known.Unconfirmed)
      Names.push_back(Failed.Test->Name);
  }
  if (Names.empty()) {
    for (const Task &Failed : std::exchange(Known.Unconfirmed, {}))
      announce(Owner, *Failed.Test);
    releaseResults(Owner);
    Owner.Finished = true;
  }
  return Names;
}

void RetryPolicy::doubt(EntryRun &Owner, const Words &Passing) {
  // One more try tells a case that needs the others from a flaky one.
  llvm::erase_if(Histories[&Owner].Unconfirmed, [&](Task &Failed) {
    Failed.PassedWithRest = llvm::is_contained(Passing, Failed.Test->Name);
    if (Failed.PassedWithRest)
      check(Owner, Failed);
    return Failed.PassedWithRest;
  });
}

std::vector<TestResult> RetryPolicy::finish(Suite &All) {
  std::set<std::string> Whole(All.Limits.Whole.begin(), All.Limits.Whole.end());
  std::set<std::string> Serial(All.Limits.Serial.begin(),
                               All.Limits.Serial.end());
  llvm::StringMap<const TestInfo *> Replacements;
  for (const EntryRun &Each : Plan.entries()) {
    releaseResults(Each);
    if (Histories[&Each].Interferes)
      Whole.insert(Each.Source->Name);
    if (Histories[&Each].KeptWhole) {
      Whole.insert(Each.Source->Name);
      Replacements[Each.Source->Name] = &Each.Whole;
    } else if (Histories[&Each].Collided) {
      Serial.insert(Each.Source->Name);
    } else if (Log && Each.AllCases) {
      Serial.erase(Each.Source->Name);
    }
  }

  std::vector<TestInfo> Tests;
  std::vector<TestResult> Ordered;
  for (const TestInfo &Listed : All.Tests) {
    const TestInfo *Test = &Listed;
    if (auto Found = Replacements.find(Test->Entry);
        Found != Replacements.end())
      Test = std::exchange(Found->second, nullptr);
    if (!Test)
      continue;
    Tests.push_back(*Test);
    if (auto Found = Results.find(Test); Found != Results.end())
      Ordered.push_back(std::move(Found->second));
  }
  // An entry that only repeats the cases of others is news if it fails.
  for (const EntryRun &Each : Plan.entries())
    if (Each.Tests.empty() && hasFailed(Each.Whole))
      Ordered.push_back(std::move(Results[&Each.Whole]));
  All.Tests = std::move(Tests);
  All.Limits = {{Whole.begin(), Whole.end()}, {Serial.begin(), Serial.end()}};
  return Ordered;
}

} // namespace impact
