// The closing lines of `run`.

#ifndef CLANG_IMPACT_LIB_DRIVER_RUNSUMMARY_H
#define CLANG_IMPACT_LIB_DRIVER_RUNSUMMARY_H

#include "Job.h"
#include "clang-impact/Report/Report.h"

namespace impact {

struct RunOutcome {
  /// The ids of all tests that were meant to run.
  std::vector<std::string> Order;
  std::vector<TestResult> Results;
  /// How long the tests took on the clock, and the processor time of their
  /// processes.
  double Seconds = 0, ProcessorSeconds = 0;
};

/// Writes how many tests ran, failed and were skipped. Returns the number of
/// failures.
size_t summarize(const RankingView &View, const Options &Given,
                 const RunOutcome &Ran, raw_ostream &Out);

/// Compares all that the command has done with a plain build and test run.
void writeSavings(const RankingView &View, const RunOutcome &Ran,
                  const std::optional<BuildCosts> &Build, raw_ostream &Out);

} // namespace impact

#endif
