// Compares two versions of one symbol.

#ifndef CLANG_IMPACT_LIB_GRAPH_PIECES_H
#define CLANG_IMPACT_LIB_GRAPH_PIECES_H

#include "clang-impact/Graph/Difference.h"

namespace impact {

/// Whether neither the fingerprints nor the tokens tell \p A from \p B.
bool haveSameCode(const Symbol &A, const Symbol &B);

/// The pieces of \p Old that are not the same in \p New.
std::vector<uint32_t> changedPieces(const Symbol &Old, const Symbol &New);

/// The pieces of \p Old that keep their fingerprints in \p New, but not their
/// tokens.
std::vector<uint32_t> piecesWithOtherTokens(const Symbol &Old,
                                            const Symbol &New);

} // namespace impact

#endif
