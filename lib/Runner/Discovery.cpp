// From entries to tests.

#include "Adapter.h"
#include "Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include <mutex>
#include <sys/wait.h>

namespace impact {

namespace {

struct Contents {
  Framework Kind = Framework::None;
  /// The entry's cases, or none if it is one test.
  Words Cases;
  /// Whether the entry's own command names its one case.
  bool Sole = false;
  /// Why a framework's cases are not tests of their own.
  std::string WhyWhole;
};

} // namespace

static Expected<Ending> runListing(const Entry &Test, const Adapter &Cases,
                                   Launch Listing, const RunOptions &Options) {
  Cases.list(Listing);
  Listing.KeepsAllOutput = true;
  auto Started = Process::start(Options.ResourceFolder, std::move(Listing));
  if (!Started)
    return Started.takeError();
  return (*Started)->await(timeLimitOf(Test, Options));
}

static Error listCases(const Entry &Test, const RunOptions &Options,
                       Contents &Found) {
  const Adapter &Cases = *adapterFor(Found.Kind);
  auto KeepWhole = [&](StringRef Why) {
    Found.Cases.clear();
    Found.WhyWhole = Why;
    return Error::success();
  };
  Launch Own = launchOf(Test, Options);
  if (std::string Why = Cases.misgiving(Own); !Why.empty())
    return KeepWhole(Why);
  if (!registersCases(Found.Kind) &&
      (!Test.FixturesRequired.empty() || !Test.Depends.empty()))
    return KeepWhole("its set-up may give it more cases");
  if (!Test.List.empty())
    Own.Command = Test.List;
  Expected<Ending> Listed = runListing(Test, Cases, Own, Options);
  if (!Listed)
    return Listed.takeError();
  if (Listed->How != Ending::Finished || !WIFEXITED(Listed->Status) ||
      (Listed->Status != 0 && !Cases.ListExitsWithCount))
    return KeepWhole("it fails when asked to list its cases");
  Words Names = Cases.readList(Own, Listed->Output);
  if (Names.empty())
    return KeepWhole("it lists no cases");

  // What is listed for a filter that matches nothing is either some other
  // output of the program, or shows that the filter is ignored.
  llvm::StringSet<> Seen;
  if (Cases.FiltersList) {
    Cases.select(Own.Command, {"clang_impact.NoSuchCase"});
    Expected<Ending> Probed = runListing(Test, Cases, Own, Options);
    if (!Probed)
      return Probed.takeError();
    for (const std::string &Name : Cases.readList(Own, Probed->Output))
      Seen.insert(Name);
  }
  // Cases of the same name are one test.
  for (std::string &Name : Names)
    if (Seen.insert(Name).second)
      Found.Cases.push_back(std::move(Name));
  if (Found.Cases.empty())
    return KeepWhole("it ignores filters");
  if (!Cases.tellsApart(Found.Cases))
    return KeepWhole("no filter can tell some of its cases apart");
  return Error::success();
}

static Expected<std::vector<Contents>> lookInside(ArrayRef<Entry> Entries,
                                                  const Splitting &Known,
                                                  const RunOptions &Options) {
  std::vector<Contents> Found(Entries.size());
  llvm::StringMap<Framework> Frameworks;
  Interruption Signals;
  std::mutex Lock;
  Error Failure = Error::success();
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Options.Jobs));
  for (size_t I = 0; I != Entries.size(); ++I) {
    const Entry &Test = Entries[I];
    if (Test.Disabled || Test.Manual || Test.Command.empty() ||
        llvm::is_contained(Known.Whole, Test.Name))
      continue;
    if (!Test.OtherProperties.empty()) {
      Found[I].WhyWhole =
          "it is left to its runner, for its property " +
          StringRef(Test.OtherProperties[0]).split('=').first.str();
      continue;
    }
    if ((Found[I].Kind = frameworkNamedBy(Test)) == Framework::None) {
      auto [Program, IsNew] = Frameworks.try_emplace(programOf(Test));
      if (IsNew)
        Program->second = frameworkOf(Program->first());
      Found[I].Kind = Program->second;
    }
    const Adapter *Cases = adapterFor(Found[I].Kind);
    if (!Cases)
      continue;
    if (std::optional<std::string> Name = Cases->soleCase(Test.Command)) {
      Found[I].Cases = {*Name};
      Found[I].Sole = true;
    } else if (judgesCasesAlone(Test)) {
      Pool.async([&, I] {
        if (Interruption::happened())
          return;
        Error Fault = listCases(Entries[I], Options, Found[I]);
        std::lock_guard Guard(Lock);
        if (Failure)
          consumeError(std::move(Fault));
        else
          Failure = std::move(Fault);
      });
    }
  }
  Pool.wait();
  if (Failure)
    return Failure;
  if (Interruption::happened())
    return Interruption::error();
  return Found;
}

/// Returns a key that is the same for two entries that run \p Case in the same
/// way.
static std::string runKey(const Entry &Test, Framework Kind,
                          const std::string &Case) {
  Words Key = Test.Command;
  llvm::erase(Key, "--gtest_also_run_disabled_tests");
  adapterFor(Kind)->select(Key, {Case});
  Key.push_back(Test.Folder);
  llvm::append_range(Key, Test.Environment);
  llvm::append_range(Key, Test.EnvironmentModification);
  llvm::append_range(Key, Test.FixturesRequired);
  return llvm::join(Key, StringRef("\0", 1));
}

Expected<Suite> findTests(std::vector<Entry> Entries, Splitting Known,
                          const Roots &Paths, const RunOptions &Options,
                          Console &Out) {
  llvm::StringSet<> Ids;
  for (const Entry &Test : Entries)
    if (!Ids.insert(Test.Name).second)
      return makeError("two tests are named '" + Test.Name +
                       "'; rename the one in the settings");
  Expected<std::vector<Contents>> Found = lookInside(Entries, Known, Options);
  if (!Found)
    return Found.takeError();

  // A project may register a program both as a whole and case by case.
  llvm::StringSet<> Registered;
  for (auto [Test, Inside] : llvm::zip(Entries, *Found))
    if (Inside.Sole && judgesCasesAlone(Test))
      Registered.insert(runKey(Test, Inside.Kind, Inside.Cases.front()));

  std::vector<TestInfo> Tests, Described = describeEntries(Entries, Paths);
  for (auto [Test, Inside, Whole] : llvm::zip(Entries, *Found, Described)) {
    if (!Inside.WhyWhole.empty()) {
      Out.note(Test.Name + " is one test: " + Inside.WhyWhole);
      if (Test.List.empty())
        Known.Whole.push_back(Test.Name);
    }
    if (Inside.Cases.empty() && !Test.Disabled)
      Tests.push_back(Whole);
    for (const std::string &Name : Inside.Cases) {
      if (!Inside.Sole && !Registered.empty() && registersCases(Inside.Kind) &&
          Registered.contains(runKey(Test, Inside.Kind, Name)))
        continue;
      TestInfo &Case = Tests.emplace_back(Whole);
      Case.Name = Name;
      Case.Kind = Inside.Kind;
      // CMake puts a case's parameter into the entry's name, and that may be an
      // address.
      StringRef Owner =
          Inside.Sole ? llvm::sys::path::filename(Whole.Program) : Test.Name;
      Case.Id = (Owner + "::" + Name).str();
      while (!Ids.insert(Case.Id).second)
        Case.Id += "@" + Test.Name;
    }
  }
  llvm::sort(Known.Whole);
  return Suite{std::move(Entries), std::move(Tests), std::move(Known)};
}

} // namespace impact
