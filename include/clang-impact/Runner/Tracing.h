// Tracing a program that is not a test, such as a build.

#ifndef CLANG_IMPACT_RUNNER_TRACING_H
#define CLANG_IMPACT_RUNNER_TRACING_H

#include "clang-impact/Runner/Access.h"
#include "clang-impact/Support/Console.h"
#include <map>

namespace impact {

/// Why the kernel or the sandbox lets nothing be traced; empty if it does. The
/// first call finds out, and warns.
StringRef obstacleToTracing(StringRef ResourceFolder, Console &Log);

struct TracedProgram {
  /// The absolute path of lib/clang-impact.
  StringRef ResourceFolder;
  std::vector<std::string> Command;
  /// May be null.
  AccessListener Hear;
  /// Runs when every process is gone, even if a signal is about to end ours.
  function_ref<void()> Finish;
  /// On top of our environment.
  std::map<std::string, std::string> Variables;
  /// Where it starts.
  std::string Folder = ".";
};

/// Runs a program to its end, and tells whether it succeeded. What it prints
/// goes to \p Echo as it comes. It does not outlive us.
Expected<bool> runTraced(const TracedProgram &What, Console &Echo);

} // namespace impact

#endif
