// From the trace of a test to the inputs that a baseline keeps.

#ifndef CLANG_IMPACT_LIB_RECORD_TESTINPUTS_H
#define CLANG_IMPACT_LIB_RECORD_TESTINPUTS_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Runner/Suite.h"
#include "llvm/Support/Chrono.h"

namespace impact {

/// They have no states yet. \p Environment is what its entry sets.
std::vector<FileState> inputsOf(const Roots &Where, const Trace &Did,
                                ArrayRef<std::string> Environment,
                                ArrayRef<Module> Linked);

/// Fills in how the inputs of the first \p Count tests are, now that all tests
/// have run, since that is how a later command will find them. The first of
/// them was \p Started at that time.
void observeInputs(const Checkout &Space, Baseline &Base, size_t Count,
                   llvm::sys::TimePoint<> Started);

} // namespace impact

#endif
