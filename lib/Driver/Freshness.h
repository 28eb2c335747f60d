// Edits while a recording is under way. The coverage of one version with the
// index of another would mislead for good.

#ifndef CLANG_IMPACT_LIB_DRIVER_FRESHNESS_H
#define CLANG_IMPACT_LIB_DRIVER_FRESHNESS_H

#include "Workspace.h"
#include "clang-impact/Baseline/Baseline.h"

namespace impact {

/// Before the tests run: the objects must be of the text that was indexed.
Error ensureObjectsAreFresh(const Workspace &Space, const Index &Units);

/// After they have run. The baseline has the text that the programs were built
/// from, so the next command takes a later edit for a change.
void warnOfEdits(const Workspace &Space, const Baseline &Base);

} // namespace impact

#endif
