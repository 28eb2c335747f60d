// Has a build tool make the targets of a request: the needed, and then the
// wanted.

#ifndef CLANG_IMPACT_LIB_BUILD_GOALS_H
#define CLANG_IMPACT_LIB_BUILD_GOALS_H

#include "Update.h"

namespace impact {

struct GoalCommand {
  /// The words before the names of the targets. It starts in the build folder.
  std::vector<std::string> Start;
  /// Those after them that make it go on after a failure.
  std::vector<std::string> KeepGoing;
};

/// As BuildSystem::build().
Error buildGoals(const Roots &Paths, const BuildRequest &Request,
                 const GoalCommand &How, Console &Out);

/// As BuildSystem::update(). It fills in what \p Job lacks of the request and,
/// with Ninja, of the folder.
Error updateGoals(BuildJob Job, const BuildRequest &Request,
                  const GoalCommand &How, Console &Out);

} // namespace impact

#endif
