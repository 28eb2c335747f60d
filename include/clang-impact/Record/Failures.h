// The tests that failed when they last ran here. They run until they pass.

#ifndef CLANG_IMPACT_RECORD_FAILURES_H
#define CLANG_IMPACT_RECORD_FAILURES_H

#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Runner/Suite.h"

namespace impact {

/// Returns the sorted ids of the tests that failed when they last ran, or
/// nothing if the list is there and cannot be read.
std::optional<std::vector<std::string>> readFailures(const Roots &Paths);

/// Adds the tests that failed to the list, and takes off those that passed.
void updateFailures(const Checkout &Space, ArrayRef<TestResult> Results);

} // namespace impact

#endif
