// What a build folder has still to do, priced as it was recorded.

#ifndef CLANG_IMPACT_RECORD_BACKLOG_H
#define CLANG_IMPACT_RECORD_BACKLOG_H

#include "clang-impact/Record/Outline.h"

namespace impact {

/// Seconds by the name of a target, without those that it depends on.
using Backlog = llvm::StringMap<double>;

/// It goes by the times of the files in the folder of \p Paths, as a build tool
/// would.
Backlog findBacklog(const Roots &Paths, const Baseline &Base);

/// Of all that a plain build would do.
double totalOf(const Backlog &Due, const ProjectTargets &Targets);

} // namespace impact

#endif
