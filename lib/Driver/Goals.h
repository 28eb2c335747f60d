// What to ask of the build tool for a selection, as `select` and the page name
// it.

#ifndef CLANG_IMPACT_LIB_DRIVER_GOALS_H
#define CLANG_IMPACT_LIB_DRIVER_GOALS_H

#include "Versions.h"
#include "clang-impact/Report/Report.h"

namespace impact {

/// Returns the targets that the tests listed in \p View need.
TargetSet targetsFor(const RankingView &View, const Workspace &Space,
                     const Versions &Both);

/// Returns the targets that the tests listed in \p View need, and what `run`
/// builds besides to see that the rest still compiles and links.
RankingView::Goals goalsFor(const RankingView &View, const Workspace &Space,
                            const Versions &Both);

} // namespace impact

#endif
