#include "clang-impact/Plan/Gaps.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Sorted.h"
#include <deque>

namespace impact {
namespace {

/// An edit, with its old lines in the baseline's numbering. A side without
/// lines lies between First and Last.
struct Hunk {
  const PlacedChange &In;
  const Edit &Lines;
  JudgedHunk &Result;

  static LineSpan spanOf(LineRange Range) {
    return Range.Count ? LineSpan{Range.After + 1, Range.last()}
                       : LineSpan{Range.After, Range.After + 1};
  }
  LineSpan oldSpan() const {
    LineSpan Span = spanOf(Lines.Old);
    return {oldLineOf(In.Since, Span.First), oldLineOf(In.Since, Span.Last)};
  }
  static bool touches(LineSpan Side, bool HasLines, LineSpan Code) {
    return HasLines ? Side.overlaps(Code)
                    : Code.First <= Side.First && Side.Last <= Code.Last;
  }
  bool touchesOld(LineSpan Code) const {
    return touches(oldSpan(), Lines.Old.Count, Code);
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
    return llvm::none_of(In.Since, [&](const Edit &Drift) {
      return spanOf(Drift.New).overlaps(spanOf(Lines.Old));
    });
  }

  /// Whether it alone changes more than comments and layout.
  bool altersTokens() const {
    auto Offset = [](StringRef Text, uint32_t Lines) {
      size_t At = 0;
      while (Lines-- > 0 && At < Text.size())
        At = std::min(Text.find('\n', At), Text.size() - 1) + 1;
      return At;
    };
    StringRef Old = In.File.OldText, New = In.File.NewText;
    std::string Edited = (Old.take_front(Offset(Old, Lines.Old.After)) +
                          New.slice(Offset(New, Lines.New.After),
                                    Offset(New, Lines.New.last())) +
                          Old.drop_front(Offset(Old, Lines.Old.last())))
                             .str();
    return digestTokens(Old) != digestTokens(Edited);
  }
};

class Judge {
public:
  /// If \p Undoing, the hunks lead from the work tree back to an older version.
  Judge(ArrayRef<Hunk> Hunks, const Tracer &Changes, bool Undoing)
      : Changes(Changes), Undoing(Undoing) {
    for (const SymbolChange &Change : Changes.Changes.Symbols) {
      if (llvm::none_of(Hunks,
                        [&](const Hunk &H) { return H.touches(Change); }))
        Indirect.push_back(&Change);
      if (Change.New)
        findAdded(Change);
      if (Change.What != SymbolChange::Kind::Recompiled &&
          Change.What != SymbolChange::Kind::SkippedText &&
          Change.What != SymbolChange::Kind::Removed)
        Edits.push_back(&Change);
    }
    for (const Symbol *S : Changes.Old.symbols())
      if (!S->isOutside() && Changes.New->definitions(S->Key).empty())
        Edits.push_back(&Removals.emplace_back(
            SymbolChange{SymbolChange::Kind::Removed, S}));
    for (const Symbol *S : Changes.New->symbols())
      if (!S->isOutside())
        ByFile[S->File].push_back(S);
  }

  void judge(const Hunk &H) const {
    TestSet &Tests = H.Result.Tests;
    auto Settle = [&](HunkVerdict IfTested) {
      sortUnique(Tests);
      H.Result.Verdict = Tests.empty() ? HunkVerdict::NoTest : IfTested;
    };
    const std::string &Path = H.In.File.NewPath;
    std::vector<UnitId> Readers;
    for (auto [Id, U] : llvm::enumerate(Changes.New->units())) {
      if (!fileOf(*U, Path))
        continue;
      if (!U->Failure.empty()) {
        H.Result.Verdict = HunkVerdict::NotAnalysable;
        return;
      }
      Readers.push_back(Id);
    }

    // Code that the work tree no longer has needs no test.
    bool NeedsTest = false;
    std::vector<const SymbolChange *> Through;
    for (const SymbolChange *Change : Edits) {
      if (!H.touches(*Change))
        continue;
      if (!Change->Old || !Changes.Counts.hasCoverage(*Change->Old))
        Through.push_back(Change);
      else if (std::optional<uint32_t> Piece = pieceOf(H, *Change))
        llvm::append_range(Tests, Changes.testsRunning(*Change->Old, *Piece));
      else
        continue;
      if (Change->Old)
        H.Result.Altered.push_back(Change->Old);
      NeedsTest |= Undoing ? Change->Old != nullptr : Change->New != nullptr;
    }
    if (!Tests.empty())
      return Settle(HunkVerdict::Executed);

    bool Added = false, Kept = false, InFunction = isInFunction(H);
    for (const Symbol *S : ByFile.lookup(Path)) {
      if (!H.touchesNew(S->Lines) || S->Kind > SymbolKind::Variable)
        continue;
      (Changes.Old.definitions(S->Key).empty() ? Added : Kept) = true;
      llvm::append_range(Through, AddedFor.lookup(S));
    }
    // What is left is a macro, an alias or a declaration. It may be behind any
    // change that has no hunk of its own.
    if (!NeedsTest && Through.empty() && !InFunction && !Added) {
      for (const SymbolChange *Change : Indirect)
        if (!Change->New || llvm::any_of(Readers, [&](UnitId Id) {
              return llvm::binary_search(Changes.New->unitsOf(Change->New), Id);
            }))
          Through.push_back(Change);
      NeedsTest = !Through.empty();
    }

    if (H.Result.Altered.empty())
      for (const SymbolChange *Change : Through)
        if (Change->Old)
          H.Result.Altered.push_back(Change->Old);
    Changes.trace(Through, [&](const TestSet &Some, auto) {
      llvm::append_range(Tests, Some);
    });
    for (const ModuleChange &Change : Changes.Changes.Modules)
      if (Change.Subject && Change.Subject->File == Path &&
          H.touchesNew(Change.Subject->Lines))
        llvm::append_range(Tests, Changes.testsLoading(*Change.Where));
    if (!Tests.empty() || NeedsTest || (Added && !Undoing) ||
        (InFunction && !Kept))
      Settle(HunkVerdict::Reached);
  }

private:
  static const FileFacts *fileOf(const UnitFacts &Unit, StringRef Path) {
    auto Found = llvm::find_if(Unit.Files,
                               [&](auto &File) { return File->Path == Path; });
    return Found == Unit.Files.end() ? nullptr : Found->get();
  }

  /// Of the work tree, whether the function is used or not.
  bool isInFunction(const Hunk &H) const {
    return llvm::any_of(
        (Undoing ? Changes.Old : *Changes.New).units(), [&](auto &Unit) {
          const FileFacts *File =
              fileOf(*Unit, Undoing ? H.In.Path : H.In.File.NewPath);
          return File && llvm::any_of(File->Functions, [&](LineSpan Body) {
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
    if (Change.Piece != 0 && !H.oldSpan().overlaps(Lines(Change.Piece)))
      return std::nullopt;
    // The first line of a piece may hold its parent's condition.
    uint32_t Inner = Change.Piece;
    for (uint32_t I = Inner + 1; I < Pieces.size(); ++I)
      if (Pieces[I].Parent == Inner &&
          Lines(I).First < H.oldSpan().First + !H.Lines.Old.Count &&
          H.oldSpan().Last <= Lines(I).Last)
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
      if (!Seen.insert(Key).second || !Changes.Old.definitions(Key).empty())
        continue;
      for (const Symbol *S : Changes.New->definitions(Key)) {
        AddedFor[S].push_back(&Change);
        for (const Piece &Part : S->Pieces)
          llvm::append_range(Open, Part.Uses);
      }
    }
  }

  const Tracer &Changes;
  bool Undoing;
  /// Unlike the comparison, these include symbols that are inline or local.
  std::deque<SymbolChange> Removals;
  /// The changes to the text of symbols.
  std::vector<const SymbolChange *> Edits;
  /// The changes whose own text no hunk touches.
  std::vector<const SymbolChange *> Indirect;
  llvm::DenseMap<const Symbol *, std::vector<const SymbolChange *>> AddedFor;
  llvm::StringMap<std::vector<const Symbol *>> ByFile;
};

void judgeAll(ArrayRef<Hunk> Hunks, const Tracer &Changes, bool Undoing) {
  Judge Verdicts(Hunks, Changes, Undoing);
  for (const Hunk &H : Hunks)
    if (H.altersTokens())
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
judgeHunks(ArrayRef<PlacedChange> Changed, const Tracer *Changes,
           function_ref<Expected<Index>()> OldSide, const Settings &Rules) {
  std::deque<JudgedHunk> Results;
  std::deque<PlacedChange> Reversed;
  std::vector<Hunk> Ahead, Recorded;
  for (const PlacedChange &Placed : Changed) {
    const FileChange &File = Placed.File;
    if (Changes)
      if (Error Failure =
              undone(Placed, Changes->Base).moveInto(Reversed.emplace_back()))
        return Failure;
    for (auto [Number, Lines] : llvm::enumerate(File.Edits)) {
      LineRange Shown = File.NewPath.empty() ? Lines.Old : Lines.New;
      JudgedHunk &Result = Results.emplace_back(JudgedHunk{
          File.path(),
          {Shown.After + 1, std::max(Shown.After + 1, Shown.last())}});
      Hunk Done{Placed, Lines, Result};
      if (!Changes) {
        if (Done.altersTokens())
          Result.Verdict = HunkVerdict::NotAnalysable;
      } else if (Hunk Undone{Reversed.back(),
                             Reversed.back().File.Edits[Number], Result};
                 !Done.startsAtBaseline() && Undone.startsAtBaseline()) {
        Recorded.push_back(Undone);
      } else {
        Ahead.push_back(Done);
      }
    }
  }

  if (!Ahead.empty())
    judgeAll(Ahead, *Changes, /*Undoing=*/false);
  if (!Recorded.empty()) {
    Expected<Index> Before = OldSide();
    if (!Before)
      return Before.takeError();
    const Baseline &Base = Changes->Base;
    Tracer Undone(Base);
    Undone.compareWith(*Before, Base.Modules, Rules);
    judgeAll(Recorded, Undone,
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
