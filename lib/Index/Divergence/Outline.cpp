#include "Outline.h"
#include "../Tokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace impact {
namespace {

using Shape = OutlineItem::Shape;
using Tokens = ArrayRef<RawToken>;

/// What the tokens of a declaration before its first brace or semicolon say.
struct Head {
  explicit Head(Tokens Words);

  bool has(StringRef Keyword) const {
    return llvm::is_contained(Keywords, Keyword);
  }
  bool isFunction() const {
    return HasParentheses && !HasValue && !has("enum");
  }
  bool opensClass() const {
    return !HasParameters && !HasValue && !has("enum") &&
           (has("class") || has("struct") || has("union"));
  }

  std::vector<StringRef> Keywords, Declares;
  /// The qualifier of the last name that is declared.
  StringRef Qualifier;
  /// The first name that is declared, other than those of macros with
  /// arguments.
  StringRef FirstPlainName;
  bool HasParentheses = false, HasParameters = false, HasValue = false;
};

class Outliner {
public:
  std::vector<OutlineItem> run(Tokens All, ArrayRef<LineSpan> Skipped);

private:
  void addDirective(Tokens Words);
  /// Adds the declaration at the start of \p Rest, and returns the number of
  /// tokens that it has taken.
  size_t addDeclaration(Tokens Rest);
  OutlineItem &add(Tokens Words);
  void addRegionsOfPragmas();

  std::vector<OutlineItem> Items;
  /// The classes that are open; an empty name is a namespace.
  std::vector<std::string> Scopes;
  /// The class that has just been closed, whose declarators may follow.
  std::string Closed;
  llvm::StringMap<unsigned> Fields;
  /// The position of each pragma in Items, and whether it starts a region.
  std::vector<std::pair<size_t, bool>> Pragmas;
};

} // namespace

Head::Head(Tokens Words) {
  int Brackets = 0, Angles = 0;
  for (size_t I = 0; I < Words.size() && !HasParameters; ++I) {
    StringRef Word = Words[I].Text;
    StringRef Next = I + 1 < Words.size() ? Words[I + 1].Text : ";";
    bool IsOuter = Brackets == 0 && Angles <= 0;
    Brackets += (Word == "(" || Word == "[") - (Word == ")" || Word == "]");
    if (Brackets == 0 && !HasValue)
      Angles += (Word == "<") - (Word == ">") - 2 * (Word == ">>");
    // The name of a pointer to a function is in parentheses.
    if (Words[I].IsName && Next == ")" && I >= 2 && Words[I - 1].Text == "*" &&
        Words[I - 2].Text == "(")
      Declares.push_back(Word);
    if (!IsOuter)
      continue;
    HasValue |= Word == "=";
    HasParentheses |= Word == "(" || Word == "operator";
    HasParameters = Word == "operator";
    if (Words[I].IsKeyword)
      Keywords.push_back(Word);
    if (!Words[I].IsName ||
        !llvm::is_contained({"(", ",", ":", ";", "=", "[", "final"}, Next))
      continue;
    if (!HasValue || Next == "=")
      Declares.push_back(Word);
    if (FirstPlainName.empty() && Next != "(")
      FirstPlainName = Word;
    if (!HasValue && I >= 2 && Words[I - 1].Text == "::")
      Qualifier = Words[I - 2].Text;
    // A name in capitals is a macro, as for an attribute.
    HasParameters = Next == "(" && !HasValue && Word != Word.upper();
    HasParentheses |= HasParameters;
  }
}

OutlineItem &Outliner::add(Tokens Words) {
  OutlineItem &Item = Items.emplace_back();
  Hasher All;
  for (const RawToken &Word : Words) {
    All.add(Word.Text);
    if (Item.Rows.empty() || Item.Rows.back() != Word.Line)
      Item.Rows.push_back(Word.Line);
    if (Word.IsName)
      Item.Names.push_back({Word.Text.str(), Word.Line});
    else if (Word.Text == "for")
      Item.Names.insert(Item.Names.end(),
                        {{"begin", Word.Line}, {"end", Word.Line}});
    else if (Word.Text.starts_with("\""))
      Item.Strings.push_back({Word.Text.trim('"').str(), Word.Line});
  }
  Item.Tokens = All.digest();
  return Item;
}

void Outliner::addDirective(Tokens Words) {
  auto Word = [&](size_t I) { return I < Words.size() ? Words[I].Text : ""; };
  StringRef Name = Word(1);
  bool OnlyReports =
      Name == "pragma"
          ? llvm::is_contained({"message", "once", "warning"}, Word(2)) ||
                llvm::is_contained({"diagnostic", "system_header"}, Word(3))
          : llvm::is_contained({"", "error", "warning"}, Name);
  if (OnlyReports || Name.starts_with("if") || Name.starts_with("el") ||
      Name == "endif")
    return;
  OutlineItem &Item = add(Words);
  Item.Is = Shape::OtherDirective;
  if (Name == "pragma")
    Pragmas.emplace_back(Items.size() - 1,
                         !Word(2).contains("pop") && !Word(3).contains("pop"));
  llvm::StringSet<> Own = {Name};
  if (Name == "define" || Name == "undef") {
    Item.Declares.emplace_back(Word(2));
    Item.Undefines = Name == "undef";
    Own.insert(Word(2));
    size_t Body = 3;
    if (Word(3) == "(" && Word(3).begin() == Word(2).end())
      while (Body < Words.size() && Word(Body++) != ")")
        Own.insert(Word(Body - 1));
    if (Body < Words.size())
      Item.Is =
          llvm::is_contained({"[", "_Pragma", "__attribute__"}, Word(Body))
              ? Shape::AttributeMacro
              : Shape::Macro;
  } else {
    Item.Strings.clear();
  }
  llvm::erase_if(Item.Names, [&](const OutlineItem::Word &Used) {
    return Name.starts_with("include") || Own.contains(Used.Text);
  });
}

/// The position of the first of \p Ends, from \p From on, that is in no
/// bracket.
static size_t findOuter(Tokens Words, size_t From,
                        std::initializer_list<StringRef> Ends) {
  for (int Depth = 0; From < Words.size(); ++From) {
    StringRef Word = Words[From].Text;
    if (Depth <= 0 && llvm::is_contained(Ends, Word))
      break;
    Depth += llvm::is_contained({"(", "[", "{"}, Word) -
             llvm::is_contained({")", "]", "}"}, Word);
  }
  return From;
}

/// The position of the brace that ends a function whose first is at \p Open.
static size_t endOfFunction(Tokens Words, size_t Open) {
  for (;;) {
    size_t Close = findOuter(Words, Open + 1, {"}"});
    if (Close + 1 >= Words.size() ||
        !llvm::is_contained({",", "{", "catch"}, Words[Close + 1].Text))
      return Close;
    Open = findOuter(Words, Close + 1, {"{"});
  }
}

size_t Outliner::addDeclaration(Tokens Rest) {
  size_t End = findOuter(Rest, 0, {";", "{", "}"});
  auto IsAt = [&](StringRef Word) {
    return End < Rest.size() && Rest[End].Text == Word;
  };
  Head Is(Rest.take_front(End));
  std::string Class = Scopes.empty() ? "" : Scopes.back();
  std::string Before = std::exchange(Closed, "");
  if (IsAt("{") &&
      (Is.has("namespace") || (End >= 2 && Rest[End - 2].Text == "extern"))) {
    Scopes.emplace_back();
    return End + 1;
  }
  if (IsAt("{") && Is.opensClass()) {
    Scopes.push_back(Is.FirstPlainName.empty()
                         ? "{" + llvm::utostr(Rest[End].Line)
                         : Is.FirstPlainName.str());
    add(Rest.take_front(End + 1)).Declares = {Scopes.back()};
    if (!Class.empty())
      Items.back().Declares.push_back(Class);
    return End + 1;
  }
  bool HasBody = IsAt("{") && Is.isFunction();
  if (IsAt("{"))
    End = HasBody ? endOfFunction(Rest, End) : findOuter(Rest, End, {";", "}"});
  if (!HasBody && IsAt("}") && !Scopes.empty()) {
    Closed = std::move(Scopes.back());
    Scopes.pop_back();
  }
  if (End == 0)
    return 1;

  OutlineItem &Item = add(Rest.take_front(End + HasBody));
  Item.Decides = HasBody && Is.has("bool") && !Is.has("operator");
  Item.Class = Class.empty() ? Is.Qualifier.str() : Class;
  if (!Before.empty())
    Item.Names.push_back({Before, Item.Rows.front()});
  // A field is part of its class, and so is what is called without a name.
  bool IsField = !Class.empty() && !Is.isFunction() && !Is.has("static") &&
                 !Is.has("enum") && !Is.has("using") && !Is.has("typedef");
  if (IsField)
    Item.Tokens = Hasher().add(Item.Tokens).add(Fields[Class]++).digest();
  Item.Is = HasBody ? Shape::Function
            : !IsField &&
                    (Is.HasValue || Is.has("typedef") || Is.has("enum")) &&
                    !Is.HasParameters
                ? Shape::Definition
                : Shape::Other;
  if (!IsField)
    Item.Declares.assign(Is.Declares.begin(), Is.Declares.end());
  if (!Class.empty() && (IsField || Is.has("operator") || Is.has("virtual")))
    Item.Declares.push_back(Class);
  if (Is.has("enum") || (Is.has("operator") && Class.empty()))
    for (const OutlineItem::Word &Used : Item.Names)
      Item.Declares.push_back(Used.Text);
  return End + 1;
}

/// Adds to each pragma's digest the names that it governs: those that are
/// declared before the next pragma.
void Outliner::addRegionsOfPragmas() {
  for (auto [Number, Pragma] : llvm::enumerate(Pragmas)) {
    OutlineItem &Own = Items[Pragma.first];
    uint32_t End = Number + 1 < Pragmas.size()
                       ? Items[Pragmas[Number + 1].first].Rows[0]
                       : UINT32_MAX;
    for (const OutlineItem &Item : Items)
      if (Pragma.second && Own.Rows[0] < Item.Rows[0] && Item.Rows[0] < End)
        for (const std::string &Name : Item.Declares)
          Own.Tokens += digestOf(Name);
  }
}

bool isAmong(uint32_t Line, ArrayRef<LineSpan> Spans) {
  const LineSpan *Next =
      std::ranges::lower_bound(Spans, Line, {}, &LineSpan::Last);
  return Next != Spans.end() && Next->First <= Line;
}

std::vector<OutlineItem> Outliner::run(Tokens All, ArrayRef<LineSpan> Skipped) {
  std::vector<RawToken> Code;
  while (!All.empty()) {
    Tokens Line = All.take_front(1 + All.drop_front()
                                         .take_until([](const RawToken &Word) {
                                           return Word.StartsLine;
                                         })
                                         .size());
    All = All.drop_front(Line.size());
    if (isAmong(Line[0].Line, Skipped))
      continue;
    if (Line[0].Text == "#")
      addDirective(Line);
    else
      llvm::append_range(Code, Line);
  }
  for (Tokens Rest = Code; !Rest.empty();)
    Rest = Rest.drop_front(std::min(addDeclaration(Rest), Rest.size()));
  addRegionsOfPragmas();
  return std::move(Items);
}

std::vector<OutlineItem> outline(StringRef Text, ArrayRef<LineSpan> Skipped) {
  return Outliner().run(lexTokens(Text), Skipped);
}

} // namespace impact
