// Decides what follows from each finding: a result, another try, or a new way
// to run the entry.

#ifndef CLANG_IMPACT_LIB_RUNNER_RETRYPOLICY_H
#define CLANG_IMPACT_LIB_RUNNER_RETRYPOLICY_H

#include "Journal.h"
#include "Scheduler.h"
#include "Worker.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <unordered_map>

namespace impact {

/// Keeps the results of a run, and decides what is tried again. It is not
/// thread-safe.
class RetryPolicy {
public:
  /// \p Log is the journal if tests are recorded, and else null.
  RetryPolicy(Scheduler &Plan, Journal *Log, const RunOptions &Options,
              Console &Out);

  /// Gives the blocks of \p Result to RunOptions::Shelve, if there is one.
  void shelve(TestResult &Result) const;
  /// Takes over the results of an interrupted recording.
  void resume(std::vector<JournalItem> Items);

  /// Why the tests of \p Owner cannot start; empty if they can.
  std::string obstacleTo(const EntryRun &Owner) const;
  Error found(const Assignment &In, Task Done, Observation Found);
  /// Takes all that came of the joint run \p Done, by the names of the cases.
  void foundJointly(EntryRun &Owner, Task Done, llvm::StringMap<Outcome> Found);
  /// Whether a failure in the joint run \p Running ends all testing.
  bool stopsAtFailure(const Task &Running) const;
  /// Makes \p Owner one test from now on, and tells the user \p Why.
  void keepWhole(EntryRun &Owner, const Twine &Why);
  /// Whether \p Running is still of use.
  bool wants(const Assignment &Running) const;

  /// Concludes an entry that has nothing waiting or running. Returns the cases
  /// that failed alone and should be tried with the rest. If there are none,
  /// the entry is finished or has tasks again.
  Words conclude(EntryRun &Owner);
  /// Has those cases of conclude() that are \p Passing with the rest tried
  /// alone once more.
  void doubt(EntryRun &Owner, const Words &Passing);

  /// Brings \p All up to date, and hands over the results.
  std::vector<TestResult> finish(Suite &All);

private:
  struct EntryHistory {
    /// Failures that wait for the run with the rest.
    std::vector<Task> Unconfirmed;
    bool TriedTogether = false, KeptWhole = false;
    /// Whether this run has shown that the cases must not overlap.
    bool Collided = false;
    /// For a file or channel, the case that had to do with it; null if several.
    std::unordered_map<Digest, const TestInfo *> Claimants, Users;
    /// Cases that claimed something while others ran.
    std::vector<Task> Exposed;
    std::vector<std::shared_ptr<ProcessTree>> Leftovers;
    /// How cases failed in a joint run that is tried again.
    std::map<const TestInfo *, Outcome> FailedJointly;
    /// Whether a case that was recorded as passing has failed in a joint run.
    bool Interferes = false;
    /// Cases that have passed, of which OnResult has yet to hear.
    std::vector<const TestInfo *> Provisional;
  };

  bool collides(EntryRun &Owner, const TestInfo &Test, const Contacts &Touched);
  void makeSerial(EntryRun &Owner);
  bool triesAgain(const Assignment &In, Task &Done, const Outcome &Ended);
  void check(EntryRun &Owner, Task Failed);
  void checked(EntryRun &Owner, Task Done, bool FailedAgain);
  bool hasFailed(const TestInfo &Test) const;
  void settle(EntryRun &Owner, const TestInfo &Test, Outcome Ended);
  bool checksAsWritten(EntryRun &Owner);
  void releaseResults(const EntryRun &Owner);
  void announce(EntryRun &Owner, const TestInfo &Test);
  void report(const TestInfo &Test);
  void stop();

  Scheduler &Plan;
  Journal *Log;
  const RunOptions &Options;
  Console &Out;
  std::map<const EntryRun *, EntryHistory> Histories;
  llvm::DenseMap<const TestInfo *, TestResult> Results;
  llvm::DenseSet<const TestInfo *> Announced, Reported;
  size_t Total = 0;
  /// The time of all recorded cases, and of those that checksAsWritten() runs
  /// again.
  double RecordedSeconds = 0, CheckedSeconds = 0;
  bool Stopped = false;
};

} // namespace impact

#endif
