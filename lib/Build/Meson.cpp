#include "Meson.h"
#include "Configuring.h"
#include "Goals.h"
#include "Update.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace fs = llvm::sys::fs;
namespace json = llvm::json;

namespace impact {

bool isMesonFolder(StringRef Folder) {
  return fs::exists(joinPath(Folder, "meson-private/coredata.dat"));
}

json::Value introspect(StringRef Folder, StringRef Name) {
  std::string Path = (Folder + "/meson-info/" + Name + ".json").str();
  return llvm::expectedToOptional(
             parseJSON(Path, readIfThere(Path).value_or("")))
      .value_or(nullptr);
}

BuildKind MesonBuild::kind() const {
  if (fs::exists(MesonRecord::pathIn(Paths)))
    return MesonRecord::read(Paths).WasDone ? BuildKind::Instrumented
                                            : BuildKind::Unconfigured;
  return isMesonFolder(Paths.build()) ? BuildKind::Plain
                                      : BuildKind::Unconfigured;
}

Error MesonBuild::checkPlace() const {
  json::Value Info = introspect(Paths.build(), "meson-info");
  const json::Value &Folders = member(Info, "directories");
  return checkOrigins(Paths, textOf(Folders, "build"),
                      textOf(Folders, "source"),
                      "Meson's folders cannot move; name a new folder");
}

Error MesonBuild::checkSources() const {
  if (fs::exists(joinPath(Paths.source(), "meson.build")))
    return Error::success();
  return makeError(Paths.source() +
                   " has no meson.build; name the project with --source-root");
}

std::map<std::string, std::string> MesonBuild::options() const {
  std::map<std::string, std::string> Options;
  json::Value All = introspect(Paths.build(), "intro-buildoptions");
  for (const json::Value &Option : elementsOf(All))
    if (StringRef Name = textOf(Option, "name");
        textOf(Option, "section") == "user" || Name == "buildtype" ||
        Name == "default_library" || Name == "auto_features")
      Options[Name.str()] = Paths.portableText(
          llvm::formatv("{0}", member(Option, "value")).str());
  return Options;
}

Expected<std::vector<std::string>> MesonBuild::configureInputs() const {
  std::vector<std::string> Files;
  json::Value All = introspect(Paths.build(), "intro-buildsystem_files");
  for (const json::Value &Each : elementsOf(All))
    if (std::string File = Paths.identify(Each.getAsString().value_or("/"));
        Roots::isInSource(File))
      Files.push_back(File);
  sortUnique(Files);
  return Files;
}

BuildTrace MesonBuild::trace(bool WithSteps) const {
  return traceOf(*this, MesonRecord::read(Paths).Seen, WithSteps);
}

static GoalCommand commandFor(unsigned Jobs) {
  return {{"ninja", "-j" + std::to_string(std::max(Jobs, 1U))}, {"-k0"}};
}

Error MesonBuild::build(const BuildRequest &Request, StringRef,
                        Console &Out) const {
  return buildGoals(Paths, Request, commandFor(Request.Jobs), Out);
}

Error MesonBuild::update(const BuildRequest &Request, Console &Out) const {
  BuildJob Job{*this, Request.ResourceFolder, ninja()};
  Job.IsBookkeeping = [](ArrayRef<std::string> Words) {
    return llvm::any_of(Words, [](StringRef Word) {
      return Word.contains(" --internal regenerate ");
    });
  };
  Job.Clean = {"ninja", "-C", Paths.build(), "clean"};
  Job.HasOurCompiler = MesonRecord::read(Paths).Compilers.empty();
  return updateGoals(std::move(Job), Request, commandFor(Request.Jobs), Out);
}

} // namespace impact
