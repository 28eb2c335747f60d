// Makes the baseline of the work tree: some tests are recorded, and others are
// carried over from an earlier baseline.

#ifndef CLANG_IMPACT_RECORD_RECORDING_H
#define CLANG_IMPACT_RECORD_RECORDING_H

#include "clang-impact/Record/Freshness.h"
#include "clang-impact/Record/Outline.h"
#include "clang-impact/Runner/Suite.h"

namespace impact {

class Excerpt;

struct RecordingRequest {
  const Checkout &Space;
  const ProjectTargets &Targets;
  const Index &Units;
  Suite &Tests;
  /// The ids of the tests to record.
  std::vector<std::string> Order;
  /// The units of the baseline that is replaced, if there is one.
  const Index *Replaced = nullptr;
  /// If any test is to be kept: the earlier baseline, and what the work tree
  /// selects of it.
  const Baseline *Earlier = nullptr;
  const Selection *Since = nullptr;
  /// Tells whether to keep a test of the earlier baseline that is not recorded
  /// now.
  std::function<bool(const RecordedTest &)> Keeps;
  ShardInfo Shard;
  /// If only a part of the earlier baseline has been read, what reads the rest.
  Excerpt *Stored = nullptr;
};

/// Records the tests of \p Request, writes the baseline whether they pass or
/// not, and returns their results.
Expected<std::vector<TestResult>>
recordBaseline(const RecordingRequest &Request, const RunOptions &How);

} // namespace impact

#endif
