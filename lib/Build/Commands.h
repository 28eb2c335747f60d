// From the commands of a build to its graph.

#ifndef CLANG_IMPACT_LIB_BUILD_COMMANDS_H
#define CLANG_IMPACT_LIB_BUILD_COMMANDS_H

#include "clang-impact/Build/BuildGraph.h"

namespace impact {

struct BuildCommand {
  /// The absolute folder in which the command runs. Source and Output may be
  /// relative to it.
  std::string Folder;
  std::string Source, Output;
  /// The command as a line for a shell.
  std::string Line;
};

/// Returns the graph of \p Commands, without BuildGraph::ReadDependencies.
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
