// The rules that a build system has written for a build tool, and what they
// mean.

#ifndef CLANG_IMPACT_LIB_BUILD_RULES_H
#define CLANG_IMPACT_LIB_BUILD_RULES_H

#include "clang-impact/Build/TargetGraph.h"

namespace impact {

/// One with commands besides those of the compiler and the linker.
struct Rule {
  /// Empty if that is not known.
  std::string Target;
  /// Portable.
  std::vector<std::string> Outputs;
  /// Each is for a shell of its own, in the build folder.
  std::vector<std::string> Lines;
  /// Whether it is there to make its outputs. Otherwise it runs around a link,
  /// or for a target that makes no file.
  bool MakesOutputs = false;
  /// The ObservedStep::Job under which it may run.
  std::vector<Digest> Jobs;
};

// NinjaRules.cpp
std::vector<Rule> readNinjaRules(const Roots &Paths, StringRef Manifest,
                                 const TargetGraph &Targets);
// Makefiles.cpp
std::vector<Rule> readMakeRules(const Roots &Paths);

/// Whether CMake has made up \p Output, for a target that makes no file.
bool isSymbolicOutput(StringRef Output);

/// Nothing if its commands have no effect. \p CMakeRoot is the folder of
/// CMake's own modules, which differs between machines.
std::optional<Recipe> recipeOf(const Rule &Written, const Roots &Paths,
                               StringRef CMakeRoot);

// Products.cpp. As in BuildSystem.
std::vector<Recipe> recipesOf(ArrayRef<Rule> Rules, const Roots &Paths,
                              StringRef CMakeRoot);
std::vector<Product> productsOf(ArrayRef<Rule> Rules, const Roots &Paths,
                                const TargetGraph &Targets);

/// One for each script that CTest includes to learn of more tests.
std::vector<Recipe> readTestScripts(const Roots &Paths, StringRef CMakeRoot,
                                    const TargetGraph &Targets);

} // namespace impact

#endif
