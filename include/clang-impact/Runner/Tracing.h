// Tracing a program that is not a test, such as a build.

#ifndef CLANG_IMPACT_RUNNER_TRACING_H
#define CLANG_IMPACT_RUNNER_TRACING_H

#include "clang-impact/Runner/Access.h"
#include "clang-impact/Support/Console.h"
#include <map>

namespace impact {

/// Returns why the kernel or the sandbox lets nothing be traced, or "" if
/// tracing works. The first call finds out, and warns.
StringRef obstacleToTracing(StringRef ResourceFolder, Console &Log);

struct TracedProgram {
  /// The absolute path of lib/clang-impact.
  StringRef ResourceFolder;
  std::vector<std::string> Command;
  /// Hears of the program's calls. If it is null, nothing is traced.
  AccessListener Hear;
  /// Runs when every process is gone, even if a signal is about to end ours.
  function_ref<void()> Finish;
  /// The variables to set on top of our environment.
  std::map<std::string, std::string> Variables;
  /// The folder in which the program starts.
  std::string Folder = ".";
};

/// Runs a program to its end, and tells whether it succeeded. What it prints
/// goes to \p Echo as it comes. The program does not outlive us.
Expected<bool> runTraced(const TracedProgram &What, Console &Echo);

} // namespace impact

#endif
