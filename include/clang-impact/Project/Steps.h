// What the steps of a build were seen to read and write.

#ifndef CLANG_IMPACT_PROJECT_STEPS_H
#define CLANG_IMPACT_PROJECT_STEPS_H

#include "clang-impact/Support/FileState.h"
#include <vector>

namespace impact {

/// One command, with all that it starts. Lists are sorted, and paths portable.
struct BuildStep {
  /// What the step read. A file that the build compiles or links is of the kind
  /// Origin, and has no state.
  std::vector<FileState> Inputs;
  std::vector<std::string> Outputs;
  /// A digest of the command's words. It is 0 for a step that compiles or
  /// links, or reads nothing.
  Digest Command = 0;
  /// Whether the step's one output is a copy of its one input.
  bool Copies = false;

  auto operator<=>(const BuildStep &) const = default;
  void fields(auto &Visit) { Visit(Inputs, Outputs, Command, Copies); }
};

struct BuildTrace {
  /// Why the steps may have read more than is known; empty if they have not.
  std::string Gap;
  std::vector<BuildStep> Steps;
  /// What the configure step read in the project, and what it wrote.
  std::vector<FileState> Consulted;
  std::vector<std::string> Configured;

  void fields(auto &Visit) {
    Digest Unused = 0;
    Visit(Gap, Steps, Consulted, Configured, Unused);
  }
};

/// Whether the name is that of an object file or a precompiled header.
inline bool isObjectFile(StringRef Path) {
  return Path.ends_with(".o") || Path.ends_with(".obj") ||
         Path.ends_with(".gch") || Path.ends_with(".pch");
}

} // namespace impact

#endif
