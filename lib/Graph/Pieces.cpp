#include "Pieces.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

std::vector<PieceMatch> matchPieces(const Symbol &Old, const Symbol &New) {
  std::vector<std::vector<uint32_t>> Children(Old.Pieces.size());
  for (uint32_t I = Old.Pieces.size(); --I > 0;)
    Children[Old.Pieces[I].Parent].push_back(I);

  std::vector<PieceMatch> Matches(New.Pieces.size());
  for (auto [I, Part] : llvm::enumerate(New.Pieces)) {
    if (I > 0) {
      PieceMatch Above = Matches[Part.Parent];
      if (!Above.Same || Children[Above.Old].empty()) {
        Matches[I].Old = Above.Old;
        continue;
      }
      Matches[I].Old = Children[Above.Old].back();
      Children[Above.Old].pop_back();
    }
    Matches[I].Same =
        Old.Pieces[Matches[I].Old].Fingerprint == Part.Fingerprint;
  }
  return Matches;
}

bool haveSameCode(const Symbol &A, const Symbol &B) {
  return std::ranges::equal(A.Pieces, B.Pieces, [&](auto &X, auto &Y) {
    return X.Fingerprint == Y.Fingerprint && X.Tokens == Y.Tokens &&
           (A.Kind != SymbolKind::VTable || X.Uses == Y.Uses);
  });
}

std::vector<uint32_t> changedPieces(const Symbol &Old, const Symbol &New) {
  std::vector<uint32_t> Changed;
  if (Old.Kind != SymbolKind::VTable) {
    for (PieceMatch Match : matchPieces(Old, New))
      if (!Match.Same)
        Changed.push_back(Match.Old);
    sortUnique(Changed);
    return Changed;
  }
  // A slot that came or went has callers that changed with it.
  for (auto [I, Was] : llvm::enumerate(Old.Pieces))
    for (const Piece &Is : New.Pieces)
      if (Was.Fingerprint == Is.Fingerprint && Was.Uses != Is.Uses)
        Changed.push_back(I);
  return Changed;
}

std::vector<uint32_t> piecesWithOtherTokens(const Symbol &Old,
                                            const Symbol &New) {
  std::vector<uint32_t> Changed;
  for (auto [Match, Part] : llvm::zip_equal(matchPieces(Old, New), New.Pieces))
    if (Match.Same && Old.Pieces[Match.Old].Tokens != Part.Tokens)
      Changed.push_back(Match.Old);
  return Changed;
}

} // namespace impact
