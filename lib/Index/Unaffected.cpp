#include "Unaffected.h"
#include "Tokens.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/Support/Path.h"

namespace impact {

std::optional<std::string>
UnaffectedUnits::textOf(const std::string &Path) const {
  auto Over = Files.Overlay.find(Path);
  return Over == Files.Overlay.end() ? readIfThere(Files.Paths.absolute(Path))
                                     : Over->second;
}

const ConfinedEdit *UnaffectedUnits::editOf(const FileFacts &Seen,
                                            Digest OldContent) {
  auto [Known, IsNew] = Edits.try_emplace(&Seen);
  if (IsNew) {
    auto Old = OldTexts.find(Seen.Path);
    std::optional<std::string> New = textOf(Seen.Path);
    if (New && Old != OldTexts.end() && digestOf(Old->second) == OldContent)
      Known->second = confineEdit(Old->second, *New, Seen);
  }
  const std::optional<ConfinedEdit> &Edit = Known->second;
  return Edit ? &*Edit : nullptr;
}

/// Whether \p Unit emits, instantiates or evaluates a body that \p Edit alters.
static bool notices(const UnitFacts &Unit, StringRef File,
                    const ConfinedEdit &Edit) {
  return llvm::any_of(Edit.Bodies, [&](const BodySpan &Body) {
    LineSpan Lines{Body.Open.Line, Body.Close.Line};
    return llvm::binary_search(Unit.Evaluated, bodyKey(File, Lines.Last)) ||
           llvm::any_of(Unit.Symbols, [&](const Shared<Symbol> &S) {
             // A class spans the bodies of its members.
             return S->Lines.overlaps(Lines) && S->File == File &&
                    S->Kind != SymbolKind::VTable &&
                    (S->Kind != SymbolKind::Type ||
                     S->Lines.First > Lines.First);
           });
  });
}

/// Moves the lines of \p Unit in the file \p Seen as \p Edit says. Columns
/// stay, since only the order of the tests goes by these positions.
void UnaffectedUnits::moveLines(UnitFacts &Unit, const FileFacts &Seen,
                                const ConfinedEdit &Edit) {
  auto Move = [&](LineSpan &Lines) {
    Lines = {Edit.lineOf(Lines.First), Edit.lastLineOf(Lines.Last)};
  };
  for (Shared<Symbol> &S : Unit.Symbols) {
    if (S->File != Seen.Path)
      continue;
    Shared<Symbol> &Moved = MovedSymbols[S.get()];
    if (!Moved) {
      Symbol Copy = *S;
      Move(Copy.Lines);
      for (Piece &Part : Copy.Pieces) {
        Part.Begin.Line = Edit.lineOf(Part.Begin.Line);
        Part.End.Line = Edit.lastLineOf(Part.End.Line);
      }
      Moved = std::make_shared<Symbol>(std::move(Copy));
    }
    S = Moved;
  }
  for (LooseText &Text : Unit.Residue)
    if (Text.File == Seen.Path)
      Text.Line = Edit.lineOf(Text.Line);

  Shared<FileFacts> &Moved = MovedFiles[&Seen];
  if (!Moved) {
    FileFacts Copy{.Path = Seen.Path,
                   .Functions = Seen.Functions,
                   .Parsed = true,
                   .SkippedLines = Seen.SkippedLines};
    llvm::for_each(Copy.Functions, Move);
    // Skipped lines lie between two directives.
    auto DirectiveAt = [&](uint32_t Line) {
      auto Own = Edit.Displaced.find(Line);
      return Own == Edit.Displaced.end() ? Edit.lineOf(Line) : Own->second;
    };
    for (LineSpan &Lines : Copy.SkippedLines)
      Lines = {DirectiveAt(Lines.First - 1) + 1,
               DirectiveAt(Lines.Last + 1) - 1};
    llvm::erase_if(Copy.SkippedLines,
                   [](LineSpan Lines) { return Lines.First == 1; });
    llvm::sort(Copy.SkippedLines);
    Moved = std::make_shared<FileFacts>(std::move(Copy));
  }
  *std::ranges::find(Unit.Files, &Seen, &Shared<FileFacts>::get) = Moved;
}

/// Whether the facts of \p Unit rest on more of \p File than its tokens.
static bool goesByText(const UnitFacts &Unit, StringRef File) {
  return llvm::any_of(Unit.Residue,
                      [&](const LooseText &Text) {
                        return !Text.Line && Text.File == File;
                      }) ||
         llvm::any_of(Unit.Symbols, [](const Shared<Symbol> &S) {
           return !S->NotUnderstood.empty();
         });
}

bool UnaffectedUnits::redefines(const UnitFacts &Unit,
                                ArrayRef<std::string> Macros) {
  return !Macros.empty() &&
         llvm::any_of(Unit.Inputs, [&](const Shared<UnitInput> &Read) {
           auto [Own, IsNew] = Defined.try_emplace(Read->Path);
           if (IsNew) {
             std::string Text = textOf(Read->Path).value_or("");
             StringRef Last;
             for (const RawToken &Token : lexTokens(Text))
               if (StringRef Before = std::exchange(Last, Token.Text);
                   Before == "define" || Before == "undef")
                 Own->second.insert(Token.Text);
           }
           const llvm::StringSet<> &Names = Own->second;
           return llvm::any_of(
               Macros, [&](StringRef Name) { return Names.contains(Name); });
         });
}

std::optional<UnaffectedUnit> UnaffectedUnits::carry(const UnitFacts &Old) {
  if (!Old.Failure.empty())
    return std::nullopt;
  UnitFacts New = Old;
  std::map<const FileFacts *, const ConfinedEdit *> Edited;
  for (Shared<UnitInput> &Read : New.Inputs) {
    Shared<UnitInput> Now = Files.input(Read->Path);
    if (Now->Content == Read->Content)
      continue;
    std::string Path = Files.identify(Files.Paths.absolute(Read->Path));
    auto Seen = llvm::find_if(
        Old.Files, [&](const auto &File) { return File->Path == Path; });
    const ConfinedEdit *Edit =
        Seen == Old.Files.end() ? nullptr : editOf(**Seen, Read->Content);
    if (!Edit || notices(Old, Path, *Edit) || goesByText(Old, Path) ||
        redefines(Old, Edit->Tested))
      return std::nullopt;
    Edited[Seen->get()] = Edit;
    Read = std::move(Now);
  }

  using llvm::sys::path::stem;
  Hasher Group;
  bool HasNewCode = false;
  for (auto [Seen, Edit] : Edited) {
    moveLines(New, *Seen, *Edit);
    // A header's own source completes types that the other units do not know.
    if (Edit->HasNewCode)
      Group.add(encode(*Seen)).add(stem(Seen->Path) == stem(Old.File));
    HasNewCode |= Edit->HasNewCode;
  }
  Group.add(encode(Old.CodeFlags));
  return UnaffectedUnit{std::make_shared<UnitFacts>(std::move(New)),
                        HasNewCode ? Group.digest() : 0};
}

static std::string withoutPositions(Symbol S) {
  S.Lines = {};
  for (Piece &Part : S.Pieces)
    Part.Begin = Part.End = {};
  return encode(S);
}

bool meanTheSame(const UnitFacts &A, const UnitFacts &B) {
  auto PathOf = [](const Shared<UnitInput> &Read) -> StringRef {
    return Read->Path;
  };
  auto CodeOf = [](const Shared<Symbol> &S) { return withoutPositions(*S); };
  return A.Failure == B.Failure && A.Counted == B.Counted &&
         A.UndefinedNames == B.UndefinedNames &&
         std::ranges::equal(A.Inputs, B.Inputs, {}, PathOf, PathOf) &&
         std::ranges::equal(A.Residue, B.Residue, {}, &LooseText::Content,
                            &LooseText::Content) &&
         std::ranges::equal(A.Symbols, B.Symbols, {}, CodeOf, CodeOf);
}

} // namespace impact
