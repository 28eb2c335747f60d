// A unified diff as it is written. Its lines point into the diff's text.

#ifndef CLANG_IMPACT_LIB_DIFF_PATCH_H
#define CLANG_IMPACT_LIB_DIFF_PATCH_H

#include "clang-impact/Diff/Change.h"

namespace impact {

/// Returns the range that a hunk header's \p Start and \p Count stand for. A
/// hunk header gives the first line of a range, but the line before it if the
/// range is empty.
inline LineRange hunkRange(uint32_t Start, uint32_t Count) {
  return {Count == 0 ? Start : Start - 1, Count};
}

struct HunkLine {
  /// ' ', '-' or '+'.
  char Mark;
  StringRef Text;
  /// The number of this line in the diff.
  uint32_t At;
  bool HasNewline = true;
};

struct Hunk {
  LineRange Old, New;
  uint32_t At;
  std::vector<HunkLine> Lines;
};

/// The part of a diff that is about one file.
struct FilePatch {
  enum class Action : uint8_t { Modify, Create, Delete, Rename, Copy };

  Action What = Action::Modify;
  /// The file's names, with their prefixes, such as "b/". Name is the file's
  /// last name. OldName is a path of the project only in a rename, and may be
  /// empty.
  std::string OldName, Name;
  uint32_t At = 0;
  bool IsBinary = false;
  std::vector<Hunk> Hunks;
};

/// Returns \p Text without a byte order mark and without the colours of a
/// terminal.
std::string plainText(StringRef Text);

/// The patches of regular files in \p Text, in order. Text around them, such as
/// a mail's, is passed over.
Expected<std::vector<FilePatch>> parsePatches(StringRef Name, StringRef Text);

} // namespace impact

#endif
