// The names by which the linker knows what a unit defines and needs.

#ifndef CLANG_IMPACT_LIB_INDEX_EXTERNALNAMES_H
#define CLANG_IMPACT_LIB_INDEX_EXTERNALNAMES_H

#include "SymbolTable.h"

namespace impact {

/// Sets the Symbol::ExternalNames of each entry of a complete table.
void nameDefinitions(SymbolTable &Table);

/// Returns the UnitFacts::UndefinedNames of a complete table. They include what
/// only dead code refers to, which the compiler may leave out.
std::vector<Digest> findUndefinedNames(const SymbolTable &Table);

/// Whether another unit defines the vtable and type information of \p Class.
bool isVTableElsewhere(const clang::CXXRecordDecl *Class);

} // namespace impact

#endif
