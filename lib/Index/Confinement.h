// Edits that only some of the units which read a file can notice.

#ifndef CLANG_IMPACT_LIB_INDEX_CONFINEMENT_H
#define CLANG_IMPACT_LIB_INDEX_CONFINEMENT_H

#include "clang-impact/Index/Facts.h"
#include <map>
#include <optional>

namespace impact {

/// An edit of comments, layout, skipped text and the bodies of functions.
struct ConfinedEdit {
  /// Where a line of the old text begins in the new one, and where it ends.
  uint32_t lineOf(uint32_t Old) const;
  uint32_t lastLineOf(uint32_t Old) const;

  /// The old bodies that now mean something else: their tokens differ, or they
  /// ask for their own position and have moved.
  std::vector<BodySpan> Bodies;
  /// Whether the tokens of any of them differ.
  bool HasNewCode = false;
  /// From each old line on at which the shift changes, the new line.
  std::map<uint32_t, uint32_t> Lines;
  /// For an old line that has been broken, the new line of its last token.
  std::map<uint32_t, uint32_t> Broken;
  /// For the directives of a conditional that took no text and has moved, by
  /// old line, the new line. It is 0 if the conditional has gone.
  std::map<uint32_t, uint32_t> Displaced;
  /// The macros that those conditionals ask for. The edit does more if any file
  /// of the unit defines or undefines one.
  std::vector<std::string> Tested;
};

/// Nothing if the edit from \p Old to \p New does more, for a unit that saw the
/// old text as \p Seen says.
std::optional<ConfinedEdit> confineEdit(StringRef Old, StringRef New,
                                        const FileFacts &Seen);

} // namespace impact

#endif
