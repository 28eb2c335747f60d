// Finds where a finding stands in its file, and whether a comment silences it.

#include "clang-impact/Findings/Findings.h"
#include "clang-impact/Project/Globs.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

uint32_t columnOf(StringRef Text, uint32_t Line) {
  while (Line-- > 1)
    Text = Text.split('\n').second;
  return Text.size() - Text.ltrim(" \t").size() + 1;
}

/// Whether \p Line has the comment \p Word, for all checks or for this one.
static bool says(StringRef Line, StringRef Word, Check Which) {
  for (size_t At; (At = Line.find(Word)) != StringRef::npos;) {
    Line = Line.drop_front(At + Word.size());
    if (!Line.empty() && llvm::isAlpha(Line.front()))
      continue;
    if (!Line.consume_front("(") || !Line.contains(')'))
      return true;
    NameGlobs Named;
    for (StringRef Glob : llvm::split(Line.split(')').first, ','))
      Named.add(Glob.trim());
    if (Named.matches(nameOf(Which)))
      return true;
  }
  return false;
}

bool isSuppressed(const Finding &Found, StringRef Text) {
  if (!Text.contains("NOLINT"))
    return false;
  unsigned Open = 0;
  StringRef Line, Above;
  for (uint32_t Number = 1; Number <= Found.Lines.First; ++Number) {
    Above = Line;
    std::tie(Line, Text) = Text.split('\n');
    Open += says(Above, "NOLINTBEGIN", Found.By);
    Open -= Open > 0 && says(Above, "NOLINTEND", Found.By);
  }
  return Open > 0 || says(Line, "NOLINT", Found.By) ||
         says(Above, "NOLINTNEXTLINE", Found.By);
}

} // namespace impact
