// Runs an entry or some of its cases, and works out a verdict for each.

#ifndef CLANG_IMPACT_LIB_RUNNER_WORKER_H
#define CLANG_IMPACT_LIB_RUNNER_WORKER_H

#include "Adapter.h"
#include "Launcher.h"
#include "clang-impact/Runner/Suite.h"

namespace impact {

struct Observation {
  Outcome Ended;
  Trace Did;
  Contacts Touched;
  std::shared_ptr<ProcessTree> Leftovers;
  /// The part of the time that the framework says the case took.
  double OwnSeconds = 0;
  /// The time that the framework gives for the case with the set-up of its
  /// suite, if that is known.
  std::optional<double> SuiteSeconds;
  /// Whether the output shows a failure, which the process may not have
  /// counted.
  bool SaidFailed = false;
};

/// Takes what a Worker finds out about cases.
class CaseListener {
public:
  virtual ~CaseListener() = default;

  virtual void found(StringRef Case, Observation Found) = 0;
  /// Reports that the program did not run what it was asked to.
  virtual void cannotSplit(const Twine &Why) = 0;
  /// Whether there is any point in going on.
  virtual bool wantsMore() = 0;
};

class Worker {
public:
  Worker(const RunOptions &Options, const Roots &Paths, CounterDecoder *Decoder)
      : Options(Options), Processes(Options, Paths, Decoder) {}

  /// Runs the entry's own command. \p IsCase says that it names one case.
  Expected<Observation> runEntry(const Entry &Test, bool IsCase,
                                 bool KeepLeftovers);

  /// Runs \p Names, which are in declared order, in as few processes as give
  /// each a verdict.
  Error runCases(const Entry &Test, const Adapter &Cases, const Words &Names,
                 CaseListener &Listener);

  /// Runs \p Names in one process, with a filter unless \p AsWritten. The time
  /// limit is for them all. A case that the process did not come to may get no
  /// verdict.
  Error runJointly(const Entry &Test, const Adapter &Cases, const Words &Names,
                   bool AsWritten, CaseListener &Listener);

  /// Runs all cases of the entry, and returns those of \p Names that pass.
  Expected<Words> passingTogether(const Entry &Test, const Adapter &Cases,
                                  const Words &Names);

private:
  const RunOptions &Options;
  Launcher Processes;
};

} // namespace impact

#endif
