// Edits while a recording is under way. The coverage of one version with the
// index of another would mislead for good.

#ifndef CLANG_IMPACT_RECORD_FRESHNESS_H
#define CLANG_IMPACT_RECORD_FRESHNESS_H

#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Select/Selection.h"
#include "llvm/Support/Chrono.h"

namespace impact {

/// The build that the command itself has run, if it has.
struct OwnBuild {
  /// The epoch if there was none.
  llvm::sys::TimePoint<> Started;
  std::function<Error()> Repeat;
};

/// Before the tests run: the objects must be of the text that was indexed.
Error ensureObjectsAreFresh(const Checkout &Space, const Index &Units,
                            const OwnBuild &Build);

/// After they have run. The baseline has the text that the programs were built
/// from, so the next command takes a later edit for a change.
void warnOfEdits(const Checkout &Space, const Baseline &Base);

/// Warns if a selected test's program is older than the edit that selects it,
/// and so would pass for the wrong reason. This is no error, since the
/// artifacts of another job can have any time.
void warnIfStale(const Checkout &Space, const Selection &Planned);

} // namespace impact

#endif
