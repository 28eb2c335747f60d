// Moves tests that were not run again to a newer version of the project.

#ifndef CLANG_IMPACT_BASELINE_CARRYING_H
#define CLANG_IMPACT_BASELINE_CARRYING_H

#include "clang-impact/Baseline/Omissions.h"

namespace impact {

/// Gives \p Tests, which were recorded on \p Old, the blocks and modules that
/// they would have in \p New. Uses the units, modules and map of each.
///
/// Where the old coverage cannot say whether a test runs a function, the test
/// is credited with all of the function if it runs code that uses it. That is
/// so for a function that had no coverage, and for one that may be the
/// successor of a function that the test entered and that has gone.
///
/// Both versions may lack the modules that \p Unread names, if none of the
/// tests loads these.
void carryTests(const Baseline &Old, const Baseline &New,
                llvm::MutableArrayRef<RecordedTest> Tests,
                const Omissions &Unread = {});

} // namespace impact

#endif
