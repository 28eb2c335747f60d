// The flags that make a program recordable. They suit C and C++, and
// executables, shared libraries and plugins alike.

#ifndef CLANG_IMPACT_RUNNER_INSTRUMENTATION_H
#define CLANG_IMPACT_RUNNER_INSTRUMENTATION_H

#include "clang-impact/Support/LLVM.h"
#include <string>
#include <vector>

namespace impact {

std::vector<std::string> instrumentationCompileFlags();

/// The flags for the linker. \p ResourceFolder is the absolute path of
/// lib/clang-impact.
std::vector<std::string> instrumentationLinkFlags(StringRef ResourceFolder);

} // namespace impact

#endif
