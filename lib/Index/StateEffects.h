// What the project's code does to state that outlives a test case.

#ifndef CLANG_IMPACT_LIB_INDEX_STATEEFFECTS_H
#define CLANG_IMPACT_LIB_INDEX_STATEEFFECTS_H

namespace impact {

class SymbolTable;

/// Fills in Symbol::State for the project's entries of a complete table.
void findStateEffects(SymbolTable &Table);

} // namespace impact

#endif
