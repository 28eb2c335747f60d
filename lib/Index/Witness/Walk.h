// One walk over the project's code as it is written, without instantiations.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_WALK_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_WALK_H

#include "Ownership.h"
#include "Spellings.h"

namespace impact {

/// Shows each node that has tokens in \p Stream to \p Owners and \p Spelled.
void walkWrittenCode(clang::ASTContext &Context, const TokenStream &Stream,
                     Ownership &Owners, Spellings &Spelled);

} // namespace impact

#endif
