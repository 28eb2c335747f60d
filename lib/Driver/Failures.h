// The tests that failed when they last ran here. They only affect the order.

#ifndef CLANG_IMPACT_LIB_DRIVER_FAILURES_H
#define CLANG_IMPACT_LIB_DRIVER_FAILURES_H

#include "Workspace.h"

namespace impact {

/// Sorted ids; none if the list is missing or damaged.
std::vector<std::string> readFailures(const Workspace &Space);

void updateFailures(const Workspace &Space, ArrayRef<TestResult> Results);

} // namespace impact

#endif
