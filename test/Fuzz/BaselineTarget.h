// The readers of a baseline, behind the checksums that stop ordinary damage.

#ifndef CLANG_IMPACT_TEST_FUZZ_BASELINETARGET_H
#define CLANG_IMPACT_TEST_FUZZ_BASELINETARGET_H

#include "Targets.h"

namespace impact {

/// Its input takes the place of the plain bytes of a sample's rows.
FuzzTarget baselineTarget();

} // namespace impact

#endif
