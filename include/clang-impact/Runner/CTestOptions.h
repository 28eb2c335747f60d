// What bears on CTest's verdicts, though its list of tests does not show it.

#ifndef CLANG_IMPACT_RUNNER_CTESTOPTIONS_H
#define CLANG_IMPACT_RUNNER_CTESTOPTIONS_H

#include "clang-impact/Support/Roots.h"
#include <optional>

namespace impact {

struct CTestOptions {
  /// The time limit, in seconds, of a test that has no TIMEOUT.
  std::optional<double> Timeout;
  /// How many more times a test that fails is tried.
  unsigned Retries = 0;
  /// Any other way of repeating tests, as for `ctest --repeat`.
  std::string Repeat;
};

/// Reads the options from the build folder, and from the test preset \p Preset
/// if that is given.
Expected<CTestOptions> readCTestOptions(const Roots &Paths, StringRef Preset);

} // namespace impact

#endif
