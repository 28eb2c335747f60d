// The targets of a folder and their links. The introspection names the targets,
// and only the manifest has what each is made from.

#include "Meson.h"
#include "NinjaManifest.h"
#include "Rules.h"
#include "clang-impact/Project/LinkLine.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Program.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace impact {
namespace {

struct Manifest {
  explicit Manifest(const Roots &Paths);

  std::string portable(StringRef File) const {
    return Paths.identify(joinPath(Paths.build(), File));
  }
  /// The edges that \p Start needs, down to those of other targets.
  llvm::SetVector<const NinjaEdge *> below(const NinjaEdge *Start) const;

  const Roots &Paths;
  const std::deque<NinjaEdge> Edges;
  llvm::StringMap<const NinjaEdge *> Makers;
  /// The targets, by the edge that makes each. Only the name, the kind and the
  /// file are set.
  std::map<const NinjaEdge *, Target> Targets;
};

} // namespace

Manifest::Manifest(const Roots &Paths)
    : Paths(Paths), Edges(readNinjaManifest(Paths, "build.ninja")) {
  for (const NinjaEdge &Each : Edges)
    for (const std::string &Output : Each.Outputs)
      Makers[Output] = &Each;
  json::Value All = introspect(Paths.build(), "intro-targets");
  for (const json::Value &Each : elementsOf(All))
    for (const json::Value &File : listOf(Each, "filename").take_front()) {
      std::string Path = Paths.identify(File.getAsString().value_or("/"));
      StringRef Name = Path, Type = textOf(Each, "type");
      if (!Name.consume_front("<build>/") || !Makers.contains(Name))
        continue;
      Targets[Makers[Name]] = {Name.str(),
                               Type == "executable"      ? Target::Kind::Program
                               : Type == "shared module" ? Target::Kind::Plugin
                               : Type.ends_with("library")
                                   ? Target::Kind::Library
                                   : Target::Kind::Utility,
                               Type == "run" || Type == "alias" ? "" : Path};
    }
}

llvm::SetVector<const NinjaEdge *>
Manifest::below(const NinjaEdge *Start) const {
  llvm::SetVector<const NinjaEdge *> Reached;
  if (Start)
    Reached.insert(Start);
  for (size_t I = 0; I < Reached.size(); ++I)
    if (I == 0 || !Targets.contains(Reached[I]))
      for (const std::string &Input : Reached[I]->Inputs)
        if (const NinjaEdge *Maker = Makers.lookup(Input))
          Reached.insert(Maker);
  return Reached;
}

Expected<TargetGraph> MesonBuild::targets() const {
  Manifest Read(Paths);
  llvm::SetVector<const NinjaEdge *> Default =
      Read.below(Read.Makers.lookup(DefaultTarget));
  std::vector<Target> All;
  for (const auto &[Edge, Named] : Read.Targets) {
    Target &Each = All.emplace_back(Named);
    Each.IsExcluded = !Default.contains(Edge);
    llvm::SetVector<const NinjaEdge *> Below = Read.below(Edge);
    for (const NinjaEdge *Needed : llvm::drop_begin(Below))
      if (auto Other = Read.Targets.find(Needed); Other != Read.Targets.end())
        Each.Dependencies.push_back(Other->second.Name);
      else if (StringRef(Needed->Rule).contains("_COMPILER") &&
               Needed->Outputs[0].starts_with(Each.Name + ".p/"))
        Each.Objects.push_back(Read.portable(Needed->Outputs[0]));
    llvm::sort(Each.Objects);
  }
  std::ranges::sort(All, {}, &Target::Name);
  return TargetGraph(std::move(All));
}

/// Where the compiler of the folder looks for libraries.
static std::vector<std::string> systemFolders(const Roots &Paths) {
  json::Value All = introspect(Paths.build(), "intro-targets");
  for (const json::Value &Each : elementsOf(All))
    for (const json::Value &Group : listOf(Each, "target_sources")) {
      StringRef Language = textOf(Group, "language");
      if (Language != "c" && Language != "cpp")
        continue;
      std::vector<std::string> Command = textsOf(Group, "compiler");
      Command.emplace_back("-print-search-dirs");
      std::string Text = llvm::expectedToOptional(runProgram(Command))
                             .value_or(ProgramResult())
                             .Output;
      auto Folders = llvm::split(
          StringRef(Text).split("libraries: =").second.split('\n').first, ':');
      return {Folders.begin(), Folders.end()};
    }
  return {};
}

Expected<std::vector<Module>> MesonBuild::modules() const {
  std::vector<Module> Modules;
  if (kind() != BuildKind::Instrumented)
    return Modules;
  Manifest Read(Paths);
  LinkableFiles Files(Paths);
  Files.SystemFolders = systemFolders(Paths);
  auto Absolute = [&](StringRef File) { return joinPath(Paths.build(), File); };
  for (const NinjaEdge &Each : Read.Edges)
    if (StringRef(Each.Rule).contains("_COMPILER"))
      Files.addBuilt(Absolute(Each.Outputs[0]),
                     {{.Objects = {Read.portable(Each.Outputs[0])}}});
  // The objects as one input, and then any that are prebuilt.
  auto OwnInputs = [&](const NinjaEdge &Edge, LinkInput First) {
    std::vector<LinkInput> Inputs = {std::move(First)};
    for (const std::string &File :
         ArrayRef(Edge.Inputs).take_front(Edge.Explicit))
      for (const LinkInput &Input : Files.inputsOf(Absolute(File)))
        if (Input.What == LinkInput::Kind::Objects)
          llvm::append_range(Inputs[0].Objects, Input.Objects);
        else
          Inputs.push_back(Input);
    return Inputs;
  };
  std::vector<const NinjaEdge *> Links;
  for (const NinjaEdge &Each : Read.Edges) {
    if (!StringRef(Each.Rule).contains("_LINKER"))
      continue;
    std::string File = Absolute(Each.Outputs[0]), Path = Paths.identify(File);
    if (Each.Rule.starts_with("STATIC_")) {
      Files.addBuilt(File, OwnInputs(Each, {LinkInput::Kind::Archive, Path}));
    } else {
      Files.addBuilt(File, {{LinkInput::Kind::Shared, Path}});
      Links.push_back(&Each);
    }
  }
  for (const NinjaEdge *Link : Links)
    readLinkLine(splitCommand(Link->Variables.lookup("LINK_ARGS")),
                 Paths.build(), Files,
                 Modules.emplace_back(Module{Read.portable(Link->Outputs[0]),
                                             OwnInputs(*Link, {})}));
  std::ranges::sort(Modules, {}, &Module::Path);
  return Modules;
}

std::vector<Recipe> MesonBuild::recipes(const TargetGraph &Targets,
                                        StringRef) const {
  return recipesOf(readNinjaRules(Paths, "build.ninja", Targets), Paths, "");
}

std::vector<Product> MesonBuild::products(const TargetGraph &Targets) const {
  return productsOf(readNinjaRules(Paths, "build.ninja", Targets), Paths,
                    Targets);
}

} // namespace impact
