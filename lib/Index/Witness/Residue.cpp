#include "Residue.h"

using namespace clang;

namespace impact {

bool isResidue(const StreamToken &Token, const Ownership &Owned) {
  TokenOwner::Kind Owner = Owned.Owners[Token.Owner].What;
  if (Token.isPragma())
    return Token.What == StreamToken::Form::Pragma ||
           Owner != TokenOwner::Kind::Function;
  return Owner == TokenOwner::Kind::Scope && !Token.Omitted &&
         (Token.isAttribute() || !Token.Understood);
}

/// Adds the tokens that are residue to \p Residue. Each pragma is one text, as
/// is each run of other tokens.
static void addTokens(const TokenStream &Stream, const Ownership &Owned,
                      std::vector<LooseText> &Residue) {
  bool InRun = false;
  for (const StreamToken &Token : Stream.Tokens) {
    if (!isResidue(Token, Owned)) {
      InRun &= Token.Omitted;
      continue;
    }
    if (!InRun || Token.isPragma())
      Residue.push_back({Stream.View.fileOf(Token.Loc).str(),
                         Stream.View.SM.getExpansionLineNumber(Token.Loc)});
    Digest &Content = Residue.back().Content;
    Content = Hasher().add(Content).add(Token.Value).digest();
    InRun = !Token.isPragma();
  }
}

static void addInputs(const TokenStream &Stream, const UnitFacts &Unit,
                      std::vector<LooseText> &Residue) {
  FileCache &Files = Stream.View.Files;
  llvm::StringSet<> Lexed = Stream.Embedded;
  for (const Shared<FileFacts> &File : Unit.Files)
    Lexed.insert(File->Path);
  // A path with nothing at it has the content 0, and a folder has 1.
  for (const Shared<UnitInput> &Input : Unit.Inputs)
    if (Input->Content > 1 && !Roots::isOutside(Input->Path) &&
        !Lexed.contains(Files.identify(Files.Paths.absolute(Input->Path))))
      Residue.push_back({Input->Path, 0, Input->Content});
}

std::vector<LooseText> findResidue(const TokenStream &Stream,
                                   const Ownership &Owned,
                                   const UnitFacts &Unit) {
  std::vector<LooseText> Residue;
  addTokens(Stream, Owned, Residue);
  addInputs(Stream, Unit, Residue);
  return Residue;
}

} // namespace impact
