// Runs a build tool so that its outputs are those of a clean build.

#ifndef CLANG_IMPACT_LIB_BUILD_UPDATE_H
#define CLANG_IMPACT_LIB_BUILD_UPDATE_H

#include "Ninja.h"
#include "StepRecorder.h"

namespace impact {

struct BuildJob {
  const BuildSystem &System;
  StringRef ResourceFolder;
  /// Without it, the tool is Make.
  std::optional<Ninja> Tool;
  std::vector<std::string> Targets;
  /// The commands that build those, and that remove all that was built.
  std::vector<std::string> Build, Clean;
  StepRecorder::CommandFilter *IsBookkeeping = nullptr;
  /// Lists the outputs that the build declares, by portable path.
  function_ref<std::vector<std::string>()> DeclaredOutputs;
  /// It changes whenever a step may have left the build.
  Digest Recipes = 0;
};

/// Whether it succeeded. It says nothing if there is nothing to do.
Expected<bool> buildAsIfClean(const BuildJob &Job, Console &Out);

/// Adds the steps that have run in the folder, or says why they are not known.
void addSteps(const Roots &Paths, BuildTrace &Into);

} // namespace impact

#endif
