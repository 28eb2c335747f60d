// What code takes for granted about the vtables of the project's classes.

#ifndef CLANG_IMPACT_LIB_INDEX_SLOTS_H
#define CLANG_IMPACT_LIB_INDEX_SLOTS_H

#include "SymbolTable.h"

namespace impact {

/// Adds the number of \p Method's slot to \p Facts, if it has one.
void noteSlot(SymbolTable &Table, const clang::CXXMethodDecl *Method,
              SlotFact::Kind What, uint32_t Piece, Symbol &Facts);

/// Adds to \p Facts how \p E may reach or make a vtable without naming a
/// virtual function.
void noteHiddenDispatch(SymbolTable &Table, const clang::Expr *E,
                        Symbol &Facts);

} // namespace impact

#endif
