// Chooses the build system, and has the one that is only a compilation
// database.

#include "CMake.h"
#include "CMakeRecord.h"
#include "Meson.h"
#include "Update.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Project/Database.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {
namespace {

std::unique_ptr<BuildSystem> ofSources(const Roots &Paths) {
  if (!fs::exists(joinPath(Paths.source(), "CMakeLists.txt")) &&
      fs::exists(joinPath(Paths.source(), "meson.build")))
    return std::make_unique<MesonBuild>(Paths);
  return std::make_unique<CMakeBuild>(Paths);
}

class DatabaseBuild : public BuildSystem {
public:
  explicit DatabaseBuild(Roots Paths) : BuildSystem(std::move(Paths)) {}

  BuildKind kind() const override { return BuildKind::Foreign; }
  Error checkSources() const override {
    return ofSources(Paths)->checkSources();
  }

  Error checkPlace() const override {
    auto Objects = llvm::expectedToOptional(readObjectFiles(Paths));
    if (!Objects || Objects->empty() ||
        !llvm::all_of(Objects->keys(), [](StringRef File) {
          return Roots::isOutside(File) || Roots::isInAnnex(File);
        }))
      return Error::success();
    return makeError(databasePath(Paths) + " compiles nothing below " +
                     Paths.source() +
                     "; if the folder was copied, configure it again, and "
                     "otherwise name the project with --source-root");
  }

  Error configure(const BuildRecipe &, Console &) const override {
    return makeError(Paths.build() +
                     " was not configured by clang-impact; build it "
                     "with the flags of `clang-impact flags`, or name a new "
                     "folder with -p");
  }
  Error update(const BuildRequest &, Console &Out) const override {
    return configure({}, Out);
  }
  bool buildsSingleFiles() const override { return false; }
  Error regenerate(Console &) const override {
    return makeError(
        Paths.build() +
        " belongs to a build system other than CMake or Meson, so --build "
        "cannot name its targets; build it yourself");
  }
  Error build(const BuildRequest &, StringRef, Console &Out) const override {
    return regenerate(Out);
  }

  Expected<TargetGraph> targets() const override { return TargetGraph(); }
  std::vector<Recipe> recipes(const TargetGraph &, StringRef) const override {
    return {};
  }
  std::vector<Product> products(const TargetGraph &) const override {
    return {};
  }
  std::vector<std::string> arguments() const override { return {}; }
  std::map<std::string, std::string> options() const override { return {}; }
  std::string chooseConfiguration(StringRef) const override { return ""; }
  Expected<std::vector<Module>> modules() const override {
    return std::vector<Module>();
  }
  BuildTrace trace(bool WithSteps) const override {
    return traceOf(*this, {}, WithSteps);
  }

  Expected<std::vector<std::string>> configureInputs() const override {
    Globs Names;
    llvm::cantFail(Names.add(
        "{CMakeLists.txt,*.cmake,CMakePresets.json,[Mm]akefile,GNUmakefile,"
        "*.mk,*.mak,Makefile.am,configure.ac,*.in,meson.build,meson.options,"
        "meson_options.txt,*.wrap,BUILD,*.bazel,*.bzl,SConstruct,SConscript}"));
    return listFiles(Paths, Names);
  }

  Expected<BuildGraph> graph(StringRef Configuration) const override {
    if (std::optional<Ninja> Tool = ninja())
      return Tool->graph(Configuration);
    BuildGraph Graph{.ReadDependencies = [] { return BuildGraph::Edges(); }};
    if (Error Failure = readCompileCommands(Paths).moveInto(Graph.Units))
      return Failure;
    return Graph;
  }

  std::optional<GeneratorInputs>
  generatorInputs(ArrayRef<std::string> Generated) const override {
    std::optional<Ninja> Tool = ninja();
    return Tool ? Tool->generatorInputs(Generated) : std::nullopt;
  }

private:
  std::optional<Ninja> ninja() const {
    if (!fs::exists(joinPath(Paths.build(), "build.ninja")))
      return std::nullopt;
    return Ninja{Paths, "ninja"};
  }
};

} // namespace

std::unique_ptr<BuildSystem> BuildSystem::open(const Roots &Paths) {
  if (fs::exists(cachePathIn(Paths.build())) || fs::exists(modulePath(Paths)))
    return std::make_unique<CMakeBuild>(Paths);
  if (fs::exists(MesonRecord::pathIn(Paths)))
    return std::make_unique<MesonBuild>(Paths);
  if (!fs::exists(databasePath(Paths)))
    return ofSources(Paths);
  // A Meson folder that the user has instrumented is theirs to build.
  if (isMesonFolder(Paths.build()) &&
      !StringRef(readIfThere(databasePath(Paths)).value_or(""))
           .contains("-fcoverage-mapping"))
    return std::make_unique<MesonBuild>(Paths);
  return std::make_unique<DatabaseBuild>(Paths);
}

Error BuildSystem::claim(const Roots &Paths, const BuildRecipe &Recipe,
                         StringRef Tested) {
  bool IsMeson = !Recipe.MesonSettings.empty() ||
                 (!Recipe.Like.empty() && isMesonFolder(Recipe.Like)) ||
                 isMesonFolder(Tested);
  return IsMeson && !fs::exists(MesonRecord::pathIn(Paths))
             ? MesonRecord().write(Paths)
             : Error::success();
}

} // namespace impact
