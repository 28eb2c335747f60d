// Runs tests for a job that may have built only a part.

#ifndef CLANG_IMPACT_LIB_DRIVER_TESTRUNNER_H
#define CLANG_IMPACT_LIB_DRIVER_TESTRUNNER_H

#include "Job.h"

namespace impact {

/// Runs tests as runTests() does, but builds what they turn out to lack. A test
/// that has changed may turn to a program or a file that it did not use when it
/// was recorded. If that has not been built, its result does not count: the
/// target is built, and the test runs again.
Expected<std::vector<TestResult>>
runWithin(Job &Work, const Workspace &Space, std::vector<std::string> Order,
          const RunOptions &How, function_ref<void(Suite &)> Arrange = nullptr);

} // namespace impact

#endif
