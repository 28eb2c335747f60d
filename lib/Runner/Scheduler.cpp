#include "Scheduler.h"
#include "JointRuns.h"
#include "Rules.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace impact {

/// Fills a scheduler with the entries that take part, and their tasks.
class Scheduler::Planner {
public:
  Planner(Scheduler &Plan, const Suite &All, const Roots &Paths)
      : Plan(Plan), All(All), Paths(Paths),
        Wholes(describeEntries(All.Entries, Paths)) {
    for (auto [Index, Source] : llvm::enumerate(All.Entries))
      Places[Source.Name].Index = Index;
    for (const TestInfo &Test : All.Tests)
      if (auto Found = Places.find(Test.Entry); Found != Places.end())
        Found->second.Tests.push_back(ById[Test.Id] = &Test);
  }

  Error addTests(ArrayRef<std::string> Order) {
    for (auto [Rank, Id] : llvm::enumerate(Order)) {
      Expected<const TestInfo *> Test = find(Id);
      if (!Test)
        return Test.takeError();
      addWithFixtures(**Test, Rank);
    }
    return Error::success();
  }

  /// Joins the cases of \p Ids, entry by entry.
  Error addTogether(ArrayRef<std::string> Ids) {
    llvm::MapVector<EntryRun *, std::vector<const TestInfo *>> ByEntry;
    for (const std::string &Id : Ids) {
      Expected<const TestInfo *> Test = find(Id);
      if (!Test)
        return Test.takeError();
      EntryRun *Owner = Places[(*Test)->Entry].Planned;
      if (Owner && Owner->canJoin() && !Written.contains(Owner))
        ByEntry[Owner].push_back(*Test);
    }
    for (auto &[Owner, Cases] : ByEntry)
      joinCases(*Owner, std::move(Cases), !Plan.Batches);
    return Error::success();
  }

  void addWholeEntries(size_t Urgent, size_t LastRank) {
    for (EntryRun &Each : Plan.Entries)
      if (Each.canJoin() && Added.contains(Each.Tests.front()->Id)) {
        joinEntry(Each, Urgent, !Plan.Batches);
        Written.insert(&Each);
      }
    // An entry has no test if each of its cases has an entry of its own.
    for (auto [Source, Whole] : llvm::zip_equal(All.Entries, Wholes)) {
      if (Source.Disabled || !Places[Source.Name].Tests.empty())
        continue;
      auto First =
          std::ranges::find(All.Tests, Whole.Program, &TestInfo::Program);
      if (First != All.Tests.end() && Added.contains(First->Id))
        addWithFixtures(runOf(Whole).Whole, LastRank);
    }
  }

private:
  struct Place {
    size_t Index = 0;
    std::vector<const TestInfo *> Tests;
    EntryRun *Planned = nullptr;
  };

  Expected<const TestInfo *> find(StringRef Id) const {
    if (const TestInfo *Test = ById.lookup(Id))
      return Test;
    return makeError("there is no test '" + Id + "' in " + Paths.build());
  }

  EntryRun &runOf(const TestInfo &Test) {
    Place &Own = Places[Test.Entry];
    if (!Own.Planned) {
      const Entry &Source = All.Entries[Own.Index];
      const Adapter *Cases = adapterFor(Test.Kind);
      Own.Planned = &Plan.Entries.emplace_back(EntryRun{
          .Source = &Source,
          .Whole = Wholes[Own.Index],
          .Cases = Cases && !Cases->soleCase(Source.Command) ? Cases : nullptr,
          .Tests = Own.Tests,
          .Serial = llvm::is_contained(All.Limits.Serial, Source.Name)});
    }
    return *Own.Planned;
  }

  void add(const TestInfo &Test, size_t Rank) {
    if (!Added.insert(Test.Id).second)
      return;
    EntryRun &Owner = runOf(Test);
    Owner.Waiting.push_back({&Test, Rank});
    Owner.AllCases =
        Owner.Tests.size() > 1 && Owner.Waiting.size() == Owner.Tests.size();
  }

  void addWithFixtures(const TestInfo &Test, size_t Rank) {
    add(Test, Rank);
    for (const std::string &Fixture : Test.Fixtures)
      for (const TestInfo *Servant : Places[Fixture].Tests)
        add(*Servant, Rank);
  }

  Scheduler &Plan;
  const Suite &All;
  const Roots &Paths;
  std::vector<TestInfo> Wholes;
  llvm::StringMap<Place> Places;
  llvm::StringMap<const TestInfo *> ById;
  llvm::StringSet<> Added;
  /// The entries that run as they are written, which joins all their cases.
  llvm::DenseSet<const EntryRun *> Written;
};

Expected<std::unique_ptr<Scheduler>>
Scheduler::plan(const Suite &All, ArrayRef<std::string> Order,
                const Roots &Paths, const RunOptions &Options, bool Batches) {
  std::unique_ptr<Scheduler> Plan(
      new Scheduler(std::max(Options.Jobs, 1U), Batches));
  Planner Filler(*Plan, All, Paths);
  if (Error Failure = Filler.addTests(Order))
    return Failure;
  if (Options.WholeEntries)
    Filler.addWholeEntries(Options.Urgent, Order.size());
  for (const std::vector<std::string> &Ids : Options.Together)
    if (Error Failure = Filler.addTogether(Ids))
      return Failure;
  if (Error Failure = Plan->link())
    return Failure;
  return Plan;
}

/// Gives what \p Later waits for a rank no later than \p Rank.
static Error promote(EntryRun &Later, size_t Rank,
                     llvm::DenseMap<EntryRun *, bool> &OnPath) {
  if (auto [Found, IsNew] = OnPath.try_emplace(&Later, true); !IsNew)
    return Found->second
               ? makeError("the test '" + Later.Source->Name +
                           "' waits for itself; break the cycle of DEPENDS "
                           "and fixtures")
               : Error::success();
  for (EntryRun *Earlier : Later.After) {
    Earlier->Awaited = true;
    for (Task &Waiting : Earlier->Waiting)
      Waiting.Rank = std::min(Waiting.Rank, Rank);
    if (Error Failure = promote(*Earlier, Rank, OnPath))
      return Failure;
  }
  OnPath[&Later] = false;
  return Error::success();
}

Error Scheduler::link() {
  llvm::StringMap<EntryRun *> ByName;
  llvm::StringMap<std::vector<EntryRun *>> SetUps, Users;
  for (EntryRun &Each : Entries) {
    ByName[Each.Source->Name] = &Each;
    for (const std::string &Fixture : Each.Source->FixturesSetup)
      SetUps[Fixture].push_back(&Each);
    for (const std::string &Fixture : Each.Source->FixturesRequired)
      Users[Fixture].push_back(&Each);
  }
  for (EntryRun &Each : Entries) {
    for (const std::string &Fixture : Each.Source->FixturesRequired)
      llvm::append_range(Each.SetUps, SetUps[Fixture]);
    Each.After = Each.SetUps;
    for (const std::string &Fixture : Each.Source->FixturesCleanup) {
      llvm::append_range(Each.After, SetUps[Fixture]);
      llvm::append_range(Each.After, Users[Fixture]);
    }
    // DEPENDS orders tests, and adds none.
    for (const std::string &Name : Each.Source->Depends)
      if (EntryRun *Earlier = ByName.lookup(Name))
        Each.After.push_back(Earlier);
    llvm::erase(Each.After, &Each);
    llvm::erase(Each.SetUps, &Each);
  }

  // Entries are in order of rank. A clean-up is in no hurry, and comes last.
  llvm::DenseMap<EntryRun *, bool> OnPath;
  for (bool CleanUps : {false, true})
    for (EntryRun &Each : Entries)
      if (Each.Source->FixturesCleanup.empty() != CleanUps)
        if (Error Failure = promote(
                Each, CleanUps ? SIZE_MAX : Each.Waiting.front().Rank, OnPath))
          return Failure;
  for (EntryRun &Each : Entries)
    Queue.emplace(Each.Waiting.front().Rank, &Each);
  return Error::success();
}

void Scheduler::edit(EntryRun &Owner,
                     function_ref<void(std::deque<Task> &)> Edit) {
  if (!Owner.Waiting.empty())
    Queue.erase({Owner.Waiting.front().Rank, &Owner});
  Edit(Owner.Waiting);
  if (!Owner.Waiting.empty())
    Queue.emplace(Owner.Waiting.front().Rank, &Owner);
}

void Scheduler::putFirst(EntryRun &Owner, Task Again) {
  edit(Owner, [&](std::deque<Task> &Waiting) {
    Waiting.push_front(std::move(Again));
  });
}

unsigned Scheduler::processorsOf(const EntryRun &Owner) const {
  return Owner.Source->RunSerial || Owner.Source->Manual
             ? Jobs
             : std::min(Owner.Source->Processors, Jobs);
}

bool Scheduler::mayStart(const EntryRun &Owner) const {
  unsigned Processors = processorsOf(Owner);
  for (const Assignment &Other : Running) {
    Processors += processorsOf(*Other.Owner);
    if (Other.Owner == &Owner && (Owner.Serial || Owner.Waiting.front().Alone ||
                                  Other.Tasks.front().Alone))
      return false;
    for (const std::string &Lock : Owner.Source->ResourceLocks)
      if (llvm::is_contained(Other.Owner->Source->ResourceLocks, Lock))
        return false;
  }
  return Processors <= Jobs &&
         llvm::all_of(Owner.After, [](EntryRun *E) { return E->Finished; });
}

/// Returns how many cases the next job of \p Owner may have. A framework runs a
/// batch in its own order. So the first cases run singly, and then batches grow
/// until starting a process no longer matters.
size_t Scheduler::batchSize(const EntryRun &Owner) const {
  constexpr size_t Singles = 3;
  if (!Batches || !Owner.canJoin() || !judgesBatches(*Owner.Source) ||
      Owner.CasesStarted < Singles)
    return 1;
  double Worthwhile = std::max(1.0, 20 * Owner.Overhead.value_or(0));
  double Size = 4.0 * Owner.CasesStarted;
  if (Owner.CaseSeconds > 0)
    Size = std::min(Size, Worthwhile * Owner.CasesTimed / Owner.CaseSeconds);
  // Leave work for the other jobs, unless it is too little to share.
  if (!Owner.Serial)
    Size = std::min(Size, std::max(32.0, double(Owner.Waiting.size()) / Jobs));
  return std::max(Size, 1.0);
}

Assignment *Scheduler::begin() {
  if (Running.size() == Jobs)
    return nullptr;
  auto Next = llvm::find_if(
      Queue, [&](const auto &Item) { return mayStart(*Item.second); });
  if (Next == Queue.end())
    return nullptr;

  EntryRun &Owner = *Next->second;
  Assignment Begun{&Owner};
  size_t Size = batchSize(Owner);
  edit(Owner, [&](std::deque<Task> &Waiting) {
    size_t Bytes = 0;
    do {
      Bytes += filterBytes(*Waiting.front().Test);
      Begun.Tasks.push_back(std::move(Waiting.front()));
      Waiting.pop_front();
    } while (Begun.Tasks.size() < Size && Bytes < MostFilterBytes &&
             Begun.Tasks.front().fitsInBatch() && !Waiting.empty() &&
             Waiting.front().fitsInBatch());
  });
  std::ranges::sort(Begun.Tasks, {}, &Task::Test);
  Owner.Started = true;
  Owner.CasesStarted += Begun.Tasks.size();
  for (Assignment &Other : Running)
    if (Other.Owner == &Owner)
      Other.Overlapped = Begun.Overlapped = true;
  return &Running.emplace_back(std::move(Begun));
}

void Scheduler::end(Assignment &Done) {
  Running.remove_if([&](const Assignment &Each) { return &Each == &Done; });
}

bool Scheduler::isRunning(const EntryRun &Owner,
                          const Assignment *Besides) const {
  return llvm::any_of(Running, [&](const Assignment &Each) {
    return Each.Owner == &Owner && &Each != Besides;
  });
}

} // namespace impact
