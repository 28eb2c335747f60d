// Runs CTest on the tests of a build folder, from a folder of our own. That
// shows what its scripts and a preset do, and leaves the user's logs alone.

#ifndef CLANG_IMPACT_LIB_RUNNER_CTESTVIEW_H
#define CLANG_IMPACT_LIB_RUNNER_CTESTVIEW_H

#include "Process.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/Support/JSON.h"

namespace impact {

struct CTestListing {
  llvm::json::Array Tests;
  /// The environment that CTest was given, and that which it has for the tests.
  Environment Given, Left;
  /// The command lines of CTEST_CUSTOM_PRE_TEST and CTEST_CUSTOM_POST_TEST.
  Words Before, After;
};

struct CTestView {
  /// Asks CTest for its tests. \p Prelude is CMake code that comes before the
  /// project's.
  Expected<CTestListing> list(StringRef Prelude = "") const;
  /// Returns the command that has CTest run the entry \p Name without its
  /// fixtures.
  Expected<Words> commandToRun(StringRef Name) const;

  const Roots &Paths;
  StringRef Config, Preset;
};

} // namespace impact

#endif
