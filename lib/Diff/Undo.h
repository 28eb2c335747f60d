// Applies a diff in reverse, to learn the old text of the work tree.

#ifndef CLANG_IMPACT_LIB_DIFF_UNDO_H
#define CLANG_IMPACT_LIB_DIFF_UNDO_H

#include "Patch.h"

namespace impact {

/// The paths and texts of the files that \p Patches touch. Their names are
/// relative to the source root. An error gives a line of the diff \p Name.
Expected<Change> undoPatches(StringRef Name, ArrayRef<FilePatch> Patches,
                             FileReader Read);

/// The patches that lead from the new side to the old.
std::vector<FilePatch> invertPatches(ArrayRef<FilePatch> Patches);

} // namespace impact

#endif
