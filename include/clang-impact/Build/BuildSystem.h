// A build folder, whichever build system it belongs to.

#ifndef CLANG_IMPACT_BUILD_BUILDSYSTEM_H
#define CLANG_IMPACT_BUILD_BUILDSYSTEM_H

#include "clang-impact/Build/BuildGraph.h"
#include "clang-impact/Build/TargetGraph.h"
#include "clang-impact/Project/Links.h"
#include "clang-impact/Project/Steps.h"
#include "clang-impact/Runner/Entry.h"
#include "clang-impact/Support/Console.h"
#include <map>
#include <memory>

namespace impact {

enum class BuildKind : uint8_t {
  /// Nothing is configured: the folder is absent or empty, holds only files of
  /// no build system, or was left by a first configure() that failed.
  Unconfigured,
  /// The folder was made by configure().
  Instrumented,
  /// The folder is of a build system that we can drive, but was configured by
  /// someone else.
  Plain,
  /// The folder holds a compile_commands.json, and nothing else that we know.
  Foreign,
};

struct BuildRecipe {
  /// The flags of the instrumentation, one word each.
  std::vector<std::string> CompileFlags, LinkFlags;
  /// The absolute path of lib/clang-impact.
  std::string ResourceFolder;
  /// The user's arguments for the build system, from the settings and from the
  /// command line. The folder remembers the latter, and later ones win.
  std::vector<std::string> Settings, Given;
  /// Another build folder whose options come before those, or empty.
  std::string Like;
  /// The user's arguments from the settings for Meson, which takes them in
  /// place of Settings.
  std::vector<std::string> MesonSettings;
};

/// Among the arguments() of a folder, this stands for BuildRecipe::Like.
inline constexpr llvm::StringLiteral LikeArgument = "--like";

struct BuildRequest {
  std::string ResourceFolder;
  unsigned Jobs = 1;
  /// The targets that must build, and those that need not succeed.
  TargetSet Needed = {DefaultTarget.str()}, Wanted;
  /// More targets, which are not built now and whose files may stay.
  TargetSet Kept;
  /// The portable paths of what the other targets compile and link. These files
  /// are left as they are, also if they are out of date.
  llvm::StringSet<> Idle;
};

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

/// One build folder, as its build system sees it. An object keeps nothing in
/// memory, so each call tells how the folder is then.
class BuildSystem {
public:
  /// Returns the build system of the build folder or, for a new folder, that of
  /// the sources.
  static std::unique_ptr<BuildSystem> open(const Roots &Paths);
  /// Gives an Unconfigured folder to Meson if the recipe or the folder
  /// \p Tested is meant for that. Sources may have files for both CMake and
  /// Meson.
  static Error claim(const Roots &Paths, const BuildRecipe &Recipe,
                     StringRef Tested);
  virtual ~BuildSystem() = default;

  virtual BuildKind kind() const = 0;
  /// Fails if the folder was moved or copied, and so would build and test in
  /// its old place.
  virtual Error checkPlace() const = 0;
  /// Fails unless the sources are of a build system that we can drive.
  virtual Error checkSources() const = 0;

  /// Configures the project with Clang and instrumentation, unless that was
  /// done with this recipe and nothing that it read has changed. Someone else's
  /// folder is left alone, with an error that says what to do.
  virtual Error configure(const BuildRecipe &Recipe, Console &Out) const = 0;
  /// Builds an Instrumented folder so that it holds what a clean build would.
  /// It says nothing if there is nothing to do.
  virtual Error update(const BuildRequest &Request, Console &Out) const = 0;
  /// Whether an object file can stand among the targets, by its path below the
  /// build folder.
  virtual bool buildsSingleFiles() const = 0;
  /// Has a Plain folder configure itself again, if that is due.
  virtual Error regenerate(Console &Out) const = 0;
  /// Builds targets of a Plain folder, as its owner would.
  virtual Error build(const BuildRequest &Request, StringRef Configuration,
                      Console &Out) const = 0;

  /// Returns the arguments that the user gave configure(), as portable text.
  virtual std::vector<std::string> arguments() const = 0;
  /// By name, the options that the folder was configured with, less those that
  /// follow from its compiler or its place.
  virtual std::map<std::string, std::string> options() const = 0;
  /// Returns the folder's default configuration, else \p Preferred, else its
  /// first. Returns "" unless its generator has several.
  virtual std::string chooseConfiguration(StringRef Preferred) const = 0;

  /// Returns the modules that the build links, sorted by path, or none if they
  /// are not known. The folder need not be compiled.
  virtual Expected<std::vector<Module>> modules() const = 0;
  /// Returns the targets of an Instrumented folder, which need not be compiled.
  virtual Expected<TargetGraph> targets() const = 0;
  /// Returns the recipes of one configuration, whoever configured the folder.
  /// \p Targets gives the names.
  virtual std::vector<Recipe> recipes(const TargetGraph &Targets,
                                      StringRef Configuration) const = 0;
  /// Returns the files that update() has seen the steps make, sorted by path.
  virtual std::vector<Product> products(const TargetGraph &Targets) const = 0;
  /// The sorted files of the source tree that describe the build.
  virtual Expected<std::vector<std::string>> configureInputs() const = 0;
  /// Returns what configure() and update() have seen the build read and write.
  /// Steps are left out unless \p WithSteps.
  virtual BuildTrace trace(bool WithSteps) const = 0;
  /// Returns what one configuration compiles and links, going by the folder's
  /// own files, whoever built it.
  virtual Expected<BuildGraph> graph(StringRef Configuration) const = 0;
  /// Returns the declared inputs of the files \p Generated, which are in the
  /// build folder, or nothing if the build cannot tell. This serves a build
  /// without a complete trace.
  virtual std::optional<GeneratorInputs>
  generatorInputs(ArrayRef<std::string> Generated) const = 0;

  /// The test preset that goes with the arguments(), or empty.
  virtual std::string testPreset() const { return ""; }
  /// Returns the entries that the build system's own test runner knows.
  virtual Expected<std::vector<Entry>> entries(StringRef Configuration,
                                               StringRef Preset) const {
    return readCTestEntries(Paths, Configuration, Preset);
  }

  const Roots Paths;

protected:
  explicit BuildSystem(Roots Paths) : Paths(std::move(Paths)) {}
};

} // namespace impact

#endif
