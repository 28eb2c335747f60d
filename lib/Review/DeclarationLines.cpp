// Judges a line without coverage by the code whose meaning it alters.

#include "LineVerdict.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

using Changes = std::vector<const SymbolChange *>;

/// Returns the token that opens the directive which holds \p Id.
static TokenId directiveOf(const LexedFile &Text, TokenId Id) {
  while (Text[Id].InDirective && !Text[Id].StartsDirective)
    --Id;
  return Id;
}

/// Returns the macro that the directive with the token \p Id defines or
/// undefines, or an empty name.
static StringRef macroOf(const LexedFile &Text, TokenId Id) {
  if (!Text[Id].InDirective)
    return "";
  TokenId Hash = directiveOf(Text, Id);
  return Text.hasAny(Hash + 1, Hash + 2, {"define", "undef"})
             ? Text[Hash + 2].Text
             : "";
}

/// Whether the directive with the token \p Id chooses which text is compiled.
static bool isConditional(const LexedFile &Text, TokenId Id) {
  StringRef Name = Text[directiveOf(Text, Id) + 1].Text;
  return Text[Id].InDirective &&
         (Name.starts_with("if") || Name.starts_with("el") || Name == "endif");
}

/// Whether \p Lines, in the file of \p Line, hold text that both versions have
/// and only one of them compiles.
static bool compilesOtherText(const ChangedLine &Line, LineSpan Lines) {
  const Alignment &Texts = Line.alignment();
  Side There = opposite(Line.In);
  const FileInUnits &Opposite = Line.Versions.file(There, Line.OppositePath);
  return llvm::any_of(Line.text().on(Lines), [&](TokenId Id) {
    TokenId Partner = Texts.partner(Line.In, Id);
    return Partner != NoToken &&
           Line.file().skips(Line.text()[Id].Begin.Line) !=
               Opposite.skips(Texts.file(There)[Partner].Begin.Line);
  });
}

/// Returns the macros whose definitions differ in the file of \p Line.
static std::vector<StringRef> editedMacros(const ChangedLine &Line) {
  const Alignment &Texts = Line.alignment();
  llvm::SmallSetVector<StringRef, 4> Names;
  for (Side Of : {Recorded, Other})
    for (TokenId Id = 0; Id < Texts.file(Of).size(); ++Id)
      if (Texts.partner(Of, Id) == NoToken)
        if (StringRef Name = macroOf(Texts.file(Of), Id); !Name.empty())
          Names.insert(Name);
  return {Names.begin(), Names.end()};
}

/// Returns the function that \p Line declares without defining it, or an empty
/// name. A virtual function gets none, since its declaration alters a vtable.
static StringRef prototypeOf(const ChangedLine &Line) {
  const LexedFile &Text = Line.text();
  TokenId First = *Line.tokens().begin(), End = *Line.tokens().rbegin();
  if (Text[First].InDirective)
    return "";
  while (First > 0 && !Text[First - 1].InDirective &&
         !Text.hasAny(First - 1, First, {";", "{", "}", ":"}))
    --First;
  while (End < Text.size() && !Text.hasAny(End, End + 1, {";", "{", "}"}))
    ++End;
  TokenId Open = First;
  while (Open < End && Text[Open].Text != "(")
    ++Open;
  // Without a type before it, or in capitals, the name may be that of a macro.
  const SourceToken &Name = Text[Open - 1];
  bool Declares = Text[End].Text == ";" && First + 1 < Open && Open < End &&
                  Name.IsName && llvm::any_of(Name.Text, llvm::isLower);
  if (!Declares || Text.hasAny(First, Open, {"=", "typedef"}) ||
      Text.hasAny(First, End, {";", "virtual", "override", "final"}) ||
      // This is how `std::function<Fee(int)> Rule;` looks.
      (Text.hasAny(First, Open, {"<"}) &&
       !Text.hasAny(First, Open, {">", ">>"})))
    return "";
  return Name.Text;
}

/// Whether the text of \p S has one of \p Names.
static bool mentions(VersionPair &Versions, Side Of, const Symbol &S,
                     ArrayRef<StringRef> Names) {
  if (Names.empty() || S.isOutside())
    return false;
  const LexedFile &Text = Versions.tokens(Of, S.File);
  auto Own = Text.on(S.Lines);
  return !Own.empty() && Text.hasAny(*Own.begin(), *Own.rbegin() + 1, Names);
}

/// Finds the changes that a macro, an alias, a prototype or another directive
/// may be behind. These are the changes in the units that read the line, as far
/// as no other edit explains them.
static Changes findIndirectChanges(const ChangedLine &Line,
                                   StringRef Prototype) {
  VersionPair &Versions = Line.Versions;
  const Program &Own = Versions.program(Line.In);
  TokenId First = *Line.tokens().begin();
  bool IsDirective = Line.text()[First].InDirective;
  StringRef Macro = macroOf(Line.text(), First);
  std::vector<StringRef> Macros = editedMacros(Line);
  ArrayRef<UnitId> Readers = Line.file().Readers;

  auto IsBehind = [&](const SymbolChange &Change) {
    using Kind = SymbolChange::Kind;
    const Symbol *S = Line.In == Recorded ? Change.Old : Change.New;
    if (Change.What == Kind::Recompiled || Change.What == Kind::FrameGrown)
      return false;
    // A directive can make a definition come or go without an edit to it.
    if (!S)
      return IsDirective && Change.Old && !Versions.isRewritten(Change);
    if (llvm::none_of(Own.unitsOf(S), [&](UnitId Id) {
          return llvm::binary_search(Readers, Id);
        }))
      return false;
    if (IsDirective && S->Kind == SymbolKind::Function &&
        S->File == Line.Path && S->Lines.overlaps({Line.Number, Line.Number}))
      return !isConditional(Line.text(), First) ||
             compilesOtherText(Line, S->Lines);
    if (!Prototype.empty() && (S->Kind == SymbolKind::Type ||
                               !mentions(Versions, Line.In, *S, Prototype)))
      return false;
    if (mentions(Versions, Line.In, *S, Macros))
      return !Macro.empty() && mentions(Versions, Line.In, *S, Macro);
    return Change.Old && Change.New && !Versions.isRewritten(Change) &&
           !(Line.IsInserted && Versions.followsFromEdit(*Change.New));
  };
  Changes Found;
  for (const SymbolChange &Change : Versions.Code.Changes.Symbols)
    if (IsBehind(Change))
      Found.push_back(&Change);
  return Found;
}

/// Returns the tests that load a module whose start-up or loose text, such as a
/// pragma, \p Line changes.
static TestSet testsLoading(const ChangedLine &Line) {
  const CodeComparison &Code = Line.Versions.Code;
  std::string Place = (Line.Path + ":" + Twine(Line.Number)).str();
  LineVerdict All;
  for (const ModuleChange &Change : Code.Changes.Modules)
    if (Change.Subject
            ? llvm::is_contained(Line.file().Symbols, Change.Subject) &&
                  Change.Subject->Lines.overlaps({Line.Number, Line.Number})
            : Change.What == ModuleChange::Kind::Residue &&
                  Change.Detail == Place)
      All.addAlternative(
          LineVerdict::of(Code.Recorded.testsLoading(*Change.Where),
                          HunkVerdict::Reached, Basis::Declaration));
  return All.Tests;
}

/// Whether the body of a function holds all lines of \p S.
static bool isLocal(const Symbol &S, const FileInUnits &File) {
  return llvm::any_of(File.Symbols, [&](const Symbol *Around) {
    return Around->Kind == SymbolKind::Function &&
           Around->Pieces[0].Begin.Line <= S.Lines.First &&
           S.Lines.Last <= Around->Pieces[0].End.Line;
  });
}

LineVerdict judgeDeclarationLine(const ChangedLine &Line, bool IsInBody) {
  VersionPair &Versions = Line.Versions;
  bool IsDirective = Line.text()[*Line.tokens().begin()].InDirective;
  if (!IsDirective && Line.file().isInUnusedFunction(Line.Number))
    return Line.IsRemoved ? LineVerdict() : LineVerdict{{HunkVerdict::NoTest}};

  StringRef Prototype = IsInBody ? "" : prototypeOf(Line);
  Changes Through;
  std::vector<const Symbol *> Subjects;
  // Code that is gone needs no test, and neither does a new type by itself.
  bool NeedsTest = false, IsInFunction = false;
  for (const Symbol *S : Line.file().Symbols) {
    if (!S->Lines.overlaps({Line.Number, Line.Number}) ||
        Versions.isIgnored(*S))
      continue;
    if (S->Kind == SymbolKind::Function && S->Pieces[0].Begin.Line) {
      IsInFunction |= !IsDirective;
      continue;
    }
    if (IsInBody && !isLocal(*S, Line.file()))
      continue;
    if (!Prototype.empty() &&
        (S->Kind == SymbolKind::Type || S->Kind == SymbolKind::VTable))
      continue;
    bool IsAlone = Versions.counterparts(Line.In, *S).empty();
    ArrayRef<const SymbolChange *> Own = Versions.changesTo(*S);
    if (!IsAlone && (Own.empty() || Line.isOnlyLaidOutAnew()))
      continue;
    llvm::append_range(Through, Own);
    if (IsAlone && Line.In == Recorded)
      Through.push_back(Versions.editOf(*S, 0));
    Subjects.push_back(S);
    NeedsTest |= !IsAlone || (!Line.IsRemoved && S->isFunctionOrVariable());
  }
  if (IsInBody && Subjects.empty())
    return {};
  if ((Subjects.empty() && !IsInFunction && !Line.isOnlyLaidOutAnew()) ||
      IsDirective) {
    for (const SymbolChange *Change : findIndirectChanges(Line, Prototype)) {
      Through.push_back(Change);
      if (const Symbol *S = Line.In == Recorded ? Change->Old : Change->New) {
        Subjects.push_back(S);
        NeedsTest = true;
      }
    }
  }

  LineVerdict Result =
      LineVerdict::of(Versions.testsReachedBy(Through), HunkVerdict::Reached,
                      Basis::Declaration);
  Result.addAlternative(LineVerdict::of(
      testsLoading(Line), HunkVerdict::Reached, Basis::Declaration));
  if (!Result.isTested() && !NeedsTest)
    Result.Verdict = HunkVerdict::NoEffect;
  // An edited condition that is still false here may be true in another build.
  if (TokenId First = *Line.tokens().begin();
      !Result.hasEffect() && !Line.IsRemoved &&
      isConditional(Line.text(), First) && Line.file().skips(Line.Number + 1) &&
      !Line.isOnlyLaidOutAnew())
    return {{HunkVerdict::NotAnalysable, Basis::NotCompiled}};
  Result.Subjects = std::move(Subjects);
  llvm::SetVector<const Symbol *, std::vector<const Symbol *>> Altered;
  for (const SymbolChange *Change : Through)
    if (Change->Old)
      Altered.insert(Change->Old);
  Result.Altered = Altered.takeVector();
  return Result;
}

} // namespace impact
