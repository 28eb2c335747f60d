#include "Mutator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace impact {

/// A token may take the place of another in its family.
static constexpr StringRef Families[] = {
    "+ - * / % & | ^ << >>",
    "< > <= >= == != && ||",
    "= += -= *= |=",
    "++ -- ! ~ -",
    "& && *",
    "bool char short int long unsigned float double auto",
    "true false",
    "struct class union",
    "public protected private",
    "const constexpr consteval constinit volatile",
    "static extern inline virtual thread_local",
    "break continue return",
    "sizeof alignof noexcept",
    "static_cast dynamic_cast reinterpret_cast",
    "co_await co_yield co_return",
    "default delete",
};

// Where a declaration starts, after a type, and after a list of parameters.
static constexpr StringRef Leading =
    "const constexpr consteval static extern inline virtual explicit mutable "
    "volatile thread_local unsigned long private: alignas(16) "
    "[[no_unique_address]] [[noreturn]] [[gnu::weak]]";
static constexpr StringRef Middle = "const volatile & && * long";
static constexpr StringRef Trailing =
    "const noexcept noexcept(false) & final mutable";

static bool isIn(StringRef Words, StringRef Word) {
  return llvm::is_contained(llvm::split(Words, ' '), Word);
}

static bool isWord(StringRef Token) {
  return llvm::isAlpha(Token[0]) || Token[0] == '_';
}

/// Names of one case are more often of one kind, so that the edit compiles.
static bool areAlike(StringRef A, StringRef B) {
  return isWord(A) && isWord(B) && llvm::isUpper(A[0]) == llvm::isUpper(B[0]);
}

static StringRef span(StringRef First, StringRef Last) {
  return {First.begin(), static_cast<size_t>(Last.end() - First.begin())};
}

Mutator::Mutator(StringRef Text, unsigned Seed) : Text(Text), Random(Seed) {
  llvm::Regex Token(R"(//.*|"[^"]*"|'[^']*'|\[\[[^]]*]]|[0-9][0-9a-z.]*|)"
                    R"([A-Za-z_][A-Za-z_0-9]*|<=>|[-+*|<>=!]=|::|->|\.\.\.|)"
                    R"(&&|\|\||\+\+|--|<<|>>|[^ ])");
  llvm::SmallVector<StringRef, 1> Match;
  for (StringRef Rest : llvm::split(Text, '\n'))
    while (Token.match(Rest, &Match) && !Match[0].starts_with("//")) {
      Tokens.push_back(Match[0]);
      Rest = Rest.drop_front(Match[0].end() - Rest.begin());
    }
}

std::string Mutator::next() {
  static constexpr std::string (Mutator::*Kinds[])(size_t) = {
      &Mutator::changeLiteral, &Mutator::changeToRelative, &Mutator::changeName,
      &Mutator::addKeyword,    &Mutator::dropKeyword,      &Mutator::dropClause,
      &Mutator::blankLine,     &Mutator::swapLines};
  auto Kind = Kinds[below(std::size(Kinds))];
  for (;;)
    if (std::string Edited = (this->*Kind)(below(Tokens.size()));
        !Edited.empty() && Edited != Text)
      return Edited;
}

StringRef Mutator::anyOf(StringRef Words) {
  llvm::SmallVector<StringRef> All;
  Words.split(All, ' ');
  return All[below(All.size())];
}

StringRef Mutator::nearby(size_t Token, size_t Distance) {
  size_t First = Token - std::min(Token, Distance);
  return Tokens[std::min(First + below(2 * Distance), Tokens.size() - 1)];
}

StringRef Mutator::lineOf(StringRef Token) const {
  size_t At = Token.begin() - Text.begin();
  return Text.slice(Text.rfind('\n', At) + 1, Text.find('\n', At));
}

std::string Mutator::replace(StringRef Part, const Twine &With) const {
  return (Text.take_front(Part.begin() - Text.begin()) + With +
          Text.drop_front(Part.end() - Text.begin()))
      .str();
}

std::string Mutator::changeLiteral(size_t Token) {
  StringRef Old = Tokens[Token];
  if (llvm::isDigit(Old[0]))
    return replace(Old, anyOf("0 1 2 3 4 8 16 32 100 1.5"));
  if (Old.size() > 2 && (Old[0] == '"' || Old[0] == '\''))
    return replace(Old.substr(1, 1), anyOf("q z 7"));
  return "";
}

std::string Mutator::changeToRelative(size_t Token) {
  StringRef Family = Families[below(std::size(Families))];
  return isIn(Family, Tokens[Token]) ? replace(Tokens[Token], anyOf(Family))
                                     : "";
}

std::string Mutator::changeName(size_t Token) {
  StringRef Other = nearby(Token, 30);
  return areAlike(Tokens[Token], Other) ? replace(Tokens[Token], Other) : "";
}

std::string Mutator::addKeyword(size_t Token) {
  StringRef After = Tokens[Token];
  StringRef Words = isIn("; { }", After)                ? Leading
                    : isIn("char int long auto", After) ? Middle
                    : After == ")" && Token + 1 < Tokens.size() &&
                            isIn("{ ;", Tokens[Token + 1])
                        ? Trailing
                        : "";
  return Words.empty() ? "" : replace(After, After + " " + anyOf(Words) + " ");
}

std::string Mutator::dropKeyword(size_t Token) {
  StringRef Word = Tokens[Token];
  bool Optional = Word.starts_with("[[") || isIn(Leading, Word) ||
                  isIn(Middle, Word) || isIn(Trailing, Word) ||
                  isIn("override public else ! -", Word);
  return Optional ? replace(Word, " ") : "";
}

/// Drops from a token to the end of its statement, or of its item in a list.
std::string Mutator::dropClause(size_t Token) {
  bool Whole = Token > 0 && isIn("; { }", Tokens[Token - 1]);
  if (!Whole && !isIn(", = :", Tokens[Token]))
    return "";
  const char *LineEnd = lineOf(Tokens[Token]).end();
  int Depth = 0;
  for (size_t I = Token; I + 1 < Tokens.size() && Tokens[I].end() <= LineEnd;
       ++I) {
    Depth += isIn("( {", Tokens[I]) - isIn(") }", Tokens[I]);
    if (Depth == 0 &&
        (Whole ? isIn("; }", Tokens[I]) : isIn(", ; ) { }", Tokens[I + 1])))
      return replace(span(Tokens[Token], Tokens[I]), " ");
  }
  return "";
}

std::string Mutator::blankLine(size_t Token) {
  return replace(lineOf(Tokens[Token]), "");
}

std::string Mutator::swapLines(size_t Token) {
  StringRef First = lineOf(Tokens[Token]), Second = lineOf(nearby(Token, 30));
  if (Second.begin() <= First.begin())
    return "";
  StringRef Between(First.end(), Second.begin() - First.end());
  return replace(span(First, Second), Second + Between + First);
}

} // namespace impact
