// The tests that there are now, in a folder that may be built only in part.

#ifndef CLANG_IMPACT_LIB_DRIVER_LISTING_H
#define CLANG_IMPACT_LIB_DRIVER_LISTING_H

#include "Versions.h"

namespace impact {

/// Fills in the tests and the files of Both.Now, and Both.Live. \p Built is the
/// closure of the targets that are up to date. Without it, every target whose
/// file is there counts as up to date.
Error listTests(const Workspace &Space, Listing Cases, Versions &Both,
                const TargetSet *Built = nullptr);

/// The targets that some tests of \p Both need. \p IsWatched is passed to
/// Needs::ofTest().
TargetSet targetsOf(ArrayRef<const PlannedTest *> Tests, const Workspace &Space,
                    const Versions &Both, bool IsWatched = false);

/// Gives Both.Now the states that files have at this moment.
void observeFiles(const Workspace &Space, Versions &Both);

} // namespace impact

#endif
