// What a build can be asked to make, and what that costs.

#ifndef CLANG_IMPACT_PROJECT_TARGETS_H
#define CLANG_IMPACT_PROJECT_TARGETS_H

#include "clang-impact/Support/Digest.h"
#include <string>
#include <vector>

namespace impact {

/// The target that builds everything which a plain build does.
inline constexpr llvm::StringLiteral DefaultTarget = "all";

/// Paths are portable.
struct Target {
  enum class Kind : uint8_t { Program, Library, Plugin, Utility };

  std::string Name;
  Kind What = Kind::Utility;
  /// The file that it links or archives, if it does.
  std::string File;
  /// Those that it compiles itself. Each is some CompileCommand::Output.
  std::vector<std::string> Objects;
  /// The targets that are built before it, by name.
  std::vector<std::string> Dependencies;
  /// The default target builds it only if another one depends on it.
  bool IsExcluded = false;
};

/// The commands of one rule of the build, other than the compiler and linker.
struct Recipe {
  /// How much is known of what it writes.
  enum class Reach : uint8_t {
    /// Its commands are known, and write only the outputs.
    Known,
    /// It runs a program that is not known, to make the outputs.
    Declared,
    /// It runs such a program, and declares no output.
    Unknown,
  };

  /// Empty if no target owns it.
  std::string Target;
  Digest Command = 0;
  Reach Writes = Reach::Known;
  /// Sorted. They include what it was seen to write.
  std::vector<std::string> Outputs;

  void fields(auto &Visit) { Visit(Target, Command, Writes, Outputs); }
};

/// What the configure step has laid down, besides compiling and linking.
struct BuildOutline {
  /// Those of the targets that are built.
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
  /// Empty if that is not known.
  std::string Target;
  /// How long the step took. One with several outputs counts for its first.
  double Seconds = 0;
  /// For an object file, how long it took to parse its unit.
  double ParseSeconds = 0;

  void fields(auto &Visit) { Visit(Path, Target, Seconds, ParseSeconds); }
};

} // namespace impact

#endif
