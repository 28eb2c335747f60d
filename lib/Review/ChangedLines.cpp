#include "clang-impact/Review/ChangedLines.h"
#include "clang-impact/Diff/Lines.h"
#include "clang-impact/Index/TokenText.h"

namespace impact {

/// Lays out \p File, and takes its hunks off the front of \p Hunks.
static DiffFile layOut(const FileChange &File, ArrayRef<JudgedHunk> &Hunks) {
  constexpr uint32_t Around = 3;
  using Kind = DiffLine::Kind;
  TokenText Old(File.OldText), New(File.NewText);
  DiffFile Result{File.path()};
  auto Add = [&](Kind What, uint32_t Line, const Judgement &Judged = {}) {
    StringRef Text = (What == Kind::Removed ? Old : New).lines(Line, 1);
    Result.Passages.back().push_back(
        {Judged, What, Line + 1, Text.rtrim("\r\n").str()});
  };
  uint32_t Shown = 0;
  for (auto [Number, Lines] : llvm::enumerate(File.Edits)) {
    if (Number == 0 || Lines.New.After > Shown + Around) {
      Result.Passages.emplace_back();
      Shown = Lines.New.After - std::min(Lines.New.After, Around);
    }
    while (Shown < Lines.New.After)
      Add(Kind::Context, Shown++);

    const JudgedHunk &First = Hunks.front();
    for (uint32_t Line = Lines.Old.After; Line < Lines.Old.last(); ++Line)
      if (First.IsRemoval && Old.hasTokens(Line))
        Add(Kind::Removed, Line, First);
      else
        Add(Kind::Removed, Line);
    Hunks = Hunks.drop_front(First.IsRemoval);
    while (Shown < Lines.New.last()) {
      Add(Kind::Added, Shown++, Hunks.front());
      Hunks = Hunks.drop_front(Shown == Hunks.front().Lines.Last);
    }

    uint32_t Next = Number + 1 < File.Edits.size()
                        ? File.Edits[Number + 1].New.After
                        : countLines(File.NewText);
    while (Shown < std::min(Next, Lines.New.last() + Around))
      Add(Kind::Context, Shown++);
  }
  return Result;
}

std::vector<DiffFile> layOutDiff(ArrayRef<PlacedChange> Changed,
                                 ArrayRef<JudgedHunk> Hunks) {
  std::vector<DiffFile> Files;
  for (const PlacedChange &Placed : Changed)
    Files.push_back(layOut(Placed.File, Hunks));
  return Files;
}

} // namespace impact
