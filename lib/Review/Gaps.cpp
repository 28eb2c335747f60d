#include "clang-impact/Review/Gaps.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Index/TokenText.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <deque>

namespace impact {
namespace {

/// An edit, with its old lines in the baseline's numbering. A side without
/// lines lies between First and Last.
struct Hunk {
  const PlacedChange &In;
  const Edit &Lines;
  JudgedHunk &Result;
  /// Whether it alone changes more than comments and layout.
  bool AltersTokens;
  /// Whether it only adds declarations, and no directive.
  bool OnlyDeclares;
  LineSpan OldSpan = {oldLineOf(In.Since, spanOf(Lines.Old).First),
                      oldLineOf(In.Since, spanOf(Lines.Old).Last)};

  static LineSpan spanOf(LineRange Range) {
    return Range.Count ? LineSpan{Range.After + 1, Range.last()}
                       : LineSpan{Range.After, Range.After + 1};
  }
  static bool touches(LineSpan Side, bool HasLines, LineSpan Code) {
    return HasLines ? Side.overlaps(Code)
                    : Code.First <= Side.First && Side.Last <= Code.Last;
  }
  bool touchesOld(LineSpan Code) const {
    return touches(OldSpan, Lines.Old.Count, Code);
  }
  bool touchesNew(LineSpan Code) const {
    return touches(spanOf(Lines.New), Lines.New.Count, Code);
  }
  bool touches(const SymbolChange &Change) const {
    return (Change.Old && Change.Old->File == In.Path &&
            touchesOld(Change.Old->Lines)) ||
           (Change.New && Change.New->File == In.File.NewPath &&
            touchesNew(Change.New->Lines));
  }

  /// Whether the baseline has its old side.
  bool startsAtBaseline() const {
    LineSpan Own = spanOf(Lines.Old);
    auto Near = llvm::partition_point(In.Since, [&](const Edit &Drift) {
      return spanOf(Drift.New).Last < Own.First;
    });
    return Near == In.Since.end() || !spanOf(Near->New).overlaps(Own);
  }
};

class Judge {
public:
  /// If \p Undoing, the hunks lead from the work tree back to an older version.
  Judge(ArrayRef<Hunk> Hunks, const CodeComparison &Code, bool Undoing)
      : Code(Code), Undoing(Undoing) {
    for (const Hunk &H : Hunks) {
      Files[H.In.Path].Hunks.push_back(&H);
      if (H.In.File.NewPath != H.In.Path)
        Files[H.In.File.NewPath].Hunks.push_back(&H);
    }
    for (const SymbolChange &Change : Code.Changes.Symbols) {
      if (llvm::none_of(filesOf(Change), [&](const File *In) {
            return llvm::any_of(
                In->Hunks, [&](const Hunk *H) { return H->touches(Change); });
          }))
        Indirect.push_back(&Change);
      else if (Change.Old && Change.Old->Kind == SymbolKind::Type)
        EditedTypes.insert(Change.Old->Key);
      if (Change.New)
        findAdded(Change);
      if (Change.What != SymbolChange::Kind::Recompiled &&
          Change.What != SymbolChange::Kind::Removed)
        addEdit(Change);
    }
    for (const Symbol *S : Code.Recorded.Old.symbols())
      if (Files.contains(S->File) && !S->isOutside() &&
          Code.New.definitions(S->Key).empty())
        addEdit(Removals.emplace_back(
            SymbolChange{SymbolChange::Kind::Removed, S}));
    for (const Symbol *S : Code.New.symbols())
      if (File *In = find(S->File); In && S->isFunctionOrVariable())
        In->Symbols.push_back(S);
    for (auto [Id, U] : llvm::enumerate(Code.New.units()))
      for (const Shared<FileFacts> &Read : U->Files)
        if (File *In = find(Read->Path)) {
          In->Readers.push_back(Id);
          In->Failed |= !U->Failure.empty();
        }
    for (const Shared<UnitFacts> &U :
         (Undoing ? Code.Recorded.Old : Code.New).units())
      for (const Shared<FileFacts> &Read : U->Files)
        if (File *In = find(Read->Path))
          In->Views.insert(Read.get());
  }

  void judge(const Hunk &H) const {
    TestSet &Tests = H.Result.Tests;
    auto Settle = [&](HunkVerdict IfTested) {
      sortUnique(Tests);
      H.Result.Verdict = Tests.empty() ? HunkVerdict::NoTest : IfTested;
    };
    const std::string &Path = H.In.File.NewPath;
    const File &Was = Files.at(H.In.Path), &Is = Files.at(Path);
    if (Is.Failed) {
      H.Result.Verdict = HunkVerdict::NotAnalysable;
      return;
    }

    // Code that the work tree no longer has needs no test.
    bool NeedsTest = false;
    std::vector<const SymbolChange *> Through;
    llvm::SmallSetVector<const SymbolChange *, 4> Touched;
    for (const File *In : {&Was, &Is})
      for (const SymbolChange *Change : In->Edits)
        if (H.touches(*Change))
          Touched.insert(Change);
    for (const SymbolChange *Change : Touched) {
      if (!Change->Old || !Code.Recorded.Counts.hasCoverage(*Change->Old))
        Through.push_back(Change);
      else if (std::optional<uint32_t> Piece = pieceOf(H, *Change))
        llvm::append_range(Tests,
                           Code.Recorded.testsRunning(*Change->Old, *Piece));
      else
        continue;
      if (Change->Old)
        H.Result.Altered.push_back(Change->Old);
      NeedsTest |= Undoing ? Change->Old != nullptr : Change->New != nullptr;
    }
    if (!Tests.empty())
      return Settle(HunkVerdict::Executed);

    bool Added = false, Kept = false,
         InFunction = isInFunction(H, Undoing ? Was : Is);
    for (const Symbol *S : Is.Symbols) {
      if (!H.touchesNew(S->Lines))
        continue;
      (Code.Recorded.Old.definitions(S->Key).empty() ? Added : Kept) = true;
      llvm::append_range(Through, AddedFor.lookup(S));
    }
    // What is left is a macro, an alias or a declaration. It may be behind any
    // change that has no hunk of its own. A new prototype is not taken to be
    // behind what a new layout explains.
    if (!NeedsTest && Through.empty() && !InFunction && !Added) {
      for (const SymbolChange *Change : Indirect)
        if (!Change->New ||
            (!(H.OnlyDeclares && usesEditedType(*Change->New)) &&
             llvm::any_of(Is.Readers, [&](UnitId Id) {
               return llvm::binary_search(Code.New.unitsOf(Change->New), Id);
             })))
          Through.push_back(Change);
      NeedsTest = !Through.empty();
    }

    if (H.Result.Altered.empty())
      for (const SymbolChange *Change : Through)
        if (Change->Old)
          H.Result.Altered.push_back(Change->Old);
    if (!Through.empty())
      Code.Recorded.trace(
          Through, Code.Changes.SeenByPrebuilt,
          [&](const TestSet &Some, auto) { llvm::append_range(Tests, Some); });
    for (const ModuleChange &Change : Code.Changes.Modules)
      if (Change.Subject && Change.Subject->File == Path &&
          H.touchesNew(Change.Subject->Lines))
        llvm::append_range(Tests, Code.Recorded.testsLoading(*Change.Where));
    if (!Tests.empty() || NeedsTest || (Added && !Undoing) ||
        (InFunction && !Kept))
      Settle(HunkVerdict::Reached);
  }

private:
  /// What bears on the hunks of one file.
  struct File {
    std::vector<const Hunk *> Hunks;
    /// The changes to the text of its symbols.
    std::vector<const SymbolChange *> Edits;
    /// Of the new version: its functions and variables, and its units.
    std::vector<const Symbol *> Symbols;
    std::vector<UnitId> Readers;
    bool Failed = false;
    /// Of the work tree.
    llvm::SmallPtrSet<const FileFacts *, 2> Views;
  };

  File *find(StringRef Path) {
    auto Found = Files.find(Path);
    return Path.empty() || Found == Files.end() ? nullptr : &Found->second;
  }

  llvm::SmallSetVector<File *, 2> filesOf(const SymbolChange &Change) {
    llvm::SmallSetVector<File *, 2> Found;
    for (const Symbol *Side : {Change.Old, Change.New})
      if (File *In = Side ? find(Side->File) : nullptr)
        Found.insert(In);
    return Found;
  }

  void addEdit(const SymbolChange &Change) {
    for (File *In : filesOf(Change))
      In->Edits.push_back(&Change);
  }

  bool usesEditedType(const Symbol &S) const {
    return llvm::any_of(S.Pieces, [&](const Piece &Part) {
      return llvm::any_of(
          Part.Uses, [&](Use Used) { return EditedTypes.contains(Used.Key); });
    });
  }

  /// Whether the function is used or not.
  bool isInFunction(const Hunk &H, const File &In) const {
    return llvm::any_of(In.Views, [&](const FileFacts *View) {
      return llvm::any_of(View->Functions, [&](LineSpan Body) {
        return Undoing ? H.touchesOld(Body) : H.touchesNew(Body);
      });
    });
  }

  /// The innermost piece with the hunk in it, if that is the changed piece or
  /// lies below it.
  static std::optional<uint32_t> pieceOf(const Hunk &H,
                                         const SymbolChange &Change) {
    const std::vector<Piece> &Pieces = Change.Old->Pieces;
    auto Lines = [&](uint32_t I) {
      return LineSpan{Pieces[I].Begin.Line, Pieces[I].End.Line};
    };
    if (Change.Old->File != H.In.Path)
      return Change.Piece;
    if (Change.Piece != 0 && !H.OldSpan.overlaps(Lines(Change.Piece)))
      return std::nullopt;
    // The first line of a piece may hold its parent's condition.
    uint32_t Inner = Change.Piece;
    for (uint32_t I = Inner + 1; I < Pieces.size(); ++I)
      if (Pieces[I].Parent == Inner &&
          Lines(I).First < H.OldSpan.First + !H.Lines.Old.Count &&
          H.OldSpan.Last <= Lines(I).Last)
        Inner = I;
    return Inner;
  }

  /// Notes the new symbols that a changed piece leads to.
  void findAdded(const SymbolChange &Change) {
    std::vector<Use> Open;
    if (Change.Old)
      for (auto [I, Match] :
           llvm::enumerate(matchPieces(*Change.Old, *Change.New)))
        if (Change.Old->Kind == SymbolKind::VTable ||
            (!Match.Same && Match.Old == Change.Piece))
          llvm::append_range(Open, Change.New->Pieces[I].Uses);
    llvm::DenseSet<Digest> Seen;
    while (!Open.empty()) {
      Digest Key = Open.back().Key;
      Open.pop_back();
      if (!Seen.insert(Key).second ||
          !Code.Recorded.Old.definitions(Key).empty())
        continue;
      for (const Symbol *S : Code.New.definitions(Key)) {
        AddedFor[S].push_back(&Change);
        for (const Piece &Part : S->Pieces)
          llvm::append_range(Open, Part.Uses);
      }
    }
  }

  const CodeComparison &Code;
  bool Undoing;
  /// Unlike the comparison, these include symbols that are inline or local.
  std::deque<SymbolChange> Removals;
  /// The changes whose own text no hunk touches.
  std::vector<const SymbolChange *> Indirect;
  llvm::DenseMap<const Symbol *, std::vector<const SymbolChange *>> AddedFor;
  llvm::DenseSet<Digest> EditedTypes;
  llvm::StringMap<File> Files;
};

void judgeAll(ArrayRef<Hunk> Hunks, const CodeComparison &Code, bool Undoing) {
  Judge Verdicts(Hunks, Code, Undoing);
  for (const Hunk &H : Hunks)
    if (H.AltersTokens)
      Verdicts.judge(H);
}

Expected<PlacedChange> undone(PlacedChange Placed, const Baseline &Base) {
  FileChange &File = Placed.File;
  swapSides(File);
  if (Base.Texts.contains(File.OldPath))
    Placed.Path = File.OldPath;
  if (Error Failure = compareTexts(Base.textOf(Placed.Path), File.OldText)
                          .moveInto(Placed.Since))
    return Failure;
  return Placed;
}

} // namespace

Expected<std::vector<JudgedHunk>>
judgeHunks(ArrayRef<PlacedChange> Changed, const CodeComparison *Code,
           function_ref<Expected<Index>()> OldSide, const Settings &Rules) {
  std::deque<JudgedHunk> Results;
  std::deque<PlacedChange> Reversed;
  std::vector<Hunk> Ahead, Recorded;
  for (const PlacedChange &Placed : Changed) {
    const FileChange &File = Placed.File;
    if (Code)
      if (Error Failure = undone(Placed, Code->Recorded.Base)
                              .moveInto(Reversed.emplace_back()))
        return Failure;
    TokenText Old(File.OldText), New(File.NewText);
    for (auto [Number, Lines] : llvm::enumerate(File.Edits)) {
      LineRange Shown = File.NewPath.empty() ? Lines.Old : Lines.New;
      JudgedHunk &Result = Results.emplace_back(JudgedHunk{
          File.path(),
          {Shown.After + 1, std::max(Shown.After + 1, Shown.last())}});
      StringRef Text = New.lines(Lines.New.After, Lines.New.Count);
      bool Alters = Old.isAlteredBy(Lines.Old.After, Lines.Old.Count, Text);
      bool OnlyDeclares = Lines.Old.Count == 0 && !Text.contains('#');
      Hunk Done{Placed, Lines, Result, Alters, OnlyDeclares};
      if (!Code) {
        if (Alters)
          Result.Verdict = HunkVerdict::NotAnalysable;
      } else if (Hunk Undone{Reversed.back(),
                             Reversed.back().File.Edits[Number], Result,
                             Alters};
                 !Done.startsAtBaseline() && Undone.startsAtBaseline()) {
        Recorded.push_back(Undone);
      } else {
        Ahead.push_back(Done);
      }
    }
  }

  if (!Ahead.empty())
    judgeAll(Ahead, *Code, /*Undoing=*/false);
  if (!Recorded.empty()) {
    Expected<Index> Before = OldSide();
    if (!Before)
      return Before.takeError();
    judgeAll(Recorded,
             compareCode(Code->Recorded, *Before, Code->Recorded.Base.Modules,
                         Rules, Code->Prebuilt),
             /*Undoing=*/true);
  }
  return std::vector(Results.begin(), Results.end());
}

double testedPercent(ArrayRef<JudgedHunk> Hunks) {
  double Effective = 0, Tested = 0;
  for (const JudgedHunk &H : Hunks) {
    Effective += H.Verdict != HunkVerdict::NoEffect;
    Tested += !H.Tests.empty();
  }
  return Effective > 0 ? 100 * Tested / Effective : 100;
}

} // namespace impact
