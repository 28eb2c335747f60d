// Reads the custom commands from a manifest that CMake wrote. Ninja's own tools
// leave out an edge without inputs, and join a link with the commands around
// it.

#include "Rules.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>

namespace impact {
namespace {

struct Edge {
  std::vector<std::string> Outputs, Inputs;
  /// The value of COMMAND, and those of PRE_LINK and POST_BUILD.
  std::string Command;
  std::vector<std::string> AroundLink;
};

class ManifestReader {
public:
  explicit ManifestReader(const Roots &Paths) : Paths(Paths) {}
  void read(StringRef File);

  std::deque<Edge> Edges;

private:
  void readEdge(StringRef Text);

  const Roots &Paths;
};

} // namespace

/// Takes text off \p Rest up to one of \p Stops, and resolves its escapes. The
/// only variable that CMake uses here is the build folder, which is implied.
static std::string takeText(StringRef &Rest, StringRef Stops) {
  std::string Text;
  while (!Rest.empty() && !Stops.contains(Rest[0])) {
    if (Rest.consume_front("${cmake_ninja_workdir}"))
      continue;
    if (Rest.size() > 1)
      Rest.consume_front("$");
    Text += Rest[0];
    Rest = Rest.drop_front();
  }
  return Text;
}

void ManifestReader::readEdge(StringRef Text) {
  Edge &New = Edges.emplace_back();
  std::vector<std::string> *Into = &New.Outputs;
  while (!(Text = Text.ltrim("| ")).empty()) {
    if (Text.consume_front(": ")) {
      takeText(Text, " ");
      Into = &New.Inputs;
    } else {
      Into->push_back(takeText(Text, Into == &New.Outputs ? " :" : " "));
    }
  }
}

void ManifestReader::read(StringRef File) {
  std::string Text = readIfThere(joinPath(Paths.build(), File)).value_or("");
  for (StringRef Line : llvm::split(Text, '\n'))
    if (Line.consume_front("include "))
      read(takeText(Line, ""));
    else if (Line.consume_front("build "))
      readEdge(Line);
    else if (!Edges.empty() && Line.consume_front("  COMMAND = "))
      Edges.back().Command = takeText(Line, "");
    else if (!Edges.empty() &&
             (Line.consume_front("  PRE_LINK = ") ||
              Line.consume_front("  POST_BUILD = ")) &&
             Line != ":")
      Edges.back().AroundLink.push_back(takeText(Line, ""));
}

using Consumers = llvm::StringMap<std::vector<const Edge *>>;

/// The nearest target that has Ninja run \p Start. Those of \p Default come
/// first, and then those that make a file.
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
  ManifestReader Reader(Paths);
  Reader.read(Manifest);
  Consumers Users;
  for (const Edge &Each : Reader.Edges)
    for (const std::string &Input : Each.Inputs)
      Users[Input].push_back(&Each);
  TargetSet Default = Targets.closure({DefaultTarget.str()});
  std::vector<Rule> Rules;
  for (const Edge &Each : Reader.Edges) {
    if (Each.Outputs.empty() ||
        (Each.Command.empty() && Each.AroundLink.empty()))
      continue;
    Rule Found{.Target = ownerOf(Each, Users, Paths, Targets, Default),
               .Lines = Each.AroundLink};
    // Those such as `install` are CMake's own.
    if (Found.Target.empty() && Each.Outputs[0].ends_with(".util"))
      continue;
    for (const std::string &Output : Each.Outputs)
      Found.Outputs.push_back(Paths.portable(joinPath(Paths.build(), Output)));
    if (!Each.Command.empty()) {
      Found.Lines = {Each.Command};
      Found.MakesOutputs = !isSymbolicOutput(Each.Outputs[0]);
      Found.Jobs = {digestOf(Each.Command)};
    }
    Rules.push_back(std::move(Found));
  }
  return Rules;
}

} // namespace impact
