// Makes the baseline of the work tree: some tests are recorded, and others are
// carried over from an earlier baseline.

#ifndef CLANG_IMPACT_LIB_DRIVER_RECORDING_H
#define CLANG_IMPACT_LIB_DRIVER_RECORDING_H

#include "Analysis.h"

namespace impact {

struct RecordingRequest {
  const Workspace &Space;
  const Index &Units;
  Suite &Tests;
  /// The ids of the tests to record.
  std::vector<std::string> Order;
  /// The earlier baseline against the work tree, if any test is to be kept.
  const Analysis *Earlier = nullptr;
  /// Whether to keep one of its tests that is not recorded now.
  std::function<bool(const RecordedTest &)> Keeps;
  ShardInfo Shard;
};

/// Records, and writes the baseline whether the tests pass or not.
Expected<std::vector<TestResult>>
recordBaseline(const RecordingRequest &Request, const RunOptions &How);

/// Says that a test failed or was flaky, with what it printed.
void reportResult(const TestResult &Result, raw_ostream &Out);

} // namespace impact

#endif
