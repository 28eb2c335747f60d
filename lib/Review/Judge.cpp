// Takes each edit apart into lines, and joins the lines that are judged alike.

#include "clang-impact/Review/Judge.h"
#include "LineVerdict.h"
#include "NestedBuilds.h"
#include "NewPaths.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

/// Returns the lines of \p Range. An empty range has the two lines around it.
static LineSpan spanOf(LineRange Range) {
  return Range.Count ? LineSpan{Range.After + 1, Range.last()}
                     : LineSpan{Range.After, Range.After + 1};
}

/// Whether \p Edits leave \p Lines of their new side as they were. With
/// \p AndAround, a removal next to the lines counts as an edit of them.
static bool keeps(ArrayRef<Edit> Edits, LineSpan Lines, bool AndAround) {
  const Edit *Near = llvm::partition_point(Edits, [&](const Edit &Each) {
    return spanOf(Each.New).Last < Lines.First;
  });
  for (; Near != Edits.end() && spanOf(Near->New).overlaps(Lines); ++Near)
    if (Near->New.Count || AndAround)
      return false;
  return true;
}

static LineVerdict judgeLine(const ChangedLine &Line) {
  auto Tokens = Line.tokens();
  if (Tokens.empty() || Line.file().skips(Line.Number))
    return {};
  if (Line.text()[*Tokens.begin()].InDirective)
    return judgeDeclarationLine(Line);
  bool IsAllInBodies = false;
  LineVerdict Result = judgeFunctionLine(Line, IsAllInBodies);
  return Result.hasEffect() ? Result
                            : judgeDeclarationLine(Line, IsAllInBodies);
}

static const LineVerdict NotCompiled{
    {HunkVerdict::NotAnalysable, Basis::NotCompiled}};

namespace {

/// A changed file, and how the baseline's text differs from its new side.
struct FileToJudge {
  const PlacedChange &Placed;
  /// The baseline's name for the file that the new side is compared with.
  std::string RecordedPath;
  std::vector<Edit> SinceRecorded;
};

class ChangeJudge {
public:
  ChangeJudge(const Change &Whole, const SelectionInput &In,
              function_ref<Expected<Index>()> OldSide)
      : Whole(Whole), In(In), OldSide(OldSide),
        Ahead(*In.Code, In.Rules, [&In](StringRef Path) {
          return In.Now.TextOf(Path).value_or("");
        }) {}

  /// Whether all units that read \p File parse, now and in the baseline.
  bool canAnalyse(const FileToJudge &File) {
    return !Ahead.file(Other, File.Placed.File.NewPath).Failed &&
           !Ahead.file(Recorded, File.RecordedPath).Failed;
  }

  /// Returns a verdict for each line that \p Lines adds, or one for the removal
  /// if it adds none.
  Expected<std::vector<LineVerdict>> judgeEdit(const FileToJudge &File,
                                               const Edit &Lines) {
    std::vector<LineVerdict> Verdicts;
    for (uint32_t Line = Lines.New.After + 1; Line <= Lines.New.last(); ++Line)
      if (Error Failure =
              judgeAdded(File, Lines, Line).moveInto(Verdicts.emplace_back()))
        return Failure;
    attachPunctuation(File, Lines, Verdicts);
    if (llvm::any_of(Verdicts, std::mem_fn(&LineVerdict::hasEffect)))
      return Verdicts;
    // Whatever the edit adds then stands in the place of the code that it took.
    Expected<LineVerdict> Removal = judgeRemoved(File, Lines);
    if (!Removal)
      return Removal.takeError();
    return std::vector(std::max(1U, Lines.New.Count), *Removal);
  }

private:
  /// Returns the baseline beside the code before the change, which is indexed
  /// on the first call.
  Expected<VersionPair &> behind() {
    if (Behind)
      return *Behind;
    if (Error Failure = OldSide().moveInto(OldUnits))
      return Failure;
    OldCode.emplace(compareCode(In.Code->Recorded, OldUnits, In.Base.Modules,
                                In.Rules, In.Code->Prebuilt));
    return Behind.emplace(*OldCode, In.Rules, [this](StringRef Path) {
      auto File = std::ranges::find(Whole, Path, &FileChange::OldPath);
      if (File != Whole.end())
        return File->OldText;
      return llvm::is_contained(
                 llvm::map_range(Whole, std::mem_fn(&FileChange::NewPath)),
                 Path)
                 ? std::string()
                 : In.Now.TextOf(Path).value_or("");
    });
  }

  /// Whether the baseline has the old side of \p Lines.
  bool startsAtBaseline(const FileToJudge &File, const Edit &Lines) const {
    if (File.Placed.File.OldPath.empty())
      return !In.Base.Texts.contains(File.RecordedPath);
    return keeps(File.Placed.Since, spanOf(Lines.Old), /*AndAround=*/true);
  }

  Expected<LineVerdict> judgeAdded(const FileToJudge &File, const Edit &Lines,
                                   uint32_t Line) {
    const FileChange &Sides = File.Placed.File;
    if (Ahead.tokens(Other, Sides.NewPath).on({Line, Line}).empty())
      return LineVerdict();
    if (Ahead.file(Other, Sides.NewPath).skips(Line))
      return NotCompiled;
    bool IsInserted = Lines.Old.Count == 0;
    LineVerdict Result;
    if (startsAtBaseline(File, Lines) ||
        !keeps(File.SinceRecorded, {Line, Line}, /*AndAround=*/false)) {
      Result = judgeLine({Ahead, Other, Sides.NewPath, File.RecordedPath, Line,
                          /*IsRemoved=*/false, IsInserted});
    } else {
      Expected<VersionPair &> Versions = behind();
      if (!Versions)
        return Versions.takeError();
      Result = judgeLine({*Versions, Recorded, File.RecordedPath, Sides.OldPath,
                          oldLineOf(File.SinceRecorded, Line),
                          /*IsRemoved=*/false, IsInserted});
    }
    addUnrecordedPaths(Result, Sides.NewPath, Line);
    return Result;
  }

  /// Returns the best verdict among the lines that \p Lines removes.
  Expected<LineVerdict> judgeRemoved(const FileToJudge &File,
                                     const Edit &Lines) {
    const FileChange &Sides = File.Placed.File;
    const FileInUnits &Now = Ahead.file(Other, Sides.NewPath);
    LineSpan Place = spanOf(Lines.New);
    if (Now.skips(Place.First) || Now.skips(Place.Last))
      return NotCompiled;

    LineSpan Gone = spanOf(Lines.Old);
    // An added line that opens a comment takes away the code below it.
    if (Lines.Old.Count == 0) {
      if (!Ahead.tokens(Other, Sides.NewPath).on(Place).empty())
        return LineVerdict();
      Gone.First = Gone.Last;
    }
    LineVerdict Best;
    if (startsAtBaseline(File, Lines) ||
        !keeps(File.SinceRecorded, Place, /*AndAround=*/true)) {
      for (uint32_t Line = Gone.First; Line <= Gone.Last; ++Line)
        if (keeps(File.Placed.Since, {Line, Line}, /*AndAround=*/false))
          Best.addAlternative(judgeLine(
              {Ahead, Recorded, File.Placed.Path, Sides.NewPath,
               oldLineOf(File.Placed.Since, Line), /*IsRemoved=*/true}));
    } else {
      Expected<VersionPair &> Versions = behind();
      if (!Versions)
        return Versions.takeError();
      for (uint32_t Line = Gone.First; Line <= Gone.Last; ++Line)
        Best.addAlternative(
            judgeLine({*Versions, Other, Sides.OldPath, File.RecordedPath, Line,
                       /*IsRemoved=*/true}));
    }
    if (!Best.hasEffect() && liesInUnusedFunction(Now, Place))
      Best.Verdict = HunkVerdict::NoTest;
    if (Best.hasEffect())
      addUnrecordedPaths(Best, Sides.NewPath, Place.First);
    return Best;
  }

  static bool liesInUnusedFunction(const FileInUnits &File, LineSpan Place) {
    for (const FileFacts *View : File.Views)
      for (LineSpan Function : View->Functions)
        if (Function.First <= Place.First && Place.Last <= Function.Last)
          return File.isInUnusedFunction(Place.First);
    return false;
  }

  /// Adds the tests that may come to a line of the work tree in a way that no
  /// coverage shows.
  void addUnrecordedPaths(LineVerdict &Result, StringRef Path, uint32_t Line) {
    if (Result.Verdict == HunkVerdict::Executed)
      return;
    auto Reach = [&](const TestSet &Tests, Basis Why) {
      Result.Verdict = HunkVerdict::Reached;
      Result.Why = Why;
      Result.Tests = Tests;
      llvm::append_range(Result.Meeting, Tests);
      sortUnique(Result.Meeting);
    };
    if (!Result.Subjects.empty()) {
      if (!Paths)
        Paths.emplace(Ahead, In.Now);
      const Arrivals &Coming = Paths->testsComingTo(Result.Subjects);
      if (!Result.isTested() && !Coming.Recorded.empty())
        Reach(Coming.Recorded, Basis::Caller);
      else if (!Result.isTested() && !Coming.New.empty())
        Reach({}, Basis::NewTest);
      Result.NewTests = Coming.New;
    }
    if (Result.Verdict != HunkVerdict::NoTest)
      return;
    if (!Nested)
      Nested.emplace(Ahead);
    if (TestSet Tests = Nested->testsReaching(Path, Line); !Tests.empty())
      Reach(Tests, Basis::NestedBuild);
  }

  /// Gives a line of braces the verdict of the code that it opens or closes, so
  /// that it makes no hunk of its own.
  void attachPunctuation(const FileToJudge &File, const Edit &Lines,
                         std::vector<LineVerdict> &Verdicts) {
    const std::string &Path = File.Placed.File.NewPath;
    auto LineAt = [&](size_t Row) {
      return ChangedLine{Ahead, Other, Path, File.RecordedPath,
                         static_cast<uint32_t>(Lines.New.After + Row + 1)};
    };
    std::vector<size_t> Code, Braces;
    for (size_t Row = 0; Row < Verdicts.size(); ++Row)
      if (Verdicts[Row].hasEffect() && Verdicts[Row].Why != Basis::NotCompiled)
        (LineAt(Row).isPunctuation() ? Braces : Code).push_back(Row);
    if (Code.empty())
      return;
    for (size_t Row : Braces) {
      ChangedLine Line = LineAt(Row);
      TokenId Last = *Line.tokens().rbegin();
      bool Opens = Line.text().hasAny(Last, Last + 1, {"{", "else"});
      auto Next = llvm::upper_bound(Code, Row);
      bool TakesNext = Next == Code.begin() || (Opens && Next != Code.end());
      Verdicts[Row] = Verdicts[TakesNext ? *Next : *std::prev(Next)];
    }
  }

  const Change &Whole;
  const SelectionInput &In;
  function_ref<Expected<Index>()> OldSide;
  /// The baseline beside the work tree.
  VersionPair Ahead;
  std::optional<NewPaths> Paths;
  std::optional<NestedBuilds> Nested;
  /// What behind() returns, and what that refers to.
  Index OldUnits;
  std::optional<CodeComparison> OldCode;
  std::optional<VersionPair> Behind;
};

} // namespace

/// Adds a hunk for each run of equal \p Verdicts, which judgeEdit() returned.
static void addHunks(const FileChange &File, const Edit &Lines,
                     ArrayRef<LineVerdict> Verdicts,
                     std::vector<JudgedHunk> &Hunks) {
  uint32_t Line = (File.NewPath.empty() ? Lines.Old : Lines.New).After + 1;
  while (!Verdicts.empty()) {
    const Judgement &Judged = Verdicts.front();
    ArrayRef<LineVerdict> Run = Verdicts.take_while(
        [&](const Judgement &Next) { return Next == Judged; });
    LineVerdict All;
    for (const LineVerdict &Each : Run)
      All.addPart(Each);
    uint32_t Count = File.NewPath.empty() ? Lines.Old.Count : Run.size();
    Hunks.push_back({Judged,
                     File.path(),
                     {Line, Line + Count - 1},
                     /*IsRemoval=*/Lines.New.Count == 0,
                     std::move(All.Meeting),
                     std::move(All.Altered)});
    Line += Count;
    Verdicts = Verdicts.drop_front(Run.size());
  }
}

/// Returns the verdicts for an edit whose code cannot be analysed.
static std::vector<LineVerdict> judgeByTokens(const TokenText &New,
                                              LineRange Added) {
  std::vector Verdicts(
      std::max(1U, Added.Count),
      LineVerdict{{HunkVerdict::NotAnalysable, Basis::NotParsed}});
  auto Rows = llvm::seq(Added.Count);
  auto HasCode = [&](uint32_t Row) { return New.hasTokens(Added.After + Row); };
  if (llvm::any_of(Rows, HasCode))
    for (uint32_t Row : Rows)
      if (!HasCode(Row))
        Verdicts[Row] = {};
  return Verdicts;
}

Expected<std::vector<JudgedHunk>>
judgeHunks(const Change &Whole, ArrayRef<PlacedChange> Changed,
           const SelectionInput &In, function_ref<Expected<Index>()> OldSide) {
  std::vector<JudgedHunk> Hunks;
  std::optional<ChangeJudge> Judge;
  if (In.Code && !Changed.empty())
    Judge.emplace(Whole, In, OldSide);
  for (const PlacedChange &Placed : Changed) {
    const FileChange &Sides = Placed.File;
    FileToJudge File{Placed, In.Base.Texts.contains(Sides.NewPath)
                                 ? Sides.NewPath
                                 : Placed.Path};
    if (Error Failure =
            compareTexts(In.Base.textOf(File.RecordedPath), Sides.NewText)
                .moveInto(File.SinceRecorded))
      return Failure;
    TokenText Old(Sides.OldText), New(Sides.NewText);
    for (const Edit &Lines : Sides.Edits) {
      std::vector<LineVerdict> Verdicts;
      if (!Old.isAlteredBy(Lines.Old.After, Lines.Old.Count,
                           New.lines(Lines.New.After, Lines.New.Count)))
        Verdicts.resize(std::max(1U, Lines.New.Count));
      else if (!Judge || !Judge->canAnalyse(File))
        Verdicts = judgeByTokens(New, Lines.New);
      else if (Error Failure = Judge->judgeEdit(File, Lines).moveInto(Verdicts))
        return Failure;
      addHunks(Sides, Lines, Verdicts, Hunks);
    }
  }
  return Hunks;
}

} // namespace impact
