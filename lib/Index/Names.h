// The names by which a library's declarations are recognised.

#ifndef CLANG_IMPACT_LIB_INDEX_NAMES_H
#define CLANG_IMPACT_LIB_INDEX_NAMES_H

#include "clang-impact/Support/LLVM.h"

namespace clang {
class Decl;
class FunctionDecl;
} // namespace clang

namespace impact {

/// The name of a function, or of the class whose constructor or destructor it
/// is.
StringRef plainName(const clang::FunctionDecl *Function);

/// Returns the name of the outermost namespace around \p D, or "" if there is
/// none.
StringRef outermostNamespace(const clang::Decl *D);

} // namespace impact

#endif
