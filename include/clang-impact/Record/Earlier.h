// The baseline that a new one replaces.

#ifndef CLANG_IMPACT_RECORD_EARLIER_H
#define CLANG_IMPACT_RECORD_EARLIER_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Record/Checkout.h"

namespace impact {

/// Reads the baseline that is about to be replaced, if there is one. Its texts,
/// modules and coverage are read only if the new one \p Keeps one of its tests.
Expected<std::optional<Baseline>>
readEarlierBaseline(const Checkout &Space,
                    function_ref<bool(const RecordedTest &)> Keeps);

/// Fails if the baseline that is about to be replaced has a manual test which
/// is not among \p Tests.
Error checkKeepsManualTests(const Checkout &Space,
                            ArrayRef<RecordedTest> Tests);

} // namespace impact

#endif
