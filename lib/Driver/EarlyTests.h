// The tests that can run while the rest is still being decided.

#ifndef CLANG_IMPACT_LIB_DRIVER_EARLYTESTS_H
#define CLANG_IMPACT_LIB_DRIVER_EARLYTESTS_H

#include "Job.h"
#include "clang-impact/Rank/Ranking.h"

namespace impact {

/// Returns the first selected tests of \p Ranked that stand alone and are not
/// \p Done, as far as they can be built and run in about \p Seconds.
PlannedTests chooseEarlyTests(Job &Work, const Workspace &Space,
                              const Selection &Planned, const Ranking &Ranked,
                              ArrayRef<std::string> Done, double Seconds);

} // namespace impact

#endif
