#include "Tokens.h"
#include "clang-impact/Index/Index.h"
#include "clang/Basic/CharInfo.h"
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

TokenScan scanTokens(StringRef Text) {
  // The lexer needs a null character at the end.
  std::string Copy = Text.str();
  Lexer Raw(SourceLocation(), newestDialect(), Copy.data(), Copy.data(),
            Copy.data() + Copy.size());
  TokenScan Scan;
  Hasher Tokens;
  // Counts the tokens of a directive, whose end and spacing have a meaning.
  unsigned InDirective = 0;
  StringRef Directive;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    size_t End = Raw.getBufferLocation() - Copy.data();
    StringRef Spelling = Text.slice(End - Next.getLength(), End);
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
      Scan.Includes.push_back(
          Text.substr(End - Spelling.size() + 1).take_until([](char C) {
            return C == '"' || C == '>' || C == '\n';
          }));
    else if (InDirective == 4 && Directive == "define")
      Tokens.add(Next.is(tok::l_paren) && !Next.hasLeadingSpace());
    if (Next.is(tok::raw_identifier) && InDirective != 2)
      Scan.Identifiers.push_back(Spelling);
  }
  Scan.Tokens = Tokens.digest();
  return Scan;
}

Digest digestTokens(StringRef Text) { return scanTokens(Text).Tokens; }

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
