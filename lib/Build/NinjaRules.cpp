// The custom commands of a manifest for Ninja.

#include "NinjaManifest.h"
#include "Rules.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

using Edge = NinjaEdge;
using Consumers = llvm::StringMap<std::vector<const Edge *>>;

/// The nearest target that has Ninja run \p Start. The targets of \p Default
/// come first, and then those that make a file.
static std::string ownerOf(const Edge &Start, const Consumers &Users,
                           const Roots &Paths, const TargetGraph &Targets,
                           const TargetSet &Default) {
  const Target *Best = nullptr;
  llvm::SetVector<const Edge *> Reached;
  Reached.insert(&Start);
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const std::string &Output : Reached[I]->Outputs) {
      const Target *Owner =
          Targets.makerOf(Paths.portable(joinPath(Paths.build(), Output)));
      // A folder with several configurations has NAME:CONFIGURATION.
      if (!Owner)
        Owner = Targets.find(StringRef(Output).split(':').first);
      if (Owner && Default.contains(Owner->Name))
        return Owner->Name;
      if (Owner && (!Best || (Best->File.empty() && !Owner->File.empty())))
        Best = Owner;
      if (auto Next = Users.find(Output); !Owner && Next != Users.end())
        Reached.insert(Next->second.begin(), Next->second.end());
    }
  return Best ? Best->Name : "";
}

std::vector<Rule> readNinjaRules(const Roots &Paths, StringRef Manifest,
                                 const TargetGraph &Targets) {
  std::deque<Edge> Edges = readNinjaManifest(Paths, Manifest);
  Consumers Users;
  llvm::DenseSet<StringRef> Made;
  for (const Edge &Each : Edges) {
    Made.insert(Each.Outputs.begin(), Each.Outputs.end());
    for (const std::string &Input : Each.Inputs)
      Users[Input].push_back(&Each);
  }
  TargetSet Default = Targets.closure({DefaultTarget.str()});
  std::vector<Rule> Rules;
  for (const Edge &Each : Edges) {
    Rule Found;
    for (StringRef Name : {"PRE_LINK", "POST_BUILD", "COMMAND"})
      if (std::string Line = Each.Variables.lookup(Name);
          !Line.empty() && Line != ":")
        Found.Lines.push_back(std::move(Line));
    if (Each.Outputs.empty() || Found.Lines.empty())
      continue;
    Found.Target = ownerOf(Each, Users, Paths, Targets, Default);
    // Targets such as `install` are the build system's own.
    if (Found.Target.empty() && (Each.Outputs[0].ends_with(".util") ||
                                 Each.Outputs[0].starts_with("meson-")))
      continue;
    for (const std::string &Output : Each.Outputs)
      Found.Outputs.push_back(Paths.portable(joinPath(Paths.build(), Output)));
    Found.LacksInput = llvm::any_of(Each.Inputs, [&](StringRef Input) {
      return !Made.contains(Input) &&
             !llvm::sys::fs::exists(joinPath(Paths.build(), Input));
    });
    if (Each.Variables.contains("COMMAND")) {
      Found.MakesOutputs = !isSymbolicOutput(Each.Outputs[0]);
      Found.Jobs = {digestOf(Found.Lines.back())};
    }
    Rules.push_back(std::move(Found));
  }
  return Rules;
}

} // namespace impact
