#include "TokenStream.h"
#include "Harmless.h"
#include "Watcher.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace impact {

using Form = StreamToken::Form;

void StreamToken::addTo(Hasher &Hash) const {
  for (unsigned I = 0; I < Opens; ++I)
    Hash.add(tok::l_paren);
  if (!Omitted)
    Hash.add(Value);
  for (unsigned I = 0; I < Closes; ++I)
    Hash.add(tok::r_paren);
}

class TokenStream::Listener : public PPCallbacks {
public:
  Listener(Preprocessor &PP, TokenStream &Stream)
      : PP(PP), SM(PP.getSourceManager()), Stream(Stream) {
    addTokenWatcher(PP, [this](const Token &Next) {
      if (InProject)
        record(Next);
    });
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    InProject = !Stream.View.fileOf(File).empty();
    LastBuiltin = SourceLocation();
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (InProject && Macro.getMacroInfo()->isBuiltinMacro())
      LastBuiltin = SM.getExpansionLoc(Name.getLocation());
  }

  void EmbedDirective(SourceLocation, StringRef, bool,
                      OptionalFileEntryRef File,
                      const LexEmbedParametersResult &) override {
    if (!InProject || !File)
      return;
    llvm::SmallString<256> Path(File->getName());
    PP.getFileManager().makeAbsolutePath(Path);
    Stream.Embedded.insert(Stream.View.Files.identify(Path));
  }

  /// Adds a pragma as it is written, since Clang drops the pragmas that it does
  /// not know.
  void PragmaDirective(SourceLocation Loc,
                       PragmaIntroducerKind Introducer) override {
    if (!InProject)
      return;
    std::string Words = Introducer == PIK___pragma ? lineAt(Loc) : restOfLine();
    if (isHarmlessPragma(Words))
      return;
    StreamToken Pragma{.Loc = Loc};
    Pragma.What = isLocalPragma(Words) ? Form::LocalPragma : Form::Pragma;
    Hasher Hash;
    llvm::StringSet<> Seen;
    for (StringRef Word : llvm::split(Words, ' '))
      addWithMacros(Word, Seen, Hash);
    Pragma.Value = Hash.digest();
    Stream.Tokens.push_back(Pragma);
  }

private:
  void record(const Token &Next) {
    if (Next.is(tok::annot_embed)) {
      const auto *Data =
          static_cast<const EmbedAnnotationData *>(Next.getAnnotationValue());
      push({.Value = digestOf(Data->BinaryData), .Loc = Next.getLocation()});
    } else if (Next.is(tok::greatergreater)) {
      // A ">>" becomes two tokens, since it may close two lists of template
      // arguments.
      for (int Offset : {0, 1})
        push({.Value = tok::greater,
              .Loc = Next.getLocation().getLocWithOffset(Offset),
              .Kind = tok::greater});
    } else if (!Next.isAnnotation() && Next.isNot(tok::eof)) {
      push(describe(Next));
    }
  }

  void push(StreamToken Next) {
    Next.Omitted = isHarmlessToken(Next.Kind);
    Stream.Positions[Next.Loc] = Stream.Tokens.size();
    Stream.Tokens.push_back(Next);
  }

  /// Returns the stream's form of \p Next. A keyword or an operator is known by
  /// its kind, however it is spelled.
  StreamToken describe(const Token &Next) {
    StreamToken Result{.Value = Next.getKind(),
                       .Loc = Next.getLocation(),
                       .Kind = Next.getKind()};
    if (Next.isNot(tok::identifier) && !Next.isLiteral())
      return Result;
    llvm::SmallString<64> Buffer;
    StringRef Text = PP.getSpelling(Next, Buffer);
    bool IsString = tok::isStringLiteral(Next.getKind());
    if (mayComeFromBuiltin(Next.getLocation())) {
      std::string Letters = IsString ? "" : Text.str();
      llvm::erase_if(Letters, llvm::isDigit);
      Result.Value = digestOf(Letters);
      Result.What = Next.isLiteral() ? Form::Fixed : Form::Plain;
      return Result;
    }
    Result.Value = IsString ? digestPortably(Text) : digestOf(Text);
    if (Next.hasUDSuffix())
      Result.What = Form::Fixed;
    if (Next.is(tok::identifier) && isHarmlessAttribute(Text))
      Stream.AdviceWords.push_back(Stream.Tokens.size());
    return Result;
  }

  /// Whether the preprocessor made the token, in a macro call that expands
  /// __LINE__, __COUNTER__, __FILE__ or their like.
  bool mayComeFromBuiltin(SourceLocation Loc) const {
    return Loc.isMacroID() && SM.getExpansionLoc(Loc) <= LastBuiltin &&
           SM.isWrittenInScratchSpace(SM.getSpellingLoc(Loc));
  }

  Digest digestPortably(StringRef Text) const {
    return digestOf(Stream.View.Files.Paths.portableText(Text));
  }

  /// The tokens that are left of the directive that is being read.
  std::string restOfLine() const {
    const auto &Reader = static_cast<const Lexer &>(*PP.getCurrentLexer());
    return wordsAt(Reader.getBuffer(), Reader.getBufferLocation());
  }
  std::string lineAt(SourceLocation Loc) const {
    Loc = SM.getSpellingLoc(Loc);
    return wordsAt(SM.getBufferData(SM.getFileID(Loc)),
                   SM.getCharacterData(Loc));
  }
  std::string wordsAt(StringRef Buffer, const char *Start) const {
    Lexer Raw(SourceLocation(), PP.getLangOpts(), Buffer.begin(), Start,
              Buffer.end());
    Raw.setParsingPreprocessorDirective(true);
    std::string Words;
    for (Token Next;
         Raw.LexFromRawLexer(Next), !Next.isOneOf(tok::eod, tok::eof);)
      Words.append(Raw.getBufferLocation() - Next.getLength(), Next.getLength())
          .push_back(' ');
    return Words;
  }

  /// Adds \p Word and, if it names a macro, all that this may expand to.
  void addWithMacros(StringRef Word, llvm::StringSet<> &Seen, Hasher &Hash) {
    Hash.add(digestPortably(Word));
    auto Name = PP.getIdentifierTable().find(Word);
    if (Name == PP.getIdentifierTable().end() || !Seen.insert(Word).second)
      return;
    if (const MacroInfo *Macro = PP.getMacroInfo(Name->second))
      for (const Token &Next : Macro->tokens())
        addWithMacros(PP.getSpelling(Next), Seen, Hash);
  }

  Preprocessor &PP;
  const SourceManager &SM;
  TokenStream &Stream;
  bool InProject = false;
  /// Where in the current file a built-in macro was last expanded.
  SourceLocation LastBuiltin;
};

TokenStream::TokenStream(Preprocessor &PP, SourceView &View) : View(View) {
  PP.addPPCallbacks(std::make_unique<Listener>(PP, *this));
}

std::optional<uint32_t> TokenStream::find(SourceLocation Loc) const {
  auto Known = Positions.find(Loc);
  // The parser gives the first half of a token that it splits a new location.
  if (Known == Positions.end() && Loc.isMacroID())
    if (CharSourceRange Split = View.SM.getImmediateExpansionRange(Loc);
        Split.isCharRange())
      Known = Positions.find(Split.getBegin());
  if (Known == Positions.end())
    return std::nullopt;
  return Known->second;
}

TokenRange TokenStream::find(SourceRange Range) const {
  if (Range.isInvalid())
    return {};
  std::optional<uint32_t> First = find(Range.getBegin()),
                          Last = find(Range.getEnd());
  return First && Last ? TokenRange{*First, *Last + 1} : TokenRange();
}

uint32_t TokenStream::skipBrackets(uint32_t At) const {
  int Depth = 0;
  do {
    Depth += is(At, tok::l_paren) + is(At, tok::l_square) +
             is(At, tok::l_brace) - is(At, tok::r_paren) -
             is(At, tok::r_square) - is(At, tok::r_brace);
  } while (++At < Tokens.size() && Depth > 0);
  return std::min<size_t>(At, Tokens.size());
}

void TokenStream::omit(TokenRange Range) {
  for (StreamToken &Next : (*this)[Range])
    Next.Omitted |= !Next.isAttribute() && !Next.isPragma();
}

void TokenStream::finish() {
  for (uint32_t At = 0; At < Tokens.size(); ++At) {
    uint32_t End = At + 1;
    if (is(At, tok::l_square) && is(At + 1, tok::l_square)) {
      End = skipBrackets(At);
      markAttributes({At, End}, {At + 2, End - 2});
    } else if (is(At, tok::kw___attribute)) {
      End = skipBrackets(At + 1);
      markAttributes({At, End}, {At + 3, End - 2});
    } else if (is(At, tok::kw_alignas) || is(At, tok::kw__Alignas) ||
               is(At, tok::kw___declspec)) {
      End = skipBrackets(At + 1);
      markAttributes({At, End}, {At, End});
    }
    At = End - 1;
  }
}

/// Marks the tokens of \p Whole as attributes, and omits all but the attributes
/// in \p List that are not advice.
void TokenStream::markAttributes(TokenRange Whole, TokenRange List) {
  for (StreamToken &Next : (*this)[Whole]) {
    Next.What = Form::Attribute;
    Next.Omitted = true;
  }
  for (uint32_t At = List.Begin; At < List.End; ++At) {
    TokenRange One{At, At};
    while (One.End < List.End && !is(One.End, tok::comma))
      One.End = skipBrackets(One.End);
    uint32_t Name = is(At + 1, tok::coloncolon) ? At + 2 : At;
    if (!llvm::binary_search(AdviceWords, Name))
      for (StreamToken &Next : (*this)[One])
        Next.Omitted = false;
    At = One.End;
  }
}

} // namespace impact
