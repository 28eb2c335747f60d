// The lists of what the witness of tokens may leave out. All else counts.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_HARMLESS_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_HARMLESS_H

#include "clang-impact/Support/LLVM.h"
#include "clang/Basic/TokenKinds.h"

namespace clang {
class Decl;
} // namespace clang

namespace impact {

/// Whether a token only separates, constrains what compiles, or says what the
/// interface of a declaration shows as well.
bool isHarmlessToken(clang::tok::TokenKind Kind);

/// Whether an attribute only gives or silences diagnostics. \p Name has no
/// scope.
bool isHarmlessAttribute(StringRef Name);

/// Whether a pragma acts only on diagnostics, or on the tokens that follow.
/// \p Words are its tokens, with a space after each.
bool isHarmlessPragma(StringRef Words);
/// Whether a pragma in a function has no effect beyond that function.
bool isLocalPragma(StringRef Words);

/// Whether \p D has an effect only through the code that uses it.
bool actsOnlyThroughUsers(const clang::Decl *D);

} // namespace impact

#endif
