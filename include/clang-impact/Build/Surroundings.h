// The present state of whatever a test or a step of the build can depend on.

#ifndef CLANG_IMPACT_BUILD_SURROUNDINGS_H
#define CLANG_IMPACT_BUILD_SURROUNDINGS_H

#include "clang-impact/Support/Observer.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

class Surroundings {
public:
  explicit Surroundings(const Roots &Paths);
  Surroundings(const Surroundings &) = delete;

  /// Returns the current FileState::State of \p Path, for any kind but Origin.
  Digest stateOf(StringRef Path, FileState::Kind What);
  const Roots &paths() const { return Files.Paths; }

  /// What listings leave out, besides build folders and the caches of tools.
  llvm::StringSet<> Hidden;

private:
  Observer Files;
};

} // namespace impact

#endif
