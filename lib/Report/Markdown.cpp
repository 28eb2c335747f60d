// The summary for a pull request.

#include "Unicode.h"
#include "clang-impact/Report/Annotations.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

static constexpr size_t MostRows = 10;

/// Returns \p Bytes as a code span for a table's cell, in which nothing is
/// taken for markup, a mention or a link.
static std::string code(StringRef Bytes) {
  std::string Text, Fence = "`";
  for (char C : unicode(Bytes))
    Text += C == '|' ? "\\|" : std::string(1, llvm::isSpace(C) ? ' ' : C);
  while (StringRef(Text).contains(Fence))
    Fence += '`';
  return Fence + " " + Text + " " + Fence;
}

static void writeSelection(const RankingView &View, raw_ostream &Out) {
  Out << "**" << View.headline() << "**\n";
  if (View.Planned.Changes.empty())
    return;
  Out << "\n| Tests | Selected by |\n|--:|---|\n";
  for (const auto &[Why, Tests] : ArrayRef(View.Planned.Changes).take_front(3))
    Out << "| " << Tests.count() << " | " << code(titleOf(Why)) << " |\n";
}

void writeMarkdown(ArrayRef<Annotation> All, const RankingView *Selected,
                   raw_ostream &Out) {
  Out << "### clang-impact\n\n";
  if (Selected)
    writeSelection(*Selected, Out);
  else
    Out << "**There is no baseline, so every test must run.**\n";
  if (All.empty()) {
    Out << "\nNo findings.\n";
    return;
  }
  Out << "\n| Where | Check | Finding |\n|---|---|---|\n";
  for (const auto &[Found, Column, Hosted] : All.take_front(MostRows))
    Out << "| " << code(Hosted + ":" + std::to_string(Found.Lines.First))
        << " | " << nameOf(Found.By) << " | "
        << (Found.By == Check::HighCoupling ? code(Found.Message)
                                            : Found.Message)
        << " |\n";
  if (All.size() > MostRows)
    Out << "\n... and " << All.size() - MostRows
        << " more; `clang-impact findings` lists them all.\n";
}

} // namespace impact
