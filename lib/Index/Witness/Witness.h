// A second witness of what a unit says, beside the fingerprints.
//
// Each token of the project's files goes into the digest of the piece that
// holds it, or else into the residue of the unit, unless it is known to be
// harmless. An edit that the fingerprints overlook thus still shows.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_WITNESS_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_WITNESS_H

#include "../SymbolTable.h"
#include "TokenStream.h"

namespace impact {

/// Sets Piece::Tokens for the symbols of \p Table, which is complete, and
/// returns the residue. \p Unit must have its inputs and files.
std::vector<LooseText> witnessTokens(TokenStream &Stream, SymbolTable &Table,
                                     const UnitFacts &Unit);

} // namespace impact

#endif
