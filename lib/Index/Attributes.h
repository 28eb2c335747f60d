// The digests of attributes, with the values of their arguments.

#ifndef CLANG_IMPACT_LIB_INDEX_ATTRIBUTES_H
#define CLANG_IMPACT_LIB_INDEX_ATTRIBUTES_H

#include "Keys.h"

namespace impact {

Digest digestAttribute(const clang::Attr *A, clang::ASTContext &Context,
                       Keys &Key);

/// Returns a digest of all the attributes of \p D that can alter the code.
Digest digestAttributes(const clang::Decl *D, Keys &Key);

} // namespace impact

#endif
