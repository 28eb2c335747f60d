#include "PieceMap.h"
#include <map>

namespace impact {
namespace {

enum class Entry : uint8_t {
  /// It runs when the statement before it ends.
  Sequel,
  /// A condition or an exception decides whether it runs.
  Branch,
  /// A label of a switch leads to it.
  Case,
};

/// Tells how control comes to the piece that begins with the token \p First.
Entry entryAt(const LexedFile &File, TokenId First) {
  if (File.hasAny(First, First + 1, {"case", "default"}))
    return Entry::Case;
  TokenId Before = First - 1;
  while (File[Before].InDirective)
    --Before;
  return File.hasAny(Before, Before + 1, {";", "{", "}", ":", "do", "try"})
             ? Entry::Sequel
             : Entry::Branch;
}

class PieceMapper {
public:
  PieceMapper(const Symbol &Was, const Symbol &Edited, const Alignment &Texts)
      : Was(Was), Edited(Edited), Texts(Texts), Old(Texts.file(Recorded)),
        New(Texts.file(Other)), Children(Was.Pieces.size()),
        Seen(Edited.Pieces.size()), WasRedirected(Edited.Pieces.size()) {
    for (uint32_t I = 1; I < Was.Pieces.size(); ++I) {
      Children[Was.Pieces[I].Parent].push_back(I);
      Unclaimed.emplace(Old.find(Was.Pieces[I].Begin), I);
    }
  }

  std::vector<PieceOrigin> run() {
    for (auto [I, Part] : llvm::enumerate(Edited.Pieces)) {
      PieceOrigin Origin = I == 0 ? PieceOrigin() : originOf(Part);
      const Piece &Before = Was.Pieces[Origin.Piece];
      Origin.IsSame = !Origin.IsNew && Before.Fingerprint == Part.Fingerprint &&
                      Before.Tokens == Part.Tokens;
      Origins.push_back(Origin);
    }
    return std::move(Origins);
  }

private:
  PieceOrigin originOf(const Piece &Part) {
    const PieceOrigin &Above = Origins[Part.Parent];
    // A piece's fingerprint covers where its children are.
    if (uint32_t Rank = Seen[Part.Parent]++;
        Above.IsSame && Rank < Children[Above.Piece].size())
      return {.Piece = Children[Above.Piece][Rank],
              .DecidedIn = Above.DecidedIn};

    TokenId First = New.find(Part.Begin);
    Entry How = entryAt(New, First);
    std::optional<uint32_t> Found = claim(First, How);
    bool IsRedirected;
    if (How == Entry::Sequel)
      IsRedirected = mayLeaveBefore(Part, First, /*OnlyNew=*/Found.has_value());
    else if (New[First - 1].Text == "else")
      IsRedirected = !Found || WasRedirected[Part.Parent];
    else
      IsRedirected = !Found || hasOtherCondition(First, How);
    WasRedirected[Part.Parent] = IsRedirected;

    PieceOrigin Origin{.Piece = Found.value_or(Above.Piece),
                       .IsNew = !Found,
                       .DecidedIn = Above.DecidedIn};
    if (IsRedirected && !Origin.DecidedIn)
      Origin.DecidedIn = Above.Piece;
    return Origin;
  }

  /// Takes the recorded piece that begins after the same token as the piece at
  /// \p First does, or with the same token.
  std::optional<uint32_t> claim(TokenId First, Entry How) {
    TokenId Before = Texts.partner(Other, First - 1);
    for (TokenId Start :
         {Before == NoToken || How == Entry::Case ? NoToken : Before + 1,
          Texts.partner(Other, First)})
      if (auto [Match, End] = Unclaimed.equal_range(Start);
          Match != End && entryAt(Old, Start) == How)
        return Unclaimed.extract(Match).mapped();
    return std::nullopt;
  }

  /// Whether a statement of the parent of \p Part can jump past it. With \p
  /// OnlyNew, a jump that the recorded text has too does not count.
  bool mayLeaveBefore(const Piece &Part, TokenId First, bool OnlyNew) const {
    for (TokenId Id = New.find(Edited.Pieces[Part.Parent].Begin); Id < First;
         ++Id)
      if (New.hasAny(
              Id, Id + 1,
              {"return", "co_return", "throw", "break", "continue", "goto"}) &&
          (!OnlyNew || Texts.partner(Other, Id) == NoToken))
        return true;
    return false;
  }

  /// Whether the label at \p First, or the parentheses before it, were edited.
  bool hasOtherCondition(TokenId First, Entry How) const {
    TokenId Last = First - 1;
    if (How == Entry::Case) {
      while (Last + 1 < New.size() && New[++Last].Text != ":")
        ;
      return !Texts.isKept(Other, First, Last);
    }
    TokenId Open = Last;
    for (int Depth = 0; Open < New.size(); --Open)
      if ((Depth += (New[Open].Text == ")") - (New[Open].Text == "(")) <= 0)
        break;
    // The token before the parentheses is the keyword.
    return !Texts.isKept(Other, Open - 1, Last);
  }

  const Symbol &Was, &Edited;
  const Alignment &Texts;
  const LexedFile &Old, &New;
  /// The children of each recorded piece.
  std::vector<std::vector<uint32_t>> Children;
  /// The recorded pieces that are nobody's origin yet, by their first token.
  std::multimap<TokenId, uint32_t> Unclaimed;
  /// For each edited piece: how many of its children have been mapped, and
  /// whether the last of them has a new or changed condition.
  std::vector<uint32_t> Seen;
  std::vector<bool> WasRedirected;
  std::vector<PieceOrigin> Origins;
};

} // namespace

std::vector<PieceOrigin> mapPieces(const Symbol &Was, const Symbol &Edited,
                                   const Alignment &Texts) {
  return PieceMapper(Was, Edited, Texts).run();
}

uint32_t pieceAt(const Symbol &Function, Position Where) {
  uint32_t Inner = 0;
  for (auto [I, Part] : llvm::enumerate(Function.Pieces))
    if (Part.Begin <= Where && Where <= Part.End)
      Inner = I;
  return Inner;
}

} // namespace impact
