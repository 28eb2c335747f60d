// The uses of libgit2.

#ifndef CLANG_IMPACT_LIB_DIFF_GIT_H
#define CLANG_IMPACT_LIB_DIFF_GIT_H

#include "clang-impact/Diff/Change.h"

namespace impact {

/// Compares the lines byte for byte.
Expected<std::vector<Edit>> diffWithGit(StringRef Old, StringRef New);

/// The way down to \p Folder from the top of its git work tree, such as
/// "libs/core/". Empty at the top, and outside git.
std::string pathInRepository(StringRef Folder);

} // namespace impact

#endif
