// Meson as a build system. A target is named by its file, as for Ninja.

#ifndef CLANG_IMPACT_LIB_BUILD_MESON_H
#define CLANG_IMPACT_LIB_BUILD_MESON_H

#include "Consultation.h"
#include "Ninja.h"
#include "clang-impact/Support/JSON.h"

namespace impact {

/// How a folder was last configured. Only a folder of ours has such a record.
struct MesonRecord {
  static std::string pathIn(const Roots &Paths) {
    return joinPath(Paths.workFolder(), "meson-configured");
  }
  static MesonRecord read(const Roots &Paths) {
    return readPacked<MesonRecord>(pathIn(Paths)).value_or(MesonRecord());
  }
  Error write(const Roots &Paths) const {
    return writeFile(pathIn(Paths), pack(*this));
  }

  /// Whether a configure step has ever succeeded, and whether the last did.
  bool WasDone = false, IsDone = false;
  /// The arguments by their origin, as portable text.
  std::vector<std::string> Like, Settings, Given;
  /// The Clang for C and that for C++, if the user has named one.
  std::vector<std::string> Compilers;
  /// A digest of our flags, and of the files that they name.
  Digest Instrumentation = 0;
  Consultation Seen;

  void fields(auto &Visit) {
    Visit(WasDone, IsDone, Like, Settings, Given, Compilers, Instrumentation,
          Seen);
  }
};

bool isMesonFolder(StringRef Folder);
/// A file of the folder's introspection, such as "intro-targets", or null.
llvm::json::Value introspect(StringRef Folder, StringRef Name);

class MesonBuild : public BuildSystem {
public:
  explicit MesonBuild(Roots Paths) : BuildSystem(std::move(Paths)) {}

  // Defined in Meson.cpp.
  BuildKind kind() const override;
  Error checkPlace() const override;
  Error checkSources() const override;
  std::map<std::string, std::string> options() const override;
  std::string chooseConfiguration(StringRef) const override { return ""; }
  Expected<std::vector<std::string>> configureInputs() const override;
  BuildTrace trace(bool WithSteps) const override;
  Expected<BuildGraph> graph(StringRef) const override {
    return ninja().graph("");
  }
  std::optional<GeneratorInputs>
  generatorInputs(ArrayRef<std::string> Generated) const override {
    return ninja().generatorInputs(Generated);
  }
  bool buildsSingleFiles() const override { return true; }
  Error build(const BuildRequest &Request, StringRef,
              Console &Out) const override;
  Error update(const BuildRequest &Request, Console &Out) const override;
  // Defined in MesonConfigure.cpp.
  Error configure(const BuildRecipe &Recipe, Console &Out) const override;
  Error regenerate(Console &Out) const override;
  std::vector<std::string> arguments() const override;
  // Defined in MesonTargets.cpp.
  Expected<std::vector<Module>> modules() const override;
  Expected<TargetGraph> targets() const override;
  std::vector<Recipe> recipes(const TargetGraph &Targets,
                              StringRef) const override;
  std::vector<Product> products(const TargetGraph &Targets) const override;
  // Defined in MesonTests.cpp.
  Expected<std::vector<Entry>> entries(StringRef, StringRef) const override;

private:
  Ninja ninja() const { return {Paths, "ninja"}; }
};

} // namespace impact

#endif
