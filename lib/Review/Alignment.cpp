#include "Alignment.h"
#include "clang-impact/Diff/Change.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

const SourceToken &LexedFile::operator[](TokenId Id) const {
  static const SourceToken None;
  return Id < size() ? Tokens[Id] : None;
}

TokenId LexedFile::find(Position Where) const {
  return std::ranges::lower_bound(Tokens, Where, {}, &SourceToken::Begin) -
         Tokens.begin();
}

llvm::iota_range<TokenId> LexedFile::on(LineSpan Lines) const {
  TokenId First = find({Lines.First, 0});
  // A raw string may begin on an earlier line.
  if (const SourceToken &Before = (*this)[First - 1];
      First > 0 && Before.Begin.Line + Before.Text.count('\n') >= Lines.First)
    --First;
  return llvm::seq(First, std::max(First, find({Lines.Last + 1, 0})));
}

bool LexedFile::hasAny(TokenId First, TokenId End,
                       ArrayRef<StringRef> Words) const {
  for (TokenId Id = First; Id < std::min(End, size()); ++Id)
    if (llvm::is_contained(Words, Tokens[Id].Text))
      return true;
  return false;
}

namespace {

/// Some tokens as a text for a line diff, with a group of them on each line.
struct TokenGroups {
  /// Makes a group of each token from \p First up to \p End, or with \p ByLine
  /// of those that begin on one line.
  TokenGroups(const LexedFile &File, TokenId First, TokenId End, bool ByLine) {
    for (TokenId Id = First; Id < End;) {
      Starts.push_back(Id);
      Position Begin = File[Id].Begin;
      Hasher Group;
      do
        Group.add(File[Id].Text);
      while (++Id < End && ByLine && File[Id].Begin.Line == Begin.Line);
      // The diff goes by indentation where it has a choice of lines.
      Text.append(ByLine ? Begin.Column : 0, ' ');
      Text += llvm::utohexstr(Group.digest()) + "\n";
    }
    Starts.push_back(End);
  }

  std::string Text;
  /// The first token of each group, and then the end of the last group.
  std::vector<TokenId> Starts;
};

} // namespace

/// Calls \p Pair for the tokens that two ranges have in common. Whole lines are
/// matched first, and then the tokens of the lines that are left.
static void align(const LexedFile &A, const TokenGroups &OfA,
                  const LexedFile &B, const TokenGroups &OfB, bool ByLine,
                  function_ref<void(TokenId, TokenId)> Pair) {
  std::optional<std::vector<Edit>> Edits =
      llvm::expectedToOptional(compareTexts(OfA.Text, OfB.Text));
  // Tokens without a partner count as changed, which claims the least.
  if (!Edits)
    return;
  TokenId InA = OfA.Starts.front(), InB = OfB.Starts.front();
  for (const Edit &Groups : *Edits) {
    while (InA < OfA.Starts[Groups.Old.After])
      Pair(InA++, InB++);
    TokenId EndA = OfA.Starts[Groups.Old.last()],
            EndB = OfB.Starts[Groups.New.last()];
    if (ByLine && InA < EndA && InB < EndB)
      align(A, {A, InA, EndA, false}, B, {B, InB, EndB, false}, false, Pair);
    InA = EndA;
    InB = EndB;
  }
  while (InA < OfA.Starts.back())
    Pair(InA++, InB++);
}

Alignment::Alignment(const LexedFile &OfRecorded, const LexedFile &OfOther)
    : Files{&OfRecorded, &OfOther},
      Partners{std::vector(OfRecorded.size(), NoToken),
               std::vector(OfOther.size(), NoToken)} {
  align(OfRecorded, {OfRecorded, 0, OfRecorded.size(), true}, OfOther,
        {OfOther, 0, OfOther.size(), true}, /*ByLine=*/true,
        [&](TokenId A, TokenId B) {
          Partners[Recorded][A] = B;
          Partners[Other][B] = A;
        });
}

bool Alignment::isKept(Side Of, TokenId First, TokenId Last) const {
  TokenId Start = partner(Of, First);
  for (TokenId Id = First; Id <= Last; ++Id)
    if (Start == NoToken || partner(Of, Id) != Start + (Id - First))
      return false;
  return true;
}

} // namespace impact
