// CMake as a build system.

#ifndef CLANG_IMPACT_LIB_BUILD_CMAKE_H
#define CLANG_IMPACT_LIB_BUILD_CMAKE_H

#include "CMakeFolder.h"
#include "Ninja.h"
#include "Rules.h"

namespace impact {

class CMakeBuild : public BuildSystem {
public:
  explicit CMakeBuild(Roots Paths) : BuildSystem(std::move(Paths)) {}

  // Defined in CMake.cpp.
  BuildKind kind() const override;
  Error checkPlace() const override;
  Error checkSources() const override;
  std::map<std::string, std::string> options() const override;
  std::string chooseConfiguration(StringRef Preferred) const override;
  Expected<std::vector<std::string>> configureInputs() const override;
  BuildTrace trace(bool WithSteps) const override;
  Expected<BuildGraph> graph(StringRef Configuration) const override;
  std::optional<GeneratorInputs>
  generatorInputs(ArrayRef<std::string> Generated) const override;
  std::string testPreset() const override;
  Expected<std::vector<Entry>> entries(StringRef Configuration,
                                       StringRef Preset) const override;
  // Defined in CMakeConfigure.cpp.
  Error configure(const BuildRecipe &Recipe, Console &Out) const override;
  Error regenerate(Console &Out) const override;
  std::vector<std::string> arguments() const override;
  // Defined in CMakeModules.cpp.
  Expected<std::vector<Module>> modules() const override;
  // Defined in CMakeTargets.cpp.
  Expected<TargetGraph> targets() const override;
  std::vector<Recipe> recipes(const TargetGraph &Targets,
                              StringRef Configuration) const override;
  std::vector<Product> products(const TargetGraph &Targets) const override;
  // Defined in CMakeUpdate.cpp.
  bool buildsSingleFiles() const override;
  Error build(const BuildRequest &Request, StringRef Configuration,
              Console &Out) const override;
  Error update(const BuildRequest &Request, Console &Out) const override;

  /// Returns the folder's Ninja, or nothing if it has another build tool.
  /// \p Configuration is for a folder that has several.
  std::optional<Ninja> ninja(StringRef Configuration = "") const;

private:
  /// Whether the user had CMake configure sources outside the source root.
  bool namesSourceElsewhere() const;
  std::vector<Rule> rules(const TargetGraph &Targets,
                          StringRef Configuration) const;
};

// Reads the graph of a folder that is built by Make. This function and the next
// two are defined in Makefiles.cpp.
Expected<BuildGraph> readMakefiles(const Roots &Paths);
/// Returns the portable paths of the files outside the build folder for which
/// the Makefiles have rules.
std::vector<std::string> readMakeTargets(const Roots &Paths);
Digest digestMakeRecipes(const Roots &Paths);

} // namespace impact

#endif
