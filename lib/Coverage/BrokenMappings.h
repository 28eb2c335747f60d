// Sets aside the coverage mappings that Clang has written wrongly.
//
// If a function's body includes a system header, Clang lists that file in the
// function's mapping and leaves out its regions. LLVM's reader cannot get past
// such a record, and so would refuse the whole binary.

#ifndef CLANG_IMPACT_LIB_COVERAGE_BROKENMAPPINGS_H
#define CLANG_IMPACT_LIB_COVERAGE_BROKENMAPPINGS_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// Overwrites each unreadable mapping in \p Section, which holds the records of
/// functions, with one that has no regions. Such a function has no coverage, so
/// a change to it reaches the tests of its users.
void blankBrokenMappings(llvm::MutableArrayRef<char> Section);

} // namespace impact

#endif
