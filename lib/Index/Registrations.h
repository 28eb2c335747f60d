// The code with which test frameworks register tests.

#ifndef CLANG_IMPACT_LIB_INDEX_REGISTRATIONS_H
#define CLANG_IMPACT_LIB_INDEX_REGISTRATIONS_H

#include "SymbolTable.h"

namespace impact {

/// Recognises the symbols that one use of a test framework's macro defines.
void findRegistrations(SymbolTable &Table);

} // namespace impact

#endif
