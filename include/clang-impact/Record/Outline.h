// The part of a build that a baseline is about.

#ifndef CLANG_IMPACT_RECORD_OUTLINE_H
#define CLANG_IMPACT_RECORD_OUTLINE_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Build/BuildSystem.h"

namespace impact {

struct ProjectTargets {
  /// Works out which targets of \p All are built. \p Omitted names the default
  /// targets that `record --only-needed` left out.
  ProjectTargets(TargetGraph All = TargetGraph(), ExtraTargets Extra = {},
                 ArrayRef<std::string> Omitted = {});

  /// Whether the target that compiles or links \p Path is never built.
  bool leavesOut(StringRef Path) const;

  TargetGraph Graph;
  ExtraTargets Extra;
  /// The targets to ask for to have all that any test needs.
  TargetSet Whole;
  /// All targets that are built for Whole, with Extra.Wanted.
  TargetSet Kept;
};

/// Returns the outline of the build that a baseline keeps. \p Configured is
/// BuildTrace::Configured.
BuildOutline outlineOf(const BuildSystem &System, const ProjectTargets &Targets,
                       ArrayRef<std::string> Configured);

/// Notes in \p Base what each target makes, and what that has cost.
void noteProducts(const BuildSystem &System, const ProjectTargets &Targets,
                  Baseline &Base);

/// Drops the modules that are made of units which \p Units lacks.
void dropUnbuiltModules(std::vector<Module> &Modules, const Index &Units);

} // namespace impact

#endif
