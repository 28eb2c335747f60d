#include "Volatile.h"
#include "Tokens.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace impact {

static bool isVolatileMacro(StringRef Name) {
  return llvm::is_contained({"__LINE__", "__COUNTER__", "__FILE__",
                             "__FILE_NAME__", "__BASE_FILE__", "__DATE__",
                             "__TIME__", "__TIMESTAMP__"},
                            Name);
}

class VolatileTokens::Listener : public PPCallbacks {
public:
  explicit Listener(VolatileTokens &Owner) : Owner(Owner) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!Macro.getMacroInfo()->isBuiltinMacro() ||
        !isVolatileMacro(Name.getIdentifierInfo()->getName()))
      return;
    const SourceManager &SM = Owner.PP.getSourceManager();
    Owner.Expansions.insert(SM.getExpansionLoc(Name.getLocation()));
  }

private:
  VolatileTokens &Owner;
};

VolatileTokens::VolatileTokens(Preprocessor &PP) : PP(PP) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this));
}

bool VolatileTokens::isInVolatileCall(SourceLocation Loc) const {
  CharSourceRange Call = PP.getSourceManager().getExpansionRange(Loc);
  auto First = Expansions.lower_bound(Call.getBegin());
  return First != Expansions.end() && *First <= Call.getEnd();
}

bool VolatileTokens::isVolatile(SourceLocation Loc) const {
  if (!Loc.isMacroID())
    return false;
  const SourceManager &SM = PP.getSourceManager();
  if (!SM.isWrittenInScratchSpace(SM.getSpellingLoc(Loc)))
    return false;
  auto Spelling = [&](SourceLocation Token) {
    Token = SM.getSpellingLoc(Token);
    return StringRef(SM.getCharacterData(Token),
                     Lexer::MeasureTokenLength(Token, SM, PP.getLangOpts()));
  };
  // A token that the preprocessor made has the macro that made it as its
  // expansion, once the arguments that it was passed through are undone.
  SourceLocation Made = Loc;
  while (SM.isMacroArgExpansion(Made))
    Made = SM.getImmediateSpellingLoc(Made);
  if (Made.isMacroID() &&
      isVolatileMacro(Spelling(SM.getImmediateExpansionRange(Made).getBegin())))
    return true;

  // The # operator keeps no trace of its operand, so go by the value: it is the
  // number of the line, and is not written in the call.
  unsigned Number = 0;
  StringRef Digits = Spelling(Loc).trim('"');
  if (!Spelling(Loc).starts_with("\"") || Digits.getAsInteger(10, Number) ||
      !isInVolatileCall(Loc) || macroCall(Loc).contains(Digits))
    return false;
  CharSourceRange Call = SM.getExpansionRange(Loc);
  return SM.getPresumedLineNumber(Call.getBegin()) <= Number &&
         Number <= SM.getPresumedLineNumber(Call.getEnd());
}

std::optional<Digest> VolatileTokens::standIn(StringRef Name,
                                              SourceLocation Loc) {
  if (!Loc.isMacroID() || llvm::none_of(Name, llvm::isDigit))
    return std::nullopt;
  const SourceManager &SM = PP.getSourceManager();
  if (!SM.isWrittenInScratchSpace(SM.getSpellingLoc(Loc)) ||
      !isInVolatileCall(Loc))
    return std::nullopt;
  std::string Letters = Name.str();
  llvm::erase_if(Letters, llvm::isDigit);
  return Hasher().add(Letters).add(scanTokens(macroCall(Loc)).Tokens).digest();
}

StringRef VolatileTokens::macroCall(SourceLocation Loc) const {
  const SourceManager &SM = PP.getSourceManager();
  return Lexer::getSourceText(SM.getExpansionRange(Loc), SM, PP.getLangOpts());
}

} // namespace impact
