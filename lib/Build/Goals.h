// Has a build tool make the targets of a request: the needed, and then the
// wanted.

#ifndef CLANG_IMPACT_LIB_BUILD_GOALS_H
#define CLANG_IMPACT_LIB_BUILD_GOALS_H

#include "Update.h"

namespace impact {

struct GoalCommand {
  /// The words before the names of the targets. The command starts in the build
  /// folder.
  std::vector<std::string> Start;
  /// The words after the names that make the tool go on after a failure.
  std::vector<std::string> KeepGoing;
};

/// Implements BuildSystem::build() with the command \p How.
Error buildGoals(const Roots &Paths, const BuildRequest &Request,
                 const GoalCommand &How, Console &Out);

/// Implements BuildSystem::update() with the command \p How. It fills in what
/// \p Job lacks of the request and, with Ninja, of the folder.
Error updateGoals(BuildJob Job, const BuildRequest &Request,
                  const GoalCommand &How, Console &Out);

} // namespace impact

#endif
