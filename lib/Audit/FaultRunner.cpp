#include "FaultRunner.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

FaultRunner::FaultRunner(const AuditedProject &Project, const Baseline &Base)
    : Project(Project), Base(Base) {
  for (const RecordedTest &Test : Base.Tests) {
    double Own = Test.Seconds.value_or(0);
    SuiteSeconds += Own;
    Seconds[Test.Info.Entry] += Own;
    Seconds[Test.Info.Id] = Own;
    EntryOf[Test.Info.Id] = Test.Info.Entry;
  }
}

/// Returns the usual time of \p Test. A new test may take as long as its entry,
/// or else as the suite.
double FaultRunner::secondsOf(const TestInfo &Test) const {
  for (StringRef Name : {Test.Id, Test.Entry})
    if (auto Known = Seconds.find(Name); Known != Seconds.end())
      return Known->second;
  return SuiteSeconds;
}

/// Lowers the time limit of \p Test to that from which it counts as hung.
static void limit(Entry &Test, double Start, double Usual) {
  double Most = 1 + 2 * Start + 5 * Usual;
  if (Test.Timeout.value_or(0) == 0 || Most < *Test.Timeout)
    Test.Timeout = Most;
}

Expected<Suite> FaultRunner::listTests() const {
  Expected<std::vector<Entry>> Entries = Project.Entries();
  if (!Entries)
    return Entries.takeError();
  if (StartSeconds)
    for (Entry &Each : *Entries)
      limit(Each, *StartSeconds, secondsOf({.Entry = Each.Name}));
  return findTests(std::move(*Entries), {Base.WholeEntries, Base.SerialEntries},
                   Project.Space.Paths, Project.How, Project.Space.Log);
}

/// Runs the tests \p Ids once, and returns their outcomes. There is none for a
/// test that a hang held back.
Expected<FaultRunner::Results>
FaultRunner::run(Suite Tests, ArrayRef<std::string> Ids, Truth &Known) const {
  llvm::StringMap<const TestInfo *> Listed;
  for (const TestInfo &Test : Tests.Tests)
    Listed[Test.Id] = &Test;
  Results Heard;
  std::vector<std::string> Order;
  llvm::StringMap<double> Slowest;
  for (const std::string &Id : Ids) {
    const TestInfo *Test =
        Listed.lookup(Listed.contains(Id) ? Id : EntryOf.lookup(Id));
    if (!Test) {
      Heard[Id] = {Verdict::Skipped};
      continue;
    }
    Order.push_back(Test->Id);
    Slowest[Test->Entry] = std::max(Slowest[Test->Entry], secondsOf(*Test));
  }
  for (Entry &Each : Tests.Entries)
    if (Slowest.contains(Each.Name))
      limit(Each, *StartSeconds, Slowest[Each.Name]);

  RunOptions How = Project.How;
  How.Retries = 0;
  How.StopAtTimeout = true;
  auto Done =
      runTests(Tests, Order, Project.Space.Paths, How, Project.Space.Log);
  if (!Done)
    return Done.takeError();
  for (TestResult &Result : *Done)
    Heard[Result.Test.Id] = std::move(Result.Ended);
  for (const std::string &Id : Ids)
    if (StringRef Entry = EntryOf.lookup(Id);
        !Heard.contains(Id) && Heard.contains(Entry)) {
      Heard[Id] = Outcome(Heard[Entry]);
      Known.WholeEntries.emplace_back(Entry);
    }
  return Heard;
}

/// Runs the tests \p Ids, and notes the results in \p Known. What fails runs
/// once more, to tell it from a flaky test.
Error FaultRunner::tryTwice(const Suite &Tests, ArrayRef<std::string> Ids,
                            Truth &Known) const {
  Expected<Results> First = run(Tests, Ids, Known);
  if (!First)
    return First.takeError();
  std::vector<std::string> Failed;
  for (const std::string &Id : Ids)
    if (Verdict Ended = First->lookup(Id).Result; isFailure(Ended))
      Failed.push_back(Id);
    else if (Ended == Verdict::Flaky)
      Known.Flaky.push_back(Id);
  Expected<Results> Second = run(Tests, Failed, Known);
  if (!Second)
    return Second.takeError();

  for (const std::string &Id : Failed) {
    auto Again = Second->find(Id);
    if (Again == Second->end()) {
      First->erase(Id);
      continue;
    }
    const Outcome &Ended = Again->second;
    (isFailure(Ended.Result) ? Known.Failed : Known.Flaky).push_back(Id);
    Known.Hung |= Ended.Result == Verdict::TimedOut;
    Known.Crashed |= Ended.Crashed;
  }
  llvm::erase_if(Known.Unknown,
                 [&](const std::string &Id) { return First->contains(Id); });
  for (auto *List :
       {&Known.Failed, &Known.Flaky, &Known.Unknown, &Known.WholeEntries})
    sortUnique(*List);
  return Error::success();
}

Expected<Truth> FaultRunner::tryAll(ArrayRef<std::string> Unreliable) {
  Truth Known;
  Known.Compiles = !llvm::errorToBool(Project.Build());
  if (!Known.Compiles)
    return Known;
  Expected<Suite> Tests = listTests();
  if (!Tests)
    return Tests.takeError();

  std::vector<std::string> Ids;
  for (const RecordedTest &Test : Base.Tests)
    Ids.push_back(Test.Info.Id);
  for (const TestInfo &Test : Tests->Tests)
    if (!EntryOf.contains(Test.Id))
      Ids.push_back(Test.Id);
  llvm::erase_if(Ids, [&](const std::string &Id) {
    return llvm::binary_search(Unreliable, Id);
  });
  Known.Unknown = Ids;
  // A hang that does not come again has held tests back for nothing.
  for (; !Known.Unknown.empty() && !Known.Hung; Ids = Known.Unknown)
    if (Error Failure = tryTwice(*Tests, Ids, Known))
      return Failure;
  return Known;
}

Error FaultRunner::trySome(ArrayRef<std::string> Ids, Truth &Known) {
  if (Error Failure = Project.Build())
    return Failure;
  Expected<Suite> Tests = listTests();
  return Tests ? tryTwice(*Tests, Ids, Known) : Tests.takeError();
}

Error FaultRunner::calibrate() {
  if (Error Failure = Project.Build())
    return Failure;
  auto Start = std::chrono::steady_clock::now();
  Expected<Suite> Tests = listTests();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;
  StartSeconds = Took.count();
  return Tests.takeError();
}

Expected<std::vector<std::string>> FaultRunner::findUnreliable() {
  std::vector<std::string> Ids;
  for (const RecordedTest &Test : Base.Tests)
    if (isFailure(Test.Result) || Test.Result == Verdict::Flaky)
      Ids.push_back(Test.Info.Id);
  sortUnique(Ids);
  Expected<Truth> Known = tryAll(Ids);
  if (!Known)
    return Known.takeError();
  while (!Known->Unknown.empty())
    if (Error Failure = trySome(std::vector(Known->Unknown), *Known))
      return Failure;
  llvm::append_range(Ids, Known->Failed);
  llvm::append_range(Ids, Known->Flaky);
  sortUnique(Ids);
  return Ids;
}

} // namespace impact
