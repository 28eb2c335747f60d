// From the trace of a test to the inputs that a baseline keeps.

#ifndef CLANG_IMPACT_LIB_RECORD_TESTINPUTS_H
#define CLANG_IMPACT_LIB_RECORD_TESTINPUTS_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Runner/Suite.h"
#include "llvm/Support/Chrono.h"

namespace impact {

/// Returns the inputs that the trace \p Did shows and those that the test's
/// entry \p Owner requires, without their states.
std::vector<FileState> inputsOf(const Roots &Where, const Trace &Did,
                                const Entry &Owner, ArrayRef<Module> Linked);

/// Fills in the states that the inputs of the first \p Count tests have now
/// that all tests have run, since that is how a later command will find them.
/// \p Started is when the first test began.
void observeInputs(const Checkout &Space, Baseline &Base, size_t Count,
                   llvm::sys::TimePoint<> Started);

} // namespace impact

#endif
