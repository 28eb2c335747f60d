// The edges of a manifest that CMake or Meson wrote. Ninja's own tools leave
// out an edge without inputs, and join a link with the commands around it.

#ifndef CLANG_IMPACT_LIB_BUILD_NINJAMANIFEST_H
#define CLANG_IMPACT_LIB_BUILD_NINJAMANIFEST_H

#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace impact {

/// One build statement. Paths are as the manifest spells them.
struct NinjaEdge {
  std::string Rule;
  std::vector<std::string> Outputs, Inputs;
  /// How many of the inputs, from the first, are in the command.
  size_t Explicit = 0;
  /// The edge's variables that hold commands or the arguments of a link.
  llvm::StringMap<std::string> Variables;
};

std::deque<NinjaEdge> readNinjaManifest(const Roots &Paths, StringRef File);

} // namespace impact

#endif
