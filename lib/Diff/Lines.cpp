#include "clang-impact/Diff/Lines.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {

uint32_t countLines(StringRef Text) {
  return Text.count('\n') + (!Text.empty() && !Text.ends_with("\n"));
}

std::vector<uint32_t> changedLines(const FileChange &File) {
  if (File.OldPath.empty())
    return {0};
  std::vector<uint32_t> Lines;
  for (const Edit &Next : File.Edits) {
    if (Next.Old.Count == 0)
      Lines.push_back(Next.Old.After);
    for (uint32_t Line = Next.Old.After + 1; Line <= Next.Old.last(); ++Line)
      Lines.push_back(Line);
  }
  return Lines;
}

static uint32_t mapLine(ArrayRef<Edit> Edits, uint32_t Line,
                        LineRange Edit::*From, LineRange Edit::*To) {
  const Edit *Below = llvm::partition_point(
      Edits, [&](const Edit &Next) { return (Next.*From).After < Line; });
  if (Below == Edits.begin())
    return Line;
  const Edit &Above = *std::prev(Below);
  if (Line <= (Above.*From).last())
    return (Above.*To).After;
  return Line - (Above.*From).last() + (Above.*To).last();
}

uint32_t newLineOf(ArrayRef<Edit> Edits, uint32_t OldLine) {
  return mapLine(Edits, OldLine, &Edit::Old, &Edit::New);
}

uint32_t oldLineOf(ArrayRef<Edit> Edits, uint32_t NewLine) {
  return mapLine(Edits, NewLine, &Edit::New, &Edit::Old);
}

} // namespace impact
