#include "clang-impact/Plan/Gaps.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {
namespace {

/// An edit, with its old lines in the baseline's numbering. A side without
/// lines lies between First and Last.
struct Hunk {
  const PlacedChange &In;
  const Edit &Lines;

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
  Judge(ArrayRef<Hunk> Hunks, const Tracer &Changes) : Changes(Changes) {
    for (const SymbolChange &Change : Changes.Changes.Symbols) {
      if (llvm::none_of(Hunks,
                        [&](const Hunk &H) { return H.touches(Change); }))
        Indirect.push_back(&Change);
      if (Change.New)
        findAdded(Change);
    }
    for (const Symbol *S : Changes.New.symbols())
      if (!S->isOutside())
        ByFile[S->File].push_back(S);
  }

  void judge(const Hunk &H, JudgedHunk &Result) const {
    auto Settle = [&](HunkVerdict IfTested) {
      sortUnique(Result.Tests);
      Result.Verdict = Result.Tests.empty() ? HunkVerdict::NoTest : IfTested;
    };
    const std::string &Path = H.In.File.NewPath;
    std::vector<UnitId> Readers;
    bool InFunction = false;
    for (auto [Id, U] : llvm::enumerate(Changes.New.units()))
      for (const Shared<FileFacts> &File : U->Files) {
        if (File->Path != Path)
          continue;
        if (!U->Failure.empty()) {
          Result.Verdict = HunkVerdict::NotAnalysable;
          return;
        }
        Readers.push_back(Id);
        InFunction |= llvm::any_of(File->Functions, [&](LineSpan Function) {
          return H.touchesNew(Function);
        });
      }

    std::vector<const SymbolChange *> Through;
    bool Counted = false;
    for (const SymbolChange &Change : Changes.Changes.Symbols) {
      if (!H.touches(Change) || Change.What == SymbolChange::Kind::Recompiled ||
          Change.What == SymbolChange::Kind::SkippedText)
        continue;
      if (!Change.Old || !Changes.Counts.hasCoverage(*Change.Old)) {
        Through.push_back(&Change);
      } else if (std::optional<uint32_t> Piece = pieceOf(H, Change)) {
        Counted = true;
        llvm::append_range(Result.Tests,
                           Changes.testsRunning(*Change.Old, *Piece));
      }
    }
    if (!Result.Tests.empty())
      return Settle(HunkVerdict::Executed);

    bool Added = false, Kept = false;
    for (const Symbol *S : ByFile.lookup(Path)) {
      if (!H.touchesNew(S->Lines) || S->Kind > SymbolKind::Variable)
        continue;
      (Changes.Old.definitions(S->Key).empty() ? Added : Kept) = true;
      llvm::append_range(Through, AddedFor.lookup(S));
    }
    // What is left is a macro, an alias or a declaration. It may be behind any
    // change that has no hunk of its own.
    if (!Counted && Through.empty() && !InFunction && !Added)
      for (const SymbolChange *Change : Indirect)
        if (!Change->New || llvm::any_of(Readers, [&](UnitId Id) {
              return llvm::binary_search(Changes.New.unitsOf(Change->New), Id);
            }))
          Through.push_back(Change);

    Changes.trace(Through, [&](const TestSet &Tests, auto) {
      llvm::append_range(Result.Tests, Tests);
    });
    bool AtStartup = false;
    for (const ModuleChange &Change : Changes.Changes.Modules)
      if (Change.Subject && Change.Subject->File == Path &&
          H.touchesNew(Change.Subject->Lines)) {
        AtStartup = true;
        llvm::append_range(Result.Tests, Changes.testsLoading(*Change.Where));
      }
    if (Counted || AtStartup || !Through.empty() || Added ||
        (InFunction && !Kept))
      Settle(HunkVerdict::Reached);
  }

private:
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
      for (const Symbol *S : Changes.New.definitions(Key)) {
        AddedFor[S].push_back(&Change);
        for (const Piece &Part : S->Pieces)
          llvm::append_range(Open, Part.Uses);
      }
    }
  }

  const Tracer &Changes;
  /// The changes whose own text no hunk touches.
  std::vector<const SymbolChange *> Indirect;
  llvm::DenseMap<const Symbol *, std::vector<const SymbolChange *>> AddedFor;
  llvm::StringMap<std::vector<const Symbol *>> ByFile;
};

} // namespace

std::vector<JudgedHunk> judgeHunks(ArrayRef<PlacedChange> Changed,
                                   const Tracer *Changes) {
  std::vector<Hunk> Hunks;
  for (const PlacedChange &File : Changed)
    for (const Edit &Lines : File.File.Edits)
      Hunks.push_back({File, Lines});
  std::optional<Judge> Verdicts;
  if (Changes)
    Verdicts.emplace(Hunks, *Changes);

  std::vector<JudgedHunk> Result;
  for (const Hunk &H : Hunks) {
    LineRange Shown = H.In.File.NewPath.empty() ? H.Lines.Old : H.Lines.New;
    JudgedHunk &Judged = Result.emplace_back(
        JudgedHunk{H.In.File.path(),
                   {Shown.After + 1, std::max(Shown.After + 1, Shown.last())}});
    if (!H.altersTokens())
      continue;
    if (Verdicts)
      Verdicts->judge(H, Judged);
    else
      Judged.Verdict = HunkVerdict::NotAnalysable;
  }
  return Result;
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
