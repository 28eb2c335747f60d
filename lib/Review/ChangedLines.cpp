#include "clang-impact/Review/ChangedLines.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Index/TokenText.h"

namespace impact {

static uint32_t rowsOf(const Edit &Lines) {
  return std::max(Lines.Old.Count, Lines.New.Count);
}

/// Each edit becomes one for each row: an old line beside a new one, or what is
/// left over of the longer side.
static std::vector<PlacedChange> splitRows(ArrayRef<PlacedChange> Changed) {
  auto RowOf = [](LineRange Side, uint32_t Row) {
    return Row < Side.Count ? LineRange{Side.After + Row, 1}
                            : LineRange{Side.last(), 0};
  };
  std::vector<PlacedChange> Split = Changed;
  for (PlacedChange &Placed : Split)
    for (const Edit &Lines : std::exchange(Placed.File.Edits, {}))
      for (uint32_t Row = 0; Row < rowsOf(Lines); ++Row)
        Placed.File.Edits.push_back(
            {RowOf(Lines.Old, Row), RowOf(Lines.New, Row)});
  return Split;
}

/// Takes the verdicts of its edits and rows off \p Hunks and \p Rows.
static DiffFile layOut(const FileChange &File, ArrayRef<JudgedHunk> &Hunks,
                       ArrayRef<JudgedHunk> &Rows) {
  constexpr uint32_t Around = 3;
  using Kind = DiffLine::Kind;
  TokenText Old(File.OldText), New(File.NewText);
  DiffFile Result{File.path()};
  auto Add = [&](Kind What, uint32_t Line) -> DiffLine & {
    StringRef Text = (What == Kind::Removed ? Old : New).lines(Line, 1);
    return Result.Passages.back().emplace_back(
        DiffLine{What, Line + 1, Text.rtrim("\r\n").str()});
  };
  uint32_t Shown = 0;
  for (auto [Number, Lines] : llvm::enumerate(File.Edits)) {
    if (Number == 0 || Lines.New.After > Shown + Around) {
      Result.Passages.emplace_back();
      Shown = Lines.New.After - std::min(Lines.New.After, Around);
    }
    while (Shown < Lines.New.After)
      Add(Kind::Context, Shown++);

    for (auto [What, Side, Text] : {std::tuple(Kind::Removed, Lines.Old, &Old),
                                    std::tuple(Kind::Added, Lines.New, &New)})
      for (uint32_t Row = 0; Row < Side.Count; ++Row) {
        DiffLine &Line = Add(What, Side.After + Row);
        // Where a hunk has new lines, they speak for the old ones.
        if (Hunks.front().Verdict != HunkVerdict::NoEffect &&
            Text->hasTokens(Side.After + Row) &&
            (What == Kind::Added || Row >= Lines.New.Count))
          std::tie(Line.Verdict, Line.Tests) =
              std::tie(Rows[Row].Verdict, Rows[Row].Tests);
      }
    Hunks = Hunks.drop_front();
    Rows = Rows.drop_front(rowsOf(Lines));

    uint32_t Next = Number + 1 < File.Edits.size()
                        ? File.Edits[Number + 1].New.After
                        : countLines(File.NewText);
    for (Shown = Lines.New.last();
         Shown < std::min(Next, Lines.New.last() + Around);)
      Add(Kind::Context, Shown++);
  }
  return Result;
}

Expected<std::vector<DiffFile>> judgeLines(ArrayRef<PlacedChange> Changed,
                                           ArrayRef<JudgedHunk> Hunks,
                                           HunkJudge Judge) {
  Expected<std::vector<JudgedHunk>> AllRows = Judge(splitRows(Changed));
  if (!AllRows)
    return AllRows.takeError();
  ArrayRef<JudgedHunk> Rows = *AllRows;
  std::vector<DiffFile> Files;
  for (const PlacedChange &Placed : Changed)
    Files.push_back(layOut(Placed.File, Hunks, Rows));
  return Files;
}

} // namespace impact
