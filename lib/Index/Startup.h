// Where a unit's symbols start from: what it emits, and what runs on loading.

#ifndef CLANG_IMPACT_LIB_INDEX_STARTUP_H
#define CLANG_IMPACT_LIB_INDEX_STARTUP_H

#include "SymbolTable.h"

namespace impact {

/// Fills \p Table with all that the unit emits and all that this uses, each
/// with its role.
/// \p Instantiated are the definitions that came from templates.
void findSymbols(SymbolTable &Table,
                 ArrayRef<const clang::Decl *> Instantiated);

} // namespace impact

#endif
