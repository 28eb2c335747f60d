// Which files git knows, and which commit they are of.

#ifndef CLANG_IMPACT_DIFF_TRACKING_H
#define CLANG_IMPACT_DIFF_TRACKING_H

#include "clang-impact/Support/Digest.h"
#include <string>
#include <vector>

namespace impact {

/// Takes from \p Files what the repository of \p Folder ignores, and adds what
/// it tracks. All paths are relative to the folder. A folder that is in no
/// repository, or is ignored itself, keeps its files.
void followRepository(StringRef Folder, std::vector<std::string> &Files);

/// Returns a digest of the commit that is checked out in \p Folder and of what
/// is staged, or 0 outside a repository.
Digest checkedOutRevision(StringRef Folder);

} // namespace impact

#endif
