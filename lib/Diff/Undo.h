// Applies a diff in reverse, to learn the old text of the work tree.

#ifndef CLANG_IMPACT_LIB_DIFF_UNDO_H
#define CLANG_IMPACT_LIB_DIFF_UNDO_H

#include "Patch.h"

namespace impact {

/// Undoes \p Patches in memory, and returns the paths and both texts of the
/// files that they touch. The names in the patches are relative to the source
/// root. An error gives a line of the diff \p Name.
Expected<Change> undoPatches(StringRef Name, ArrayRef<FilePatch> Patches,
                             FileReader Read);

/// The patches that lead from the new side to the old.
std::vector<FilePatch> invertPatches(ArrayRef<FilePatch> Patches);

} // namespace impact

#endif
