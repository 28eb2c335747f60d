// Programs that are older than their sources. One would pass for the wrong
// reason, and its coverage with the index of another version would mislead for
// good.

#ifndef CLANG_IMPACT_RECORD_FRESHNESS_H
#define CLANG_IMPACT_RECORD_FRESHNESS_H

#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

// These two go by the times of files, and are for a build whose steps are not
// known to be fresh by content.

/// Fails if an object is older than the text that was indexed. \p Earlier shows
/// which files have changed, and may be null.
Error checkObjects(const Checkout &Space, const Index &Units,
                   const Index *Earlier);

/// Fails if something is out of date that a test would use.
Error checkPrograms(const Checkout &Space, const SelectionInput &In,
                    const Selection &Planned, bool RunsAll);

/// Warns of files that were edited during the recording of \p Base. The
/// baseline has the text that the programs were built from, so the next command
/// takes a later edit for a change.
void warnOfEdits(const Checkout &Space, const Baseline &Base);

} // namespace impact

#endif
