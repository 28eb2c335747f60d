// What changed between two versions of a project, and the ways to find out.
//
// Paths are relative to the source root. A line ends at LF, so CRLF is one line
// ending. Line endings and a byte order mark are never a change.

#ifndef CLANG_IMPACT_DIFF_CHANGE_H
#define CLANG_IMPACT_DIFF_CHANGE_H

#include "clang-impact/Support/Console.h"
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace impact {

/// The Count lines that follow line After: After + 1 to After + Count.
struct LineRange {
  uint32_t After = 0, Count = 0;

  /// The last line, or After if there is none.
  uint32_t last() const { return After + Count; }
  bool operator==(const LineRange &) const = default;
};

/// Old lines replaced by new lines. One of the two ranges may be empty.
struct Edit {
  LineRange Old, New;

  bool operator==(const Edit &) const = default;
};

struct FileChange {
  /// OldPath is empty for a new file or a copy, NewPath for a deleted file.
  std::string OldPath, NewPath;
  std::string OldText, NewText;
  /// The edits in order, with unchanged lines between them. A pure rename has
  /// none.
  std::vector<Edit> Edits;
  /// A binary file has no texts and no edits.
  bool IsBinary = false;

  const std::string &path() const {
    return NewPath.empty() ? OldPath : NewPath;
  }
  bool operator==(const FileChange &) const = default;
};

/// The files that changed, sorted by path().
using Change = std::vector<FileChange>;

/// The text of each file, by path.
using FileTexts = std::map<std::string, std::string>;

/// Returns the edits from \p Old to \p New that `git diff` shows by default.
Expected<std::vector<Edit>> compareTexts(StringRef Old, StringRef New);

/// Returns the change from the files \p Old to the files \p New. As in git, a
/// new file is the rename of a deleted one if at least half of their text is
/// the same.
Expected<Change> compareFiles(const FileTexts &Old, const FileTexts &New);

/// Compares the work tree with \p Revision of the git repository that holds
/// \p SourceRoot, for the paths that are \p Wanted. Untracked files are new,
/// unless git ignores them. Submodules count as folders.
Expected<Change> compareWithRevision(StringRef SourceRoot, StringRef Revision,
                                     function_ref<bool(StringRef)> Wanted,
                                     Console *Log = nullptr);

/// The way down to \p Folder from the top of its git work tree, such as
/// "libs/core/". Empty at the top, and outside git.
std::string pathInRepository(StringRef Folder);

/// The text of a file of the work tree, or nothing if there is no such file.
using FileReader = function_ref<std::optional<std::string>(StringRef Path)>;

/// Returns the change that the unified diff \p Text describes. Its new side
/// must be the work tree, from which the old side is rebuilt. Edits and renames
/// are then found afresh, so they do not depend on what made the diff. \p Name
/// is for messages.
///
/// \p SourceRoot is absolute. If the diff was made in a folder above it, the
/// files beside the source root are left out.
Expected<Change> readDiff(StringRef Name, StringRef Text, StringRef SourceRoot,
                          FileReader Read);

/// Returns the change that the unified diff \p Text would make. It is like
/// readDiff(), but the diff's old side must be the work tree. No file is
/// written.
Expected<Change> applyDiff(StringRef Name, StringRef Text, StringRef SourceRoot,
                           FileReader Read);

/// Swaps the old and the new side of \p File, so that it describes the reverse
/// change.
void swapSides(FileChange &File);

} // namespace impact

#endif
