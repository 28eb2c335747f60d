// The rules that a build system has written for a build tool, and what they
// mean.

#ifndef CLANG_IMPACT_LIB_BUILD_RULES_H
#define CLANG_IMPACT_LIB_BUILD_RULES_H

#include "clang-impact/Build/TargetGraph.h"

namespace impact {

/// A rule with commands besides those of the compiler and the linker.
struct Rule {
  /// The target that owns the rule, or empty if that is not known.
  std::string Target;
  /// The portable paths of the rule's outputs.
  std::vector<std::string> Outputs;
  /// Whether the rule declares an input that is not there, and that no rule
  /// makes.
  bool LacksInput = false;
  /// The rule's commands. Each line is for a shell of its own, in the build
  /// folder.
  std::vector<std::string> Lines;
  /// Whether the rule is there to make its outputs. Otherwise it runs around a
  /// link, or for a target that makes no file.
  bool MakesOutputs = false;
  /// Each ObservedStep::Job under which the rule may run.
  std::vector<Digest> Jobs;
};

// Reads the rules of Ninja's \p Manifest. Defined in NinjaRules.cpp.
std::vector<Rule> readNinjaRules(const Roots &Paths, StringRef Manifest,
                                 const TargetGraph &Targets);
// Reads the rules of CMake's Makefiles. Defined in Makefiles.cpp.
std::vector<Rule> readMakeRules(const Roots &Paths);

/// Whether CMake has made up \p Output, for a target that makes no file.
bool isSymbolicOutput(StringRef Output);

/// Returns the recipe of \p Written, or nothing if its commands have no effect.
/// \p CMakeRoot is the folder of CMake's own modules, which differs between
/// machines.
std::optional<Recipe> recipeOf(const Rule &Written, const Roots &Paths,
                               StringRef CMakeRoot);

// These implement BuildSystem::recipes() and BuildSystem::products(). Defined
// in Products.cpp.
std::vector<Recipe> recipesOf(ArrayRef<Rule> Rules, const Roots &Paths,
                              StringRef CMakeRoot);
std::vector<Product> productsOf(ArrayRef<Rule> Rules, const Roots &Paths,
                                const TargetGraph &Targets);

/// Returns a recipe for each script that CTest includes to learn of more tests.
std::vector<Recipe> readTestScripts(const Roots &Paths, StringRef CMakeRoot,
                                    const TargetGraph &Targets);

} // namespace impact

#endif
