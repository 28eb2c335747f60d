// Which tests are left to run, and which of them may start now.

#ifndef CLANG_IMPACT_LIB_RUNNER_SCHEDULER_H
#define CLANG_IMPACT_LIB_RUNNER_SCHEDULER_H

#include "Adapter.h"
#include "clang-impact/Runner/Suite.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <list>
#include <set>

namespace impact {

/// The most bytes of names in a filter. A filter is one argument, and escapes
/// may double its size.
constexpr size_t MostFilterBytes = 48 << 10;
inline size_t filterBytes(const TestInfo &Case) { return Case.Name.size() + 2; }

/// Cases of one entry that must share a process. The lists are in declared
/// order.
struct JointRun {
  std::vector<const TestInfo *> Cases;
  /// The cases that are asked for and have no task of their own.
  std::vector<const TestInfo *> Owed;
  /// Whether these are all of the entry's cases, and its command gets no
  /// filter.
  bool AsWritten = false;
};

/// A test that has yet to get its verdict, or a joint run and its first case.
struct Task {
  const TestInfo *Test = nullptr;
  /// Lower ranks run first.
  size_t Rank = 0;
  /// Whether no other case of the entry may run beside this one.
  bool Alone = false;
  unsigned Retried = 0;
  /// How the test failed before, and whether other cases that ran beside it may
  /// be to blame.
  std::optional<Outcome> Failure;
  bool Crowded = false;
  /// How often the test has been run only to show whether it always fails
  /// alone. Its failure stands meanwhile.
  unsigned Checks = 0;
  bool PassedWithRest = false;
  JointRun Joint;

  bool isJoint() const { return !Joint.Cases.empty(); }
  bool fitsInBatch() const { return !Failure && !isJoint(); }
};

/// An entry that takes part in the run.
struct EntryRun {
  /// Whether the entry is split into cases that can run in one process.
  bool canJoin() const { return Cases && Cases->RunsSeveral; }

  const Entry *Source = nullptr;
  /// The entry as one test.
  TestInfo Whole;
  /// The adapter that runs the entry's cases, or null if the entry's own
  /// command is run.
  const Adapter *Cases = nullptr;
  /// All of the entry's tests, in declared order.
  std::vector<const TestInfo *> Tests;
  /// Whether the entry has a joint run, in which a case that has passed may
  /// still fail.
  bool HasJointRun = false;
  /// Whether the entry has several cases and each of them takes part.
  bool AllCases = false;
  bool Serial = false;
  /// The entries that must finish first, and those of them that must pass.
  std::vector<EntryRun *> After, SetUps;
  bool Awaited = false;

  std::deque<Task> Waiting;
  bool Started = false, Finished = false, Failed = false;
  /// How many cases have started, how many were timed, and what those took. The
  /// size of the next batch is made from these.
  size_t CasesStarted = 0, CasesTimed = 0;
  double CaseSeconds = 0;
  /// The least that a process has taken beyond the time of its one case.
  std::optional<double> Overhead;
  /// The least that set-up has taken, which is that of all suites.
  std::optional<double> CommonSetUp;
};

struct Assignment {
  EntryRun *Owner = nullptr;
  /// The tasks of one job, in declared order.
  std::vector<Task> Tasks;
  /// Whether another job of the entry has run beside this one.
  bool Overlapped = false;
};

/// Hands out the jobs that may start, in order of rank. It is not thread-safe.
class Scheduler {
public:
  /// Plans the tests \p Order and their fixtures. \p Batches allows cases to
  /// run only in a process with others.
  static Expected<std::unique_ptr<Scheduler>>
  plan(const Suite &All, ArrayRef<std::string> Order, const Roots &Paths,
       const RunOptions &Options, bool Batches);

  std::deque<EntryRun> &entries() { return Entries; }
  /// Replaces what \p Owner has waiting with the result of \p Edit.
  void edit(EntryRun &Owner, function_ref<void(std::deque<Task> &)> Edit);
  void putFirst(EntryRun &Owner, Task Again);

  /// Starts and returns the job of the lowest rank that may start now, or
  /// returns null.
  Assignment *begin();
  void end(Assignment &Done);
  bool isRunning(const EntryRun &Owner,
                 const Assignment *Besides = nullptr) const;
  bool isOver() const { return Queue.empty() && Running.empty(); }

private:
  Scheduler(unsigned Jobs, bool Batches) : Jobs(Jobs), Batches(Batches) {}

  class Planner;

  Error link();
  bool mayStart(const EntryRun &Owner) const;
  size_t batchSize(const EntryRun &Owner) const;
  unsigned processorsOf(const EntryRun &Owner) const;

  unsigned Jobs;
  bool Batches;
  std::deque<EntryRun> Entries;
  /// The entries that have tasks waiting, by the rank of the first.
  std::set<std::pair<size_t, EntryRun *>> Queue;
  std::list<Assignment> Running;
};

} // namespace impact

#endif
