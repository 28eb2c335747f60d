// Divides tests among machines.

#ifndef CLANG_IMPACT_RUNNER_SHARDS_H
#define CLANG_IMPACT_RUNNER_SHARDS_H

#include "clang-impact/Runner/Entry.h"

namespace impact {

struct ShardChoice {
  /// The shard's number, counted from 1, and the number of shards.
  uint32_t Number = 1, Count = 1;
};

/// Reads the K/N of `--shard`.
Expected<ShardChoice> parseShard(StringRef Text);

struct SharedTest {
  const TestInfo *Test = nullptr;
  double Seconds = 0;
  /// Whether the test runs only after all others, and so is balanced after
  /// them.
  bool Later = false;
};

/// Returns the shard of each test, from 1 to \p Count. Entries that fixtures or
/// DEPENDS join stay together. The order of \p Tests makes no difference.
std::vector<uint32_t> assignShards(ArrayRef<SharedTest> Tests,
                                   ArrayRef<Entry> Entries, uint32_t Count);

} // namespace impact

#endif
