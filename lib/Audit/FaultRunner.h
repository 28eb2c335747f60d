// Builds a fault and runs tests on it, to learn which of them really fail.

#ifndef CLANG_IMPACT_LIB_AUDIT_FAULTRUNNER_H
#define CLANG_IMPACT_LIB_AUDIT_FAULTRUNNER_H

#include "clang-impact/Audit/Audit.h"

namespace impact {

/// Runs the tests of an audited project. It works on whatever the files of its
/// project are when it is called.
class FaultRunner {
public:
  /// \p Base is the baseline of \p Project without a fault. Both must outlive
  /// the runner.
  FaultRunner(const AuditedProject &Project, const Baseline &Base);

  /// Times the start of the programs. Call it first, and without a fault.
  Error calibrate();
  /// Returns the tests that do not pass, now or in the recording. Call it
  /// without a fault.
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
  /// The recorded times, by the id of a test or the name of an entry.
  llvm::StringMap<double> Seconds;
  llvm::StringMap<StringRef> EntryOf;
  double SuiteSeconds = 0;
  /// The time that it takes to start every program.
  std::optional<double> StartSeconds;
};

} // namespace impact

#endif
