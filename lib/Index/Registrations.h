// The code with which test frameworks register tests.

#ifndef CLANG_IMPACT_LIB_INDEX_REGISTRATIONS_H
#define CLANG_IMPACT_LIB_INDEX_REGISTRATIONS_H

#include "SymbolTable.h"

namespace impact {

/// Recognises the initializers with which macros register tests, and notes
/// which tests those are. The functions that run only on their behalf at
/// start-up become Symbol::Uncounted.
void findRegistrations(SymbolTable &Table);

} // namespace impact

#endif
