// Runs a build tool so that its outputs are those of a clean build.

#ifndef CLANG_IMPACT_LIB_BUILD_UPDATE_H
#define CLANG_IMPACT_LIB_BUILD_UPDATE_H

#include "Consultation.h"
#include "Ninja.h"
#include "StepRecorder.h"

namespace impact {

struct BuildJob {
  const BuildSystem &System;
  StringRef ResourceFolder;
  /// The folder's Ninja. If there is none, the tool is Make.
  std::optional<Ninja> Tool;
  /// All the targets that the folder is meant to hold.
  std::vector<std::string> Targets;
  /// The commands that build some of those, and that remove all that was built.
  std::vector<std::string> Build, Clean;
  StepRecorder::CommandFilter *IsBookkeeping = nullptr;
  /// Lists the outputs that the build declares, by portable path.
  function_ref<std::vector<std::string>()> DeclaredOutputs;
  /// A digest that changes whenever a step may have left the build.
  Digest Recipes = 0;
  /// Points to BuildRequest::Idle.
  const llvm::StringSet<> *Idle = nullptr;
  /// Whether the user has left the choice of the compiler to us.
  bool HasOurCompiler = false;
};

/// Runs the build of \p Job, and returns whether it succeeded. It says nothing
/// if there is nothing to do.
Expected<bool> buildAsIfClean(const BuildJob &Job, Console &Out);

/// Implements BuildSystem::trace(), given what the configure step has \p Seen.
BuildTrace traceOf(const BuildSystem &System, Consultation Seen,
                   bool WithSteps);

struct FinishedStep {
  /// A copy of ObservedStep::Job.
  Digest Job = 0;
  double Seconds = 0;
  /// The portable paths of the step's outputs, sorted.
  std::vector<std::string> Outputs;
};

/// The steps that have run in the folder, if they were traced.
std::vector<FinishedStep> readFinishedSteps(const Roots &Paths);

} // namespace impact

#endif
