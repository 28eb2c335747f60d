#include "Confinement.h"
#include "Tokens.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {
namespace {

/// A token, or a whole directive.
struct Item {
  enum class Kind : uint8_t {
    Token,
    Open,
    Close,
    Directive,
    /// A directive that may end the skipping of text, such as #else.
    Conditional,
    /// A directive that renumbers the lines.
    Line,
  };

  bool isDirective() const {
    return What == Kind::Directive || What == Kind::Conditional ||
           What == Kind::Line;
  }

  Kind What = Kind::Token;
  Digest Text = 0;
  Position Begin;
  uint32_t LastLine = 0;
  /// The words of a Conditional that follow the "#".
  std::vector<std::string> Words;
};

using Kind = Item::Kind;

/// Walks through two versions in step, and passes over what may differ.
class Aligner {
public:
  Aligner(std::vector<Item> Old, std::vector<Item> New, const FileFacts &Seen,
          ConfinedEdit Known = {})
      : Old(std::move(Old)), New(std::move(New)), Seen(Seen),
        Partners(this->Old.size(), None), Result(std::move(Known)) {}
  std::optional<ConfinedEdit> run();

private:
  static constexpr size_t None = SIZE_MAX;

  bool isSkipped(size_t Index) const;
  const BodySpan *bodyAround(Position Where) const;
  bool passSkippedText();
  bool passBody();
  bool keepsPinnedLines();

  const std::vector<Item> Old, New;
  const FileFacts &Seen;
  /// For each item of Old, the index of its partner in New, or None.
  std::vector<size_t> Partners;
  size_t Was = 0, Is = 0;
  ConfinedEdit Result;
};

} // namespace

static Kind kindOfDirective(StringRef Name) {
  if (Name.starts_with("if") || Name.starts_with("el") || Name == "endif")
    return Kind::Conditional;
  return Name == "line" || llvm::isDigit(Name[0]) ? Kind::Line
                                                  : Kind::Directive;
}

/// Splits \p Text into items. Spacing counts in directives, and between
/// parentheses, where a macro may turn it into a string.
static std::vector<Item> lexItems(StringRef Text) {
  // A semicolon is appended, so that a comment that is left open shows by
  // swallowing it.
  std::string Ended = (Text + "\n;").str();
  std::vector<Item> Items;
  const char *Behind = Ended.data();
  int Parentheses = 0;
  size_t InDirective = 0, LineEnd = 0;
  uint32_t Line = 0;
  for (const RawToken &Token : lexTokens(Ended)) {
    StringRef Word = Token.Text;
    bool IsSpaced = std::exchange(Behind, Word.end()) != Word.begin();
    uint32_t LastLine = Token.Line + Word.count('\n');
    if (Token.StartsLine)
      InDirective = 0;
    if (InDirective) {
      Item &Open = Items.back();
      if (++InDirective == 2)
        Open.What = kindOfDirective(Word);
      if (Open.What == Kind::Conditional)
        Open.Words.emplace_back(Word);
      // The name of a header may hold what looks like a comment.
      if (Word == "<")
        Word = StringRef(Word.data()).take_until([](char C) {
          return C == '>' || C == '\n';
        });
      Open.Text = Hasher().add(Open.Text).add(Word).add(IsSpaced).digest();
      Open.LastLine = LastLine;
      continue;
    }
    InDirective = Token.StartsLine && (Word == "#" || Word == "%:");
    size_t Offset = Word.data() - Ended.data();
    if (std::exchange(Line, Token.Line) != Token.Line)
      LineEnd = Ended.rfind('\n', Offset);
    auto Column = static_cast<uint32_t>(Offset - LineEnd);
    Items.push_back({InDirective   ? Kind::Directive
                     : Word == "{" ? Kind::Open
                     : Word == "}" ? Kind::Close
                                   : Kind::Token,
                     Hasher()
                         .add(Word)
                         .add(!InDirective && Parentheses && IsSpaced)
                         .digest(),
                     {Token.Line, Column},
                     LastLine});
    // Skipped text may close more than it opens.
    Parentheses = std::max(Parentheses + (Word == "(") - (Word == ")"), 0);
  }
  return Items;
}

static bool liesInSkippedText(const Item &Each, const FileFacts &Seen) {
  return llvm::any_of(Seen.SkippedLines, [&](LineSpan Lines) {
    return Lines.overlaps({Each.Begin.Line, Each.Begin.Line});
  });
}

bool Aligner::isSkipped(size_t Index) const {
  return Index < Old.size() && Old[Index].What != Kind::Conditional &&
         liesInSkippedText(Old[Index], Seen);
}

const BodySpan *Aligner::bodyAround(Position Where) const {
  auto Body = llvm::find_if(Seen.Bodies, [&](const BodySpan &Each) {
    return Each.Open < Where && Where <= Each.Close;
  });
  return Body == Seen.Bodies.end() ? nullptr : &*Body;
}

bool Aligner::passSkippedText() {
  if (!isSkipped(Was) && !isSkipped(Was - 1))
    return false;
  auto Pass = [](ArrayRef<Item> Items, size_t &At) {
    size_t From = At;
    while (At < Items.size() && Items[At].What != Kind::Conditional)
      ++At;
    return At != From;
  };
  bool PassedOld = Pass(Old, Was), PassedNew = Pass(New, Is);
  return PassedOld || PassedNew;
}

/// The place of the brace that closes the one at \p Open, or the end. Adds the
/// places of the directives on the way to \p Directives.
static size_t closerOf(ArrayRef<Item> Items, size_t Open,
                       std::vector<size_t> &Directives) {
  size_t Depth = 0;
  for (size_t At = Open; At < Items.size(); ++At)
    if (Items[At].isDirective())
      Directives.push_back(At);
    else if (Items[At].What == Kind::Open)
      ++Depth;
    else if (Items[At].What == Kind::Close && --Depth == 0)
      return At;
  return Items.size();
}

bool Aligner::passBody() {
  const BodySpan *Body = bodyAround(Old[Was].Begin);
  if (!Body)
    return false;
  size_t Open =
      std::ranges::lower_bound(Old, Body->Open, {}, &Item::Begin) - Old.begin();
  if (Old[Open].What != Kind::Open || Partners[Open] == None)
    return false;
  std::vector<size_t> Before, After;
  Was = closerOf(Old, Open, Before);
  Is = closerOf(New, Partners[Open], After);
  Result.Bodies.push_back(*Body);
  Result.HasNewCode = true;
  if (Was == Old.size() || Is == New.size() || Old[Was].Begin != Body->Close ||
      !std::ranges::equal(Before, After, [&](size_t From, size_t To) {
        return Old[From].Text == New[To].Text;
      }))
    return false;
  for (auto [From, To] : llvm::zip(Before, After))
    Partners[From] = To;
  Partners[Was++] = Is++;
  return true;
}

bool Aligner::keepsPinnedLines() {
  for (auto [Each, Partner] : llvm::zip(Old, Partners)) {
    if (Each.What == Kind::Line && !Seen.Pinned.empty())
      return false;
    LineSpan Lines{Each.Begin.Line, Each.LastLine};
    if ((Partner != None && New[Partner].Begin == Each.Begin &&
         New[Partner].LastLine == Each.LastLine) ||
        llvm::none_of(Seen.Pinned,
                      [&](LineSpan Pinned) { return Pinned.overlaps(Lines); }))
      continue;
    auto Body = llvm::find_if(Seen.Bodies, [&](const BodySpan &Around) {
      return Around.Open <= Each.Begin && Each.Begin <= Around.Close;
    });
    if (Each.isDirective() || Body == Seen.Bodies.end())
      return false;
    Result.Bodies.push_back(*Body);
  }
  return true;
}

std::optional<ConfinedEdit> Aligner::run() {
  while (Was < Old.size() && Is < New.size())
    if (Old[Was].Text == New[Is].Text)
      Partners[Was++] = Is++;
    else if (!passSkippedText() && !passBody())
      return std::nullopt;
  if (Was < Old.size() || Is < New.size() || !keepsPinnedLines())
    return std::nullopt;
  sortUnique(Result.Bodies);
  uint32_t Last = 0;
  for (auto [Each, Partner] : llvm::zip(Old, Partners))
    if (Partner != None) {
      uint32_t From = Each.Begin.Line, To = New[Partner].Begin.Line;
      bool IsFirst = std::exchange(Last, From) != From;
      if (Result.lineOf(From) != To)
        (IsFirst ? Result.Lines : Result.Broken)[From] = To;
    }
  return std::move(Result);
}

uint32_t ConfinedEdit::lineOf(uint32_t Old) const {
  auto Next = Lines.upper_bound(Old);
  return Next == Lines.begin()
             ? Old
             : std::prev(Next)->second + (Old - std::prev(Next)->first);
}

uint32_t ConfinedEdit::lastLineOf(uint32_t Old) const {
  auto End = Broken.find(Old);
  return End == Broken.end() ? lineOf(Old) : End->second;
}

/// Adds the macros of a condition to \p Names. Returns false if the condition
/// asks for more than whether they are defined.
static bool addTested(ArrayRef<std::string> Words,
                      std::vector<std::string> &Names) {
  bool WantsName = Words[0].ends_with("def");
  for (StringRef Word : Words.drop_front())
    if (Word == "defined")
      WantsName = true;
    else if (!llvm::isAlpha(Word[0]) && Word[0] != '_')
      continue;
    else if (std::exchange(WantsName, false))
      Names.emplace_back(Word);
    else
      return false;
  return true;
}

/// The conditional at the start of \p Items, up to its #endif, if it was
/// evaluated and took no text.
static ArrayRef<Item> idleConditional(ArrayRef<Item> Items,
                                      const FileFacts &Seen) {
  if (Items[0].What != Kind::Conditional ||
      !Items[0].Words[0].starts_with("if") || liesInSkippedText(Items[0], Seen))
    return {};
  int Depth = 0;
  for (auto [At, Each] : llvm::enumerate(Items)) {
    if (Each.What != Kind::Conditional && !liesInSkippedText(Each, Seen))
      return {};
    if (Each.What == Kind::Conditional)
      Depth += Each.Words[0].starts_with("if") - (Each.Words[0] == "endif");
    if (Depth == 0)
      return Items.take_front(At + 1);
  }
  return {};
}

/// Takes the conditionals that took no text out of both versions, wherever they
/// now stand.
static ConfinedEdit dropIdleConditionals(std::vector<Item> &Old,
                                         std::vector<Item> &New,
                                         const FileFacts &Seen) {
  ConfinedEdit Known;
  for (size_t At = 0; At < Old.size(); ++At) {
    ArrayRef<Item> Idle = idleConditional(ArrayRef(Old).drop_front(At), Seen);
    std::vector<std::string> Names;
    if (Idle.empty() || !llvm::all_of(Idle, [&](const Item &Each) {
          return Each.Words.empty() || addTested(Each.Words, Names);
        }))
      continue;
    auto Find = [&](ArrayRef<Item> Some) {
      return std::ranges::search(New, Some, {}, &Item::Text, &Item::Text);
    };
    // A conditional that still has its old neighbours can stay, whatever its
    // macros.
    if (At != 0 && !Find({&Old[At - 1], Idle.size() + 2}).empty())
      continue;
    auto Twin = Find(Idle);
    for (auto [I, Each] : llvm::enumerate(Idle)) {
      Known.Displaced[Each.Begin.Line] = Twin.empty() ? 0 : Twin[I].Begin.Line;
      Known.Displaced[Each.LastLine] = Twin.empty() ? 0 : Twin[I].LastLine;
    }
    llvm::append_range(Known.Tested, Names);
    New.erase(Twin.begin(), Twin.end());
    Old.erase(Old.begin() + At, Old.begin() + At + Idle.size());
    --At;
  }
  return Known;
}

std::optional<ConfinedEdit> confineEdit(StringRef Old, StringRef New,
                                        const FileFacts &Seen) {
  // Clang also ends a line at a carriage return alone.
  for (StringRef Text : {Old, New})
    if (!Seen.Parsed || Text.count('\r') != Text.count("\r\n"))
      return std::nullopt;
  std::vector<Item> Was = lexItems(Old), Is = lexItems(New);
  if (std::optional<ConfinedEdit> Edit = Aligner(Was, Is, Seen).run())
    return Edit;
  ConfinedEdit Known = dropIdleConditionals(Was, Is, Seen);
  return Aligner(std::move(Was), std::move(Is), Seen, std::move(Known)).run();
}

} // namespace impact
