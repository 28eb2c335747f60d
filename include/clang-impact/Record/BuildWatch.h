// What a baseline keeps of the steps of the build.

#ifndef CLANG_IMPACT_RECORD_BUILDWATCH_H
#define CLANG_IMPACT_RECORD_BUILDWATCH_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Record/Checkout.h"

namespace impact {

/// Notes in \p Base how the build makes the files that its units, link and
/// tests use. \p Trace is from before the tests ran.
void watchBuild(const Checkout &Space, BuildTrace Trace, Baseline &Base);

} // namespace impact

#endif
