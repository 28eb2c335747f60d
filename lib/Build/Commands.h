// From the commands of a build to its graph.

#ifndef CLANG_IMPACT_LIB_BUILD_COMMANDS_H
#define CLANG_IMPACT_LIB_BUILD_COMMANDS_H

#include "clang-impact/Build/BuildGraph.h"

namespace impact {

struct BuildCommand {
  /// Absolute, and the two paths may be relative to it.
  std::string Folder;
  std::string Source, Output;
  /// For a shell.
  std::string Line;
};

/// The graph without its dependencies.
Expected<BuildGraph> graphOf(const Roots &Paths,
                             ArrayRef<BuildCommand> Commands,
                             StringRef Configuration);

/// Names the files of the project that dependency files list, each only once
/// however often it is listed.
class DependencyNames {
public:
  explicit DependencyNames(const Roots &Paths) : Paths(Paths) {}
  void add(StringRef Folder, StringRef Spelled, std::vector<std::string> &Into);

private:
  const Roots &Paths;
  llvm::StringMap<std::string> Known;
};

} // namespace impact

#endif
