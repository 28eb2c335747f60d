// Where the pieces of an edited function were in the recorded one.

#ifndef CLANG_IMPACT_LIB_REVIEW_PIECEMAP_H
#define CLANG_IMPACT_LIB_REVIEW_PIECEMAP_H

#include "Alignment.h"
#include <optional>

namespace impact {

/// What a piece of the edited function corresponds to.
struct PieceOrigin {
  /// The recorded piece that it was. If it IsNew, the recorded piece around it.
  uint32_t Piece = 0;
  bool IsNew = false;
  /// Whether its own code is that of the recorded piece.
  bool IsSame = false;
  /// Set if a new or changed branch decides whether the piece runs. It is the
  /// recorded piece in which the first such decision is made.
  std::optional<uint32_t> DecidedIn;
};

/// Returns an origin for each piece of \p Edited. Selection gives up below a
/// piece that changed; this goes on by the tokens that \p Texts pairs.
std::vector<PieceOrigin> mapPieces(const Symbol &Was, const Symbol &Edited,
                                   const Alignment &Texts);

/// Returns the innermost piece of \p Function that holds \p Where.
uint32_t pieceAt(const Symbol &Function, Position Where);

} // namespace impact

#endif
