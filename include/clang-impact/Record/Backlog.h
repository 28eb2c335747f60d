// What a build folder has still to do, priced as it was recorded.

#ifndef CLANG_IMPACT_RECORD_BACKLOG_H
#define CLANG_IMPACT_RECORD_BACKLOG_H

#include "clang-impact/Record/Outline.h"

namespace impact {

/// The seconds of building that each target still needs, by its name. They do
/// not include the targets that it depends on.
using Backlog = llvm::StringMap<double>;

/// Returns the backlog of the build folder of \p Paths. It goes by the times of
/// the files, as a build tool would.
Backlog findBacklog(const Roots &Paths, const Baseline &Base);

/// Returns the seconds in \p Due of all the targets that a plain build makes.
double totalOf(const Backlog &Due, const ProjectTargets &Targets);

} // namespace impact

#endif
