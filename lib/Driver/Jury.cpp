#include "Jury.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

Jury::Jury(Workspace &Space, const Baseline &Base) : Space(Space), Base(Base) {
  for (const RecordedTest &Test : Base.Tests) {
    double Own = Test.Seconds.value_or(0);
    SuiteSeconds += Own;
    Seconds[Test.Info.Entry] += Own;
    Seconds[Test.Info.Id] = Own;
    EntryOf[Test.Info.Id] = Test.Info.Entry;
  }
}

/// A new test may take as long as its entry, or else as the suite.
double Jury::secondsOf(const TestInfo &Test) const {
  for (StringRef Name : {Test.Id, Test.Entry})
    if (auto Known = Seconds.find(Name); Known != Seconds.end())
      return Known->second;
  return SuiteSeconds;
}

/// From when on a test counts as hung.
static void limit(Entry &Test, double Start, double Usual) {
  double Most = 1 + 2 * Start + 5 * Usual;
  if (Test.Timeout.value_or(0) == 0 || Most < *Test.Timeout)
    Test.Timeout = Most;
}

Expected<Suite> Jury::listTests() const {
  Expected<std::vector<Entry>> Entries = Space.entries();
  if (!Entries)
    return Entries.takeError();
  if (StartSeconds)
    for (Entry &Each : *Entries)
      limit(Each, *StartSeconds, secondsOf({.Entry = Each.Name}));
  return findTests(std::move(*Entries), {Base.WholeEntries, Base.SerialEntries},
                   Space.Paths, Space.runOptions(), Space.Log);
}

/// Has no result for those of \p Ids that a hang held back.
Expected<Jury::Results> Jury::run(Suite Tests, ArrayRef<std::string> Ids,
                                  Truth &Known) const {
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

  RunOptions How = Space.runOptions();
  How.Retries = 0;
  How.StopAtTimeout = true;
  auto Done = runTests(Tests, Order, Space.Paths, How, Space.Log);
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

/// What fails runs once more, to tell it from a flaky test.
Error Jury::hear(const Suite &Tests, ArrayRef<std::string> Ids,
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

Expected<Truth> Jury::tryAll(ArrayRef<std::string> Unreliable) {
  Truth Known;
  Known.Compiles = !llvm::errorToBool(Space.update(/*Compile=*/true));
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
    if (Error Failure = hear(*Tests, Ids, Known))
      return Failure;
  return Known;
}

Error Jury::trySome(ArrayRef<std::string> Ids, Truth &Known) {
  if (Error Failure = Space.update(/*Compile=*/true))
    return Failure;
  Expected<Suite> Tests = listTests();
  return Tests ? hear(*Tests, Ids, Known) : Tests.takeError();
}

Error Jury::calibrate() {
  if (Error Failure = Space.update(/*Compile=*/true))
    return Failure;
  auto Start = std::chrono::steady_clock::now();
  Expected<Suite> Tests = listTests();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;
  StartSeconds = Took.count();
  return Tests.takeError();
}

Expected<std::vector<std::string>> Jury::findUnreliable() {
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
