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

uint32_t oldLineOf(ArrayRef<Edit> Edits, uint32_t NewLine) {
  const Edit *Below = llvm::partition_point(
      Edits, [&](const Edit &Next) { return Next.New.After < NewLine; });
  if (Below == Edits.begin())
    return NewLine;
  const Edit &Above = *std::prev(Below);
  if (NewLine <= Above.New.last())
    return Above.Old.After;
  return NewLine - Above.New.last() + Above.Old.last();
}

} // namespace impact
