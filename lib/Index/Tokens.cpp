#include "Tokens.h"
#include "clang-impact/Index/TokenText.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace impact {

static const LangOptions &newestDialect() {
  static const LangOptions Options = [] {
    LangOptions Result;
    Result.LineComment = Result.RawStringLiterals = true;
    Result.CPlusPlus = Result.CPlusPlus11 = Result.CPlusPlus14 = true;
    return Result;
  }();
  return Options;
}

/// Calls \p Visit with each token and its part of \p Text.
static void forEachToken(StringRef Text, auto Visit) {
  // The lexer needs a null character at the end.
  std::string Copy = Text.str();
  Lexer Raw(SourceLocation(), newestDialect(), Copy.data(), Copy.data(),
            Copy.data() + Copy.size());
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    size_t End = Raw.getBufferLocation() - Copy.data();
    Visit(Next, Text.slice(End - Next.getLength(), End));
  }
}

TokenScan scanTokens(StringRef Text) {
  TokenScan Scan;
  Hasher Tokens;
  // Counts the tokens of a directive, whose end and spacing have a meaning.
  unsigned InDirective = 0;
  StringRef Directive;
  forEachToken(Text, [&](const Token &Next, StringRef Spelling) {
    if (Next.isAtStartOfLine()) {
      Tokens.add(InDirective > 0);
      InDirective = Next.is(tok::hash);
    } else {
      Tokens.add(false);
      InDirective += InDirective > 0;
    }
    Tokens.add(Spelling);

    if (InDirective == 2)
      Directive = Spelling;
    else if (InDirective == 3 && Directive.starts_with("include"))
      Scan.Includes.push_back(Text.substr(Spelling.begin() - Text.begin() + 1)
                                  .take_until([](char C) {
                                    return C == '"' || C == '>' || C == '\n';
                                  }));
    else if (InDirective == 4 && Directive == "define")
      Tokens.add(Next.is(tok::l_paren) && !Next.hasLeadingSpace());
  });
  Scan.Tokens = Tokens.digest();
  return Scan;
}

static bool isKeyword(StringRef Word) {
  static const LangOptions Options = [] {
    LangOptions Result = newestDialect();
    Result.Bool = Result.CPlusPlus17 = Result.CPlusPlus20 = true;
    return Result;
  }();
  static const IdentifierTable Keywords(Options);
  return Word == "final" || Word == "override" ||
         (Word != "import" && Word != "module" &&
          Keywords.find(Word) != Keywords.end());
}

std::vector<RawToken> lexTokens(StringRef Text) {
  std::vector<RawToken> Tokens;
  const char *Counted = Text.begin();
  uint32_t Line = 1;
  forEachToken(Text, [&](const Token &Next, StringRef Spelling) {
    Line += std::count(std::exchange(Counted, Spelling.begin()),
                       Spelling.begin(), '\n');
    bool IsWord = Next.is(tok::raw_identifier);
    bool IsKeyword = IsWord && isKeyword(Spelling);
    Tokens.push_back({Spelling, Line, Next.isAtStartOfLine(),
                      IsWord && !IsKeyword, IsKeyword});
  });
  return Tokens;
}

std::vector<SourceToken> lexWithPositions(StringRef Text) {
  std::vector<SourceToken> Tokens;
  bool InDirective = false;
  for (const RawToken &Next : lexTokens(Text)) {
    if (Next.StartsLine)
      InDirective = Next.Text == "#";
    size_t Offset = Next.Text.begin() - Text.begin();
    uint32_t Column = Offset - Text.take_front(Offset).rfind('\n');
    Tokens.push_back({Next.Text,
                      {Next.Line, Column},
                      Next.IsName,
                      Next.StartsLine && InDirective,
                      InDirective});
  }
  return Tokens;
}

TokenText::TokenText(StringRef Text) : Text(Text), Lines({0}), Leaders({0}) {
  for (size_t At = 0; (At = Text.find('\n', At)) != StringRef::npos;)
    Lines.push_back(++At);
  Coded.resize(Lines.size());
  size_t Line = 0;
  forEachToken(Text, [&](const Token &Next, StringRef Spelling) {
    size_t Begin = Spelling.begin() - Text.begin();
    if (Next.isAtStartOfLine())
      Leaders.push_back(Begin);
    while (offsetOf(Line + 1) <= Begin)
      ++Line;
    for (size_t On = Line; offsetOf(On) < Begin + Spelling.size(); ++On)
      Coded[On] = true;
  });
  Leaders.push_back(Text.size());
}

StringRef TokenText::lines(size_t First, size_t Count) const {
  return Text.slice(offsetOf(First), offsetOf(First + Count));
}

bool TokenText::isAlteredBy(size_t First, size_t Count, StringRef New) const {
  size_t Begin = offsetOf(First), End = offsetOf(First + Count);
  size_t From =
      *std::prev(std::upper_bound(Leaders.begin(), Leaders.end() - 1, Begin));
  size_t To = *llvm::lower_bound(Leaders, End);
  // One token stands for the rest of the text, which an open comment or
  // directive would take in.
  StringRef Rest = To < Text.size() ? "x" : "";
  auto Around = [&](StringRef Middle) {
    return scanTokens(
               (Text.slice(From, Begin) + Middle + Text.slice(End, To) + Rest)
                   .str())
        .Tokens;
  };
  return Around(Text.slice(Begin, End)) != Around(New);
}

bool assemblyReadsFiles(StringRef Text) {
  return Text.contains(".incbin") || Text.contains(".include");
}

Digest scanAssembly(StringRef Text, std::vector<Use> &Uses) {
  auto InWord = [](char C) { return isAsciiIdentifierContinue(C); };
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(InWord)).empty();) {
    StringRef Word = Rest.take_while(InWord);
    Rest = Rest.drop_front(Word.size());
    if (!isDigit(Word[0]))
      Uses.push_back({exportedKey(Word), Use::Kind::Assembled});
  }
  return digestOf(Text);
}

} // namespace impact
