// Opens the baselines that release 0.1 wrote.

#ifndef CLANG_IMPACT_LIB_BASELINE_FORMAT1_H
#define CLANG_IMPACT_LIB_BASELINE_FORMAT1_H

#include "Database.h"
#include "clang-impact/Baseline/Baseline.h"

namespace impact {

/// Reads all of \p File into \p Base. The fields that format 1
/// does not have keep their defaults.
Error readFormat1(const Database &File, Baseline &Base);

} // namespace impact

#endif
