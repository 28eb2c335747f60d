// Decides what follows from each finding: a result, another try, or a new way
// to run the entry.

#ifndef CLANG_IMPACT_LIB_RUNNER_REFEREE_H
#define CLANG_IMPACT_LIB_RUNNER_REFEREE_H

#include "Agenda.h"
#include "Journal.h"
#include "Worker.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <unordered_map>

namespace impact {

/// Not thread-safe.
class Referee {
public:
  /// There is a \p Log if tests are recorded.
  Referee(Agenda &Plan, Journal *Log, const RunOptions &Options, Console &Out);

  /// Takes over the results of an interrupted recording.
  void resume(std::vector<JournalItem> Items);

  /// Why the tests of \p Owner cannot start; empty if they can.
  std::string obstacleTo(const Unit &Owner) const;
  Error found(const Job &In, Task Done, Observation Found);
  /// From now on the entry is one test.
  void keepWhole(Unit &Owner, const Twine &Why);
  /// Whether \p Running is still of use.
  bool wants(const Job &Running) const;

  /// For a unit that has nothing waiting or running: the cases that failed
  /// alone and should be tried with the rest. If there are none, the unit is
  /// finished or has tasks again.
  Words conclude(Unit &Owner);
  /// Takes those of them that passed with the rest.
  void doubt(Unit &Owner, const Words &Passing);

  /// Brings \p All up to date, and gives up the results.
  std::vector<TestResult> finish(Suite &All);

private:
  struct Dossier {
    /// Failures that wait for the run with the rest.
    std::vector<Task> Unconfirmed;
    bool TriedTogether = false, KeptWhole = false;
    /// This run has shown that the cases must not overlap.
    bool Collided = false;
    /// For a file or channel, the case that had to do with it; null if several.
    std::unordered_map<Digest, const TestInfo *> Claimants, Users;
    /// Cases that claimed something while others ran.
    std::vector<Task> Exposed;
    std::vector<std::shared_ptr<ProcessTree>> Leftovers;
  };

  bool collides(Unit &Owner, const TestInfo &Test, const Contacts &Touched);
  void makeSerial(Unit &Owner);
  bool triesAgain(const Job &In, Task &Done, const Outcome &Ended);
  void check(Unit &Owner, Task Failed);
  void checked(Unit &Owner, Task Done, bool FailedAgain);
  void announce(Unit &Owner, const TestInfo &Test);
  void stop();

  Agenda &Plan;
  Journal *Log;
  const RunOptions &Options;
  Console &Out;
  std::map<const Unit *, Dossier> Dossiers;
  llvm::DenseMap<const TestInfo *, TestResult> Results;
  llvm::DenseSet<const TestInfo *> Announced;
  size_t Total = 0;
  bool Stopped = false;
};

} // namespace impact

#endif
