// Builds a fault and runs tests on it, to learn which of them really fail.

#ifndef CLANG_IMPACT_LIB_AUDIT_FAULTRUNNER_H
#define CLANG_IMPACT_LIB_AUDIT_FAULTRUNNER_H

#include "clang-impact/Audit/Audit.h"

namespace impact {

/// Works on whatever the files of its project are when it is called.
class FaultRunner {
public:
  /// \p Base is of \p Project without a fault. Both must outlive it.
  FaultRunner(const AuditedProject &Project, const Baseline &Base);

  /// To be called first, and without a fault: times the start of the programs.
  Error calibrate();
  /// Without a fault: the tests that do not pass, now or in the recording.
  Expected<std::vector<std::string>> findUnreliable();

  /// Runs every test but the \p Unreliable, unless one hangs.
  Expected<Truth> tryAll(ArrayRef<std::string> Unreliable);
  /// Runs some of the tests that are still unknown, at least one of \p Ids.
  Error trySome(ArrayRef<std::string> Ids, Truth &Known);

private:
  using Results = llvm::StringMap<Outcome>;

  Expected<Suite> listTests() const;
  double secondsOf(const TestInfo &Test) const;
  Expected<Results> run(Suite Tests, ArrayRef<std::string> Ids,
                        Truth &Known) const;
  Error tryTwice(const Suite &Tests, ArrayRef<std::string> Ids,
                 Truth &Known) const;

  const AuditedProject &Project;
  const Baseline &Base;
  /// By the id of a test, or the name of an entry.
  llvm::StringMap<double> Seconds;
  llvm::StringMap<StringRef> EntryOf;
  double SuiteSeconds = 0;
  /// What it takes to start every program.
  std::optional<double> StartSeconds;
};

} // namespace impact

#endif
