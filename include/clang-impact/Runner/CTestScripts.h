// The files that CMake writes for CTest.

#ifndef CLANG_IMPACT_RUNNER_CTESTSCRIPTS_H
#define CLANG_IMPACT_RUNNER_CTESTSCRIPTS_H

#include "clang-impact/Support/LLVM.h"
#include <string>
#include <vector>

namespace impact {

/// The CTestTestfile.cmake of one folder.
struct CTestScript {
  /// The argument of each call of \p Function that starts a line.
  std::vector<StringRef> argumentsOf(StringRef Function) const;

  std::string Folder, Text;
};

/// Reads the script of \p Build, and those of all folders that it leads to.
std::vector<CTestScript> readCTestScripts(StringRef Build);

} // namespace impact

#endif
