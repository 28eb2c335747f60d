// Estimates what a job would spend on building and parsing, from the times that
// the baseline has recorded.

#ifndef CLANG_IMPACT_RECORD_FORECAST_H
#define CLANG_IMPACT_RECORD_FORECAST_H

#include "clang-impact/Record/Outline.h"

namespace impact {

/// All times are in seconds, added up over parallel jobs.
struct Forecast {
  struct BuildTime {
    double OfGoals = 0, OfEverything = 0;
  };
  /// The build in an empty folder, and in one that is up to date with the
  /// baseline's version of the sources.
  BuildTime FromNothing, FromBaseline;
  /// The time to parse every unit whose command or inputs have changed.
  double Parsing = 0;
};

/// Prices a build of \p Goals, which are names of targets or paths of object
/// files below the build folder. \p Units are those of the work tree. Returns
/// nothing if the baseline has no times for the steps of the build.
std::optional<Forecast> forecastJob(const Baseline &Base, const Index &Units,
                                    const ProjectTargets &Targets,
                                    const TargetSet &Goals);

} // namespace impact

#endif
