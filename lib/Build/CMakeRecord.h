// How a folder was last configured.

#ifndef CLANG_IMPACT_LIB_BUILD_CMAKERECORD_H
#define CLANG_IMPACT_LIB_BUILD_CMAKERECORD_H

#include "CMakeFolder.h"
#include "Consultation.h"

namespace impact {

/// The variables through which CMake may include our module. We take the first
/// that the user leaves free.
inline constexpr StringRef HookVariables[] = {"CMAKE_PROJECT_INCLUDE_BEFORE",
                                              "CMAKE_PROJECT_INCLUDE"};

inline std::string modulePath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "instrument.cmake");
}

struct CMakeRecord {
  enum class Phase : uint8_t {
    /// No configure step has succeeded yet.
    First,
    /// The last configure step failed, and may have left anything in the cache.
    Broken,
    Done,
  };

  static std::string pathIn(const Roots &Paths) {
    return joinPath(Paths.workFolder(), "configured");
  }
  static CMakeRecord read(const Roots &Paths) {
    return readPacked<CMakeRecord>(pathIn(Paths)).value_or(CMakeRecord());
  }
  Error write(const Roots &Paths) const {
    return writeFile(pathIn(Paths), pack(*this));
  }

  Phase Is = Phase::Broken;
  /// The arguments by their origin, as portable text.
  std::vector<std::string> Like, Settings, Given;
  /// The cache as the step left it, to tell what the user has changed since.
  std::vector<CacheEntry> Cache;
  Consultation Seen;

  void fields(auto &Visit) { Visit(Is, Like, Settings, Given, Cache, Seen); }
};

} // namespace impact

#endif
