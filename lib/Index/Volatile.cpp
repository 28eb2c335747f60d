#include "Volatile.h"
#include "Reporting.h"
#include "SourceView.h"
#include "Tokens.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace impact {

class VolatileTokens::Listener : public PPCallbacks {
public:
  explicit Listener(VolatileTokens &Owner) : Owner(Owner) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *Given) override {
    if (Macro.getMacroInfo()->isBuiltinMacro())
      Owner.noteBuiltin(Name.getIdentifierInfo()->getName(),
                        Name.getLocation());
    else if (Given)
      Owner.noteCall(*Macro.getMacroInfo(), *Given, Name.getLocation());
  }

private:
  VolatileTokens &Owner;
};

VolatileTokens::VolatileTokens(Preprocessor &PP, SourceView &View)
    : PP(PP), View(View) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this));
}

void VolatileTokens::noteBuiltin(StringRef Name, SourceLocation Loc) {
  bool IsClock =
      llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"}, Name);
  if (!IsClock && !llvm::is_contained({"__LINE__", "__COUNTER__", "__FILE__",
                                       "__FILE_NAME__", "__BASE_FILE__"},
                                      Name))
    return;
  Builtins[Loc] = IsClock || isInReportingHeader(Loc);
  if (Name == "__LINE__" && !Builtins[Loc])
    Lines.push_back(Loc);
}

/// Notes the arguments of a macro with # or ## before it is expanded, since
/// those operators keep no trace of their operands.
void VolatileTokens::noteCall(const MacroInfo &Macro, const MacroArgs &Given,
                              SourceLocation Loc) {
  if (Builtins.empty() || !Macro.getNumParams() ||
      llvm::none_of(Macro.tokens(), [](const Token &T) {
        return T.isOneOf(tok::hash, tok::hashhash);
      }))
    return;
  // The arguments lie in a row, each with a token that ends it.
  const Token *Last = Given.getUnexpArgument(Macro.getNumParams() - 1);
  ArrayRef<Token> Arguments(Given.getUnexpArgument(0),
                            Last + MacroArgs::getArgLength(Last));
  for (const Token &T : Arguments)
    if (T.isOneOf(tok::identifier, tok::numeric_constant) &&
        T.getLocation().isMacroID())
      if (std::string Text = PP.getSpelling(T);
          holdsValue(Text, T.getLocation()))
        Operands[Loc].push_back(std::move(Text));
  if (llvm::none_of(Arguments, [&](const Token &T) {
        return withoutExemptValues(T.getLocation()).has_value();
      }))
    return;
  Hasher Call;
  for (const Token &T : llvm::concat<const Token>(Macro.tokens(), Arguments)) {
    Call.add(T.getKind()).add(T.hasLeadingSpace());
    if (std::optional<Digest> Rest = withoutExemptValues(T.getLocation()))
      Call.add(*Rest);
    else if (T.isNot(tok::eof) && !T.isAnnotation())
      Call.add(View.Files.Paths.portableText(PP.getSpelling(T)));
  }
  Calls[Loc] = Call.digest();
}

bool VolatileTokens::isInReportingHeader(SourceLocation Loc) {
  FileID File = View.SM.getFileID(View.SM.getSpellingLoc(Loc));
  auto [Known, New] = ReportingHeaders.try_emplace(File);
  if (New)
    if (OptionalFileEntryRef Entry = View.SM.getFileEntryRefForID(File))
      Known->second =
          onlyReportsPositions(Entry->getName(), View.SM.getBufferData(File),
                               /*InProject=*/!View.fileOf(File).empty());
  return Known->second;
}

bool VolatileTokens::isInReportingMacro(SourceLocation Loc) {
  return Loc.isMacroID() && isInReportingHeader(Loc);
}

/// What the token at \p Loc replaced, before it was passed through any macro's
/// arguments. Invalid for a token that is written in a file.
static CharSourceRange originOf(SourceLocation Loc, const SourceManager &SM) {
  while (SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  return Loc.isMacroID() ? SM.getImmediateExpansionRange(Loc)
                         : CharSourceRange();
}

/// The name in the call of the macro whose # or ## made the token at \p Loc.
/// Invalid for any other token.
static SourceLocation makerOf(SourceLocation Loc, const SourceManager &SM) {
  // What # and ## make replaces a part of the macro's body.
  SourceLocation Replaced = originOf(Loc, SM).getBegin();
  return Replaced.isMacroID() &&
                 SM.isWrittenInScratchSpace(SM.getSpellingLoc(Loc))
             ? SM.getImmediateExpansionRange(Replaced).getBegin()
             : SourceLocation();
}

bool VolatileTokens::isValueOfMacro(SourceLocation Loc) const {
  return Builtins.contains(originOf(Loc, View.SM).getBegin());
}

std::optional<Digest>
VolatileTokens::withoutExemptValues(SourceLocation Loc) const {
  const SourceManager &SM = View.SM;
  CharSourceRange Origin = originOf(Loc, SM);
  if (auto Builtin = Builtins.find(Origin.getBegin());
      Builtin != Builtins.end())
    return Builtin->second ? std::optional(digestOf("exempt")) : std::nullopt;
  auto Call = Calls.find(makerOf(Loc, SM));
  if (Call == Calls.end())
    return std::nullopt;
  llvm::SmallString<32> Buffer;
  return Hasher()
      .add(Call->second)
      .add(PP.getSpelling(SM.getSpellingLoc(Origin.getEnd()), Buffer))
      .digest();
}

bool VolatileTokens::holdsValue(StringRef Text, SourceLocation Loc) const {
  if (isValueOfMacro(Loc))
    return true;
  auto Call = Operands.find(makerOf(Loc, View.SM));
  return Call != Operands.end() &&
         llvm::any_of(Call->second,
                      [&](StringRef Value) { return Text.contains(Value); });
}

std::optional<Digest> VolatileTokens::standIn(StringRef Name,
                                              SourceLocation Loc) {
  if (!Loc.isMacroID() || !holdsValue(Name, Loc))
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
