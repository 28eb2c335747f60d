// The tests that are for this machine, under --shard.

#ifndef CLANG_IMPACT_LIB_DRIVER_SHARDING_H
#define CLANG_IMPACT_LIB_DRIVER_SHARDING_H

#include "clang-impact/Rank/Ranking.h"
#include "clang-impact/Runner/Shards.h"
#include "clang-impact/Runner/Suite.h"

namespace impact {

/// Returns the shard of a recording, with the times of all tests. A shard keeps
/// the times that it was divided by, so the next one that is recorded over it
/// comes to the same division.
ShardInfo describeShard(ShardChoice Shard, const Suite &Tests,
                        const Baseline *Earlier);
std::vector<std::string> idsIn(const ShardInfo &Shard, const Suite &Tests);

/// Leaves only the shard's tests in the \p Order of a run, and says how many
/// they are. The division goes by \p Common, which every machine selects alike.
/// What only this one selects, for its own earlier failures, runs here as well.
void keepShard(ShardChoice Chosen, const Ranking &Ranks,
               const Selection &Common, bool All, ArrayRef<Entry> Entries,
               std::vector<std::string> &Order, raw_ostream &Out);

} // namespace impact

#endif
