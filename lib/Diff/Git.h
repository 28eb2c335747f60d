// The uses of libgit2.

#ifndef CLANG_IMPACT_LIB_DIFF_GIT_H
#define CLANG_IMPACT_LIB_DIFF_GIT_H

#include "clang-impact/Diff/Change.h"

namespace impact {

/// Returns the edits that libgit2 finds from \p Old to \p New. It compares the
/// lines byte for byte.
Expected<std::vector<Edit>> diffWithGit(StringRef Old, StringRef New);

} // namespace impact

#endif
