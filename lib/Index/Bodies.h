// The facts that tell which edits a unit cannot notice: where the bodies of
// functions are, which of them it makes use of, and which lines must not move.

#ifndef CLANG_IMPACT_LIB_INDEX_BODIES_H
#define CLANG_IMPACT_LIB_INDEX_BODIES_H

#include "FilesRead.h"

namespace clang {
class ASTContext;
class Decl;
} // namespace clang

namespace impact {

/// Finds the bodies and the pinned lines of the project's files. \p Lines are
/// the expansions of __LINE__ that count. \p Evaluated is filled as in
/// UnitFacts, but may also have bodies that get a symbol.
BodyFacts findBodies(clang::ASTContext &Context, SourceView &View,
                     ArrayRef<clang::SourceLocation> Lines,
                     ArrayRef<const clang::Decl *> Instantiated,
                     std::vector<uint32_t> &Evaluated);

/// Removes from UnitFacts::Evaluated the bodies for which \p Unit has a symbol.
void dropBodiesWithSymbols(UnitFacts &Unit);

} // namespace impact

#endif
