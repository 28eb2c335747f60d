// What Ninja knows of a build folder.

#ifndef CLANG_IMPACT_LIB_BUILD_NINJA_H
#define CLANG_IMPACT_LIB_BUILD_NINJA_H

#include "clang-impact/Build/BuildSystem.h"

namespace impact {

struct Ninja {
  /// Returns what Ninja's tool \p Tool prints, or nothing if that fails.
  std::optional<std::string> ask(StringRef Tool,
                                 ArrayRef<std::string> Words = {}) const;

  std::string logPath() const;
  /// The portable paths of what Ninja has made.
  std::vector<std::string> loggedOutputs() const;
  /// Has Ninja make again the outputs, given by portable path, that are not
  /// \p Trusted. They keep their times, so what comes out the same starts
  /// nothing else.
  Error distrust(function_ref<bool(StringRef)> Trusted) const;

  Expected<BuildGraph> graph(StringRef Configuration) const;
  /// Implements BuildSystem::generatorInputs().
  std::optional<GeneratorInputs>
  generatorInputs(ArrayRef<std::string> Generated) const;

  Roots Paths;
  std::string Program;
  /// The name of Ninja's main file.
  std::string Manifest = "build.ninja";
};

} // namespace impact

#endif
