// The build folder: making it, keeping it up to date, and what it is made from.

#ifndef CLANG_IMPACT_PROJECT_BUILD_H
#define CLANG_IMPACT_PROJECT_BUILD_H

#include "clang-impact/Project/Links.h"
#include "clang-impact/Support/Console.h"
#include "clang-impact/Support/Roots.h"
#include <optional>

namespace impact {

enum class BuildKind : uint8_t {
  /// Nothing is configured: the folder is absent or empty, holds only files of
  /// no build system, or was left by a configureBuild() that failed.
  Unconfigured,
  /// Made by configureBuild().
  Instrumented,
  /// Configured by CMake, but not through us or not in this place.
  PlainCMake,
  /// Not CMake's, but it holds a compile_commands.json.
  Foreign,
};

BuildKind classifyBuild(const Roots &Paths);

/// The compiler plugin, in lib/clang-impact.
inline constexpr StringRef PluginName = "clang-impact-plugin.so";

struct BuildRecipe {
  /// The instrumentation, one word each.
  std::vector<std::string> CompileFlags, LinkFlags;
  /// The user's arguments for CMake. Later ones win.
  std::vector<std::string> CMakeArgs;
  /// The path of the plugin, for the compilers that can load it.
  std::string Plugin;
};

/// Configures the project at the source root with Clang and instrumentation.
/// A folder that is Instrumented is configured again only if \p Recipe has
/// other flags or other arguments than last time. A PlainCMake or Foreign one
/// is left alone, with an error that says what to do.
Error configureBuild(const Roots &Paths, const BuildRecipe &Recipe,
                     Console &Out);

/// The user's arguments that configureBuild() has put into the folder's cache,
/// as portable text.
std::vector<std::string> readConfigureArguments(const Roots &Paths);

/// The configuration in which to ask CTest about \p Tests: the default that it
/// names, else that of \p Analysed, else its first. Empty unless its generator
/// has several.
std::string testConfiguration(const Roots &Analysed, const Roots &Tests);

/// Builds an Instrumented folder, in silence if there is nothing to do.
Error updateBuild(const Roots &Paths, unsigned Jobs, Console &Out);

/// Runs the configure step of an Instrumented folder if it is out of date, and
/// compiles nothing.
Error updateConfiguration(const Roots &Paths, Console &Out);

/// What the build links, sorted by path. The folder need not be compiled. One
/// that has no reply of CMake's file API has no modules.
Expected<std::vector<Module>> readModules(const Roots &Paths);

/// The files below the source root that the configure step reads, as sorted
/// portable paths. Without a reply of CMake's file API they go by name.
Expected<std::vector<std::string>> readConfigureInputs(const Roots &Paths);

/// What generated files are made from, directly or not, as sorted portable
/// paths.
struct GeneratorInputs {
  /// Files below the source root.
  std::vector<std::string> Sources;
  /// The object files of the generators that the build itself compiles. Each is
  /// some CompileCommand::Output; the headers of its unit are not in Sources.
  std::vector<std::string> Objects;
  /// The generated files that come from a step with no inputs, or are no step's
  /// output and are newer than the configure step.
  std::vector<std::string> Undeclared;
};

/// The inputs of \p Generated, which are portable paths in the build folder.
/// What the configure step wrote has none. Nothing means that the build cannot
/// tell, which only Ninja can.
std::optional<GeneratorInputs>
readGeneratorInputs(const Roots &Paths, ArrayRef<std::string> Generated);

} // namespace impact

#endif
