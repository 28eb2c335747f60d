// Edits that only some of the units which read a file can notice.

#ifndef CLANG_IMPACT_LIB_INDEX_CONFINEMENT_H
#define CLANG_IMPACT_LIB_INDEX_CONFINEMENT_H

#include "clang-impact/Index/Facts.h"
#include <map>
#include <optional>

namespace impact {

/// An edit of comments, layout, skipped text and the bodies of functions.
struct ConfinedEdit {
  /// These return the new line on which the old line \p Old begins, and the one
  /// on which it ends.
  uint32_t lineOf(uint32_t Old) const;
  uint32_t lastLineOf(uint32_t Old) const;

  /// The old bodies that now mean something else: their tokens differ, or they
  /// ask for their own position and have moved.
  std::vector<BodySpan> Bodies;
  /// Whether the tokens of any of those bodies differ.
  bool HasNewCode = false;
  /// The new line for each old line at which the shift between the two changes.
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

/// Returns the edit from \p Old to \p New, for a unit that saw the old text as
/// \p Seen says. Returns nothing if the edit does more than a ConfinedEdit may.
std::optional<ConfinedEdit> confineEdit(StringRef Old, StringRef New,
                                        const FileFacts &Seen);

} // namespace impact

#endif
