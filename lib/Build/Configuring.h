// What CMake and Meson do alike around their configure step.

#ifndef CLANG_IMPACT_LIB_BUILD_CONFIGURING_H
#define CLANG_IMPACT_LIB_BUILD_CONFIGURING_H

#include "clang-impact/Build/BuildSystem.h"

namespace impact {

/// Implements BuildSystem::checkPlace() for a folder that was configured as
/// \p Origin for the sources in \p Home. Either may be empty. \p Advice is for
/// a folder that has moved.
Error checkOrigins(const Roots &Paths, StringRef Origin, StringRef Home,
                   StringRef Advice);

/// Implements BuildSystem::regenerate() by running \p Command.
Error regenerateBy(ArrayRef<std::string> Command, const Roots &Paths,
                   Console &Out);

/// Implements BuildSystem::arguments() from the record of the last configure
/// step.
std::vector<std::string> rememberedArguments(auto Last) {
  if (!Last.Like.empty())
    Last.Settings.emplace(Last.Settings.begin(), LikeArgument);
  llvm::append_range(Last.Settings, Last.Given);
  return std::move(Last.Settings);
}

} // namespace impact

#endif
