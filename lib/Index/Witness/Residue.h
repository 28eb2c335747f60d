// What a unit holds besides its symbols.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_RESIDUE_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_RESIDUE_H

#include "Ownership.h"

namespace impact {

/// Whether \p Token counts, and may act on more than one symbol.
bool isResidue(const StreamToken &Token, const Ownership &Owned);

/// Returns the tokens that are residue, and the files of the project that the
/// compiler read other than for tokens. \p Unit must have its inputs and files.
std::vector<LooseText> findResidue(const TokenStream &Stream,
                                   const Ownership &Owned,
                                   const UnitFacts &Unit);

} // namespace impact

#endif
