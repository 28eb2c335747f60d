// Joins the shards of one recording.

#ifndef CLANG_IMPACT_BASELINE_MERGE_H
#define CLANG_IMPACT_BASELINE_MERGE_H

#include "clang-impact/Baseline/Baseline.h"

namespace impact {

/// Returns the whole baseline that \p Shards make up. They must be all the
/// shards of one division of one version, in order.
Baseline mergeShards(std::vector<Baseline> Shards);

} // namespace impact

#endif
