// What a build can be asked to make, and what that costs.

#ifndef CLANG_IMPACT_PROJECT_TARGETS_H
#define CLANG_IMPACT_PROJECT_TARGETS_H

#include "clang-impact/Support/Digest.h"
#include <string>
#include <vector>

namespace impact {

/// The target that builds everything which a plain build does.
inline constexpr llvm::StringLiteral DefaultTarget = "all";

/// One target of the build. Its paths are portable.
struct Target {
  enum class Kind : uint8_t { Program, Library, Plugin, Utility };

  std::string Name;
  Kind What = Kind::Utility;
  /// The file that the target links or archives, if any.
  std::string File;
  /// The object files that the target compiles itself. Each is some
  /// CompileCommand::Output.
  std::vector<std::string> Objects;
  /// The targets that are built before this one, by name.
  std::vector<std::string> Dependencies;
  /// Whether the default target builds this one only if another depends on it.
  bool IsExcluded = false;
};

/// The commands of one rule of the build, other than the compiler and linker.
struct Recipe {
  /// How much is known of what a recipe writes.
  enum class Reach : uint8_t {
    /// The recipe's commands are known, and write only the outputs.
    Known,
    /// The recipe runs a program that is not known, to make the outputs.
    Declared,
    /// The recipe runs a program that is not known, and declares no output.
    Unknown,
  };

  /// The target that owns the recipe, or empty if none does.
  std::string Target;
  Digest Command = 0;
  Reach Writes = Reach::Known;
  /// The recipe's outputs, sorted. They include what it was seen to write.
  std::vector<std::string> Outputs;
  /// Whether the recipe declares an input that is not there, and that nothing
  /// makes. This is not stored.
  bool LacksInput = false;

  void fields(auto &Visit) { Visit(Target, Command, Writes, Outputs); }
};

/// What the configure step has laid down, besides compiling and linking.
struct BuildOutline {
  /// The recipes of the targets that are built.
  std::vector<Recipe> Recipes;
  /// The files that those targets link, and all that the configure step wrote
  /// for the project. Sorted.
  std::vector<std::string> Files;
  /// The TestInfo::Definition of each entry whose cases all have entries of
  /// their own, and which therefore has no test.
  std::vector<Digest> Repeating;

  void fields(auto &Visit) { Visit(Recipes, Files, Repeating); }
};

/// A file that a step of the build has made.
struct Product {
  std::string Path;
  /// The target that makes the file, or empty if that is not known.
  std::string Target;
  /// How long the step took. One with several outputs counts for its first.
  double Seconds = 0;
  /// For an object file, how long it took to parse its unit.
  double ParseSeconds = 0;

  void fields(auto &Visit) { Visit(Path, Target, Seconds, ParseSeconds); }
};

} // namespace impact

#endif
