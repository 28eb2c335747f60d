#include "CMake.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Project/LinkLine.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace json = llvm::json;

namespace impact {
namespace {

using Kind = LinkInput::Kind;

class ModuleReader {
public:
  ModuleReader(const CMakeBuild &System, const json::Value &Model,
               ObjectsBySource Objects);
  Expected<std::vector<Module>> run();

private:
  Error readSystemFolders();
  std::string artifactOf(const TargetReply &Target) const;
  std::string linkedFileOf(const TargetReply &Target) const;
  std::vector<LinkInput> ownInputs(const TargetReply &Target, Kind What);
  Module link(const TargetReply &Target);

  const Roots &Paths;
  const json::Value &Model;
  StringRef Source, Build;
  ObjectsBySource Objects;
  LinkableFiles Files;
  llvm::StringMap<TargetFiles> Targets;
  bool IsNinja;
};

} // namespace

ModuleReader::ModuleReader(const CMakeBuild &System, const json::Value &Model,
                           ObjectsBySource Objects)
    : Paths(System.Paths), Model(Model),
      Source(textOf(member(Model, "paths"), "source")),
      Build(textOf(member(Model, "paths"), "build")),
      Objects(std::move(Objects)), Files(Paths),
      Targets(readTargetFiles(Paths)), IsNinja(System.ninja().has_value()) {
  for (const auto &Unit : this->Objects)
    for (const std::string &Object : Unit.second)
      Files.addBuilt(Paths.absolute(Object), {{.Objects = {Object}}});
}

Error ModuleReader::readSystemFolders() {
  Expected<json::Value> Reply = readReply(Paths, "toolchains");
  if (!Reply)
    return Reply.takeError();
  for (const json::Value &Tools : listOf(*Reply, "toolchains"))
    for (const json::Value &Folder : listOf(
             member(member(Tools, "compiler"), "implicit"), "linkDirectories"))
      Files.SystemFolders.emplace_back(Folder.getAsString().value_or(""));
  return Error::success();
}

std::string ModuleReader::artifactOf(const TargetReply &Target) const {
  return Target.Artifact.empty() ? "" : joinPath(Build, Target.Artifact);
}

std::string ModuleReader::linkedFileOf(const TargetReply &Target) const {
  auto Known = Targets.find(Target.Name);
  return Paths.identify(Known == Targets.end() ? artifactOf(Target)
                                               : Known->second.File);
}

/// Returns the target's objects as one input, and then any that are prebuilt.
std::vector<LinkInput> ModuleReader::ownInputs(const TargetReply &Target,
                                               Kind What) {
  const llvm::StringSet<> &Own = Targets[Target.Name].Objects;
  std::vector<LinkInput> Inputs = {{.What = What}};
  std::vector<std::string> Compiled, Borrowed;
  for (const std::string &Path : Target.Sources) {
    std::string File = joinPath(Source, Path);
    if (!File.ends_with(".o") && !File.ends_with(".obj")) {
      // In a unity build, only the unity files have objects.
      for (const std::string &Object : Objects.lookup(Paths.identify(File)))
        if (Own.contains(Object))
          Compiled.push_back(Object);
      continue;
    }
    for (const LinkInput &Input : Files.inputsOf(File))
      if (Input.What == Kind::Objects)
        llvm::append_range(Borrowed, Input.Objects);
      else
        Inputs.push_back(Input);
  }
  // The generators differ in the order, and so in that of the initializers.
  Inputs[0].Objects = IsNinja ? Borrowed : Compiled;
  llvm::append_range(Inputs[0].Objects, IsNinja ? Compiled : Borrowed);
  return Inputs;
}

Module ModuleReader::link(const TargetReply &Target) {
  Module Result{linkedFileOf(Target), ownInputs(Target, Kind::Objects)};
  std::vector<std::string> Words;
  for (const std::string &Fragment : Target.LinkFragments)
    llvm::append_range(Words, splitCommand(Fragment));
  readLinkLine(Words, IsNinja ? Build.str() : joinPath(Build, Target.Folder),
               Files, Result);
  return Result;
}

Expected<std::vector<Module>> ModuleReader::run() {
  if (Error Failure = readSystemFolders())
    return Failure;
  Expected<std::vector<TargetReply>> All = readTargets(Paths, Model);
  if (!All)
    return All.takeError();
  std::vector<TargetReply> Linked;
  for (TargetReply &Target : *All) {
    StringRef Type = Target.Type;
    std::string Artifact = artifactOf(Target);
    if (Type == "STATIC_LIBRARY") {
      std::vector<LinkInput> Inputs = ownInputs(Target, Kind::Archive);
      Inputs[0].Path = Paths.identify(Artifact);
      Files.addBuilt(Artifact, std::move(Inputs));
    } else if (Type == "EXECUTABLE" || Type == "SHARED_LIBRARY" ||
               Type == "MODULE_LIBRARY") {
      Files.addBuilt(Artifact, {{Kind::Shared, linkedFileOf(Target)}});
      Linked.push_back(std::move(Target));
    }
  }

  std::vector<Module> Modules;
  for (const TargetReply &Target : Linked)
    Modules.push_back(link(Target));
  llvm::sort(Modules,
             [](const Module &A, const Module &B) { return A.Path < B.Path; });
  return Modules;
}

Expected<std::vector<Module>> CMakeBuild::modules() const {
  if (!llvm::sys::fs::exists(targetListPath(Paths)))
    return std::vector<Module>();
  Expected<json::Value> Model = readReply(Paths, "codemodel");
  if (!Model)
    return Model.takeError();
  if (Model->getAsNull())
    return std::vector<Module>();
  Expected<ObjectsBySource> Objects = readObjectFiles(Paths);
  if (!Objects)
    return Objects.takeError();
  return ModuleReader(*this, *Model, std::move(*Objects)).run();
}

} // namespace impact
