#include "CMake.h"
#include "Database.h"
#include "LinkLine.h"
#include "Text.h"
#include "clang-impact/Project/Build.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace impact {
namespace {

using Kind = LinkInput::Kind;

class ModuleReader {
public:
  ModuleReader(const Roots &Paths, const json::Value &Model,
               ObjectsBySource Objects);
  Expected<std::vector<Module>> run();

private:
  Error readSystemFolders();
  std::string artifactOf(const json::Value &Target) const;
  std::string linkedFileOf(const json::Value &Target) const;
  std::string folderOf(const json::Value &Target) const;
  std::vector<LinkInput> ownInputs(const json::Value &Target, Kind What);
  Module link(const json::Value &Target);

  const Roots &Paths;
  const json::Value &Model;
  StringRef Source, Build;
  ObjectsBySource Objects;
  LinkableFiles Files;
  llvm::StringMap<std::string> LinkedFiles;
  bool IsNinja;
};

} // namespace

ModuleReader::ModuleReader(const Roots &Paths, const json::Value &Model,
                           ObjectsBySource Objects)
    : Paths(Paths), Model(Model),
      Source(textOf(member(Model, "paths"), "source")),
      Build(textOf(member(Model, "paths"), "build")),
      Objects(std::move(Objects)), Files(Paths),
      IsNinja(!findNinja(Paths).empty()) {
  for (const auto &Unit : this->Objects)
    for (const std::string &Object : Unit.second)
      Files.addBuilt(Paths.absolute(Object), {{.Objects = {Object}}});
  std::string Text = readIfThere(linkedFilesPath(Paths)).value_or("");
  for (StringRef Line : llvm::split(Text, '\n'))
    LinkedFiles[Line.split(' ').first] = Line.split(' ').second;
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

std::string ModuleReader::artifactOf(const json::Value &Target) const {
  ArrayRef<json::Value> Artifacts = listOf(Target, "artifacts");
  return Artifacts.empty() ? "" : joinPath(Build, textOf(Artifacts[0], "path"));
}

std::string ModuleReader::linkedFileOf(const json::Value &Target) const {
  std::string File = LinkedFiles.lookup(textOf(Target, "name"));
  return Paths.identify(File.empty() ? artifactOf(Target) : File);
}

std::string ModuleReader::folderOf(const json::Value &Target) const {
  return joinPath(Build, textOf(member(Target, "paths"), "build"));
}

/// The target's objects as one input, and then any that are prebuilt.
std::vector<LinkInput> ModuleReader::ownInputs(const json::Value &Target,
                                               Kind What) {
  std::string Own = Paths.identify(folderOf(Target) + "/CMakeFiles/" +
                                   textOf(Target, "name").str() + ".dir") +
                    "/";
  std::vector<LinkInput> Inputs = {{.What = What}};
  std::vector<std::string> Compiled, Borrowed;
  for (const json::Value &Entry : listOf(Target, "sources")) {
    std::string File = joinPath(Source, textOf(Entry, "path"));
    if (!File.ends_with(".o") && !File.ends_with(".obj")) {
      // In a unity build, only the unity files have objects.
      for (const std::string &Object : Objects.lookup(Paths.identify(File)))
        if (Object.starts_with(Own))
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

Module ModuleReader::link(const json::Value &Target) {
  Module Result{linkedFileOf(Target), ownInputs(Target, Kind::Objects)};
  std::vector<std::string> Words;
  for (const json::Value &Part :
       listOf(member(Target, "link"), "commandFragments"))
    llvm::append_range(Words, splitCommand(textOf(Part, "fragment")));
  readLinkLine(Words, IsNinja ? Build.str() : folderOf(Target), Files, Result);
  return Result;
}

Expected<std::vector<Module>> ModuleReader::run() {
  if (Error Failure = readSystemFolders())
    return Failure;
  std::vector<json::Value> Linked;
  std::string Ours = configurationOf(Paths);
  for (const json::Value &Configuration :
       listOf(Model, "configurations")
           .drop_while([&](const json::Value &Each) {
             return !Ours.empty() && textOf(Each, "name") != Ours;
           })
           .take_front())
    for (const json::Value &Reference : listOf(Configuration, "targets")) {
      Expected<json::Value> Target = followReply(Paths, Reference);
      if (!Target)
        return Target.takeError();
      StringRef Type = textOf(*Target, "type");
      std::string Artifact = artifactOf(*Target);
      if (Type == "STATIC_LIBRARY") {
        std::vector<LinkInput> Inputs = ownInputs(*Target, Kind::Archive);
        Inputs[0].Path = Paths.identify(Artifact);
        Files.addBuilt(Artifact, std::move(Inputs));
      } else if (Type == "EXECUTABLE" || Type == "SHARED_LIBRARY" ||
                 Type == "MODULE_LIBRARY") {
        Files.addBuilt(Artifact, {{Kind::Shared, linkedFileOf(*Target)}});
        Linked.push_back(std::move(*Target));
      }
    }

  std::vector<Module> Modules;
  for (const json::Value &Target : Linked)
    Modules.push_back(link(Target));
  llvm::sort(Modules,
             [](const Module &A, const Module &B) { return A.Path < B.Path; });
  return Modules;
}

Expected<std::vector<Module>> readModules(const Roots &Paths) {
  Expected<json::Value> Model = readReply(Paths, "codemodel");
  if (!Model)
    return Model.takeError();
  if (Model->getAsNull())
    return std::vector<Module>();
  Expected<ObjectsBySource> Objects = readObjectFiles(Paths);
  if (!Objects)
    return Objects.takeError();
  return ModuleReader(Paths, *Model, std::move(*Objects)).run();
}

} // namespace impact
