#include "Ninja.h"
#include "Commands.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/JSON.h"
#include "clang-impact/Support/Program.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

std::optional<std::string> Ninja::ask(StringRef Tool,
                                      ArrayRef<std::string> Words) const {
  std::vector<std::string> Command = {Program,  "-C", Paths.build(), "-f",
                                      Manifest, "-t", Tool.str()};
  llvm::append_range(Command, Words);
  std::optional<ProgramResult> Answer =
      llvm::expectedToOptional(runProgram(Command));
  if (!Answer || Answer->Status != 0)
    return std::nullopt;
  return std::move(Answer->Output);
}

std::string Ninja::logPath() const {
  return joinPath(Paths.build(), ".ninja_log");
}

/// Returns the portable path of the output in a line of the log, or "". A line
/// ends with an output and the hash of its command.
static std::string outputIn(StringRef Line, const Roots &Paths) {
  StringRef Output = Line.rsplit('\t').first.rsplit('\t').second;
  return Output.empty() ? "" : Paths.portable(joinPath(Paths.build(), Output));
}

std::vector<std::string> Ninja::loggedOutputs() const {
  std::vector<std::string> Outputs;
  std::string Log = readIfThere(logPath()).value_or("");
  for (StringRef Line : llvm::split(Log, '\n'))
    if (Line.contains('\t'))
      Outputs.push_back(outputIn(Line, Paths));
  sortUnique(Outputs);
  return Outputs;
}

Error Ninja::distrust(function_ref<bool(StringRef)> Trusted) const {
  std::string Old = readIfThere(logPath()).value_or(""), New;
  for (StringRef Line : llvm::split(StringRef(Old).rtrim('\n'), '\n')) {
    std::string Output = outputIn(Line, Paths);
    if (!Line.empty() && (Output.empty() || Trusted(Output)))
      New.append(Line).push_back('\n');
  }
  return New == Old ? Error::success() : writeFile(logPath(), New);
}

static BuildGraph::Edges readDependencies(const Ninja &Tool) {
  BuildGraph::Edges Found;
  DependencyNames Names(Tool.Paths);
  std::vector<std::string> *Into = nullptr;
  std::string Answer = Tool.ask("deps").value_or("");
  StringRef Folder = Tool.Paths.build();
  for (StringRef Line : llvm::split(Answer, '\n'))
    if (Into && Line.consume_front("    "))
      Names.add(Folder, Line, *Into);
    else if (!Line.empty())
      Into = &Found[Tool.Paths.identify(
          joinPath(Folder, Line.rsplit(": #deps").first))];
  return Found;
}

Expected<BuildGraph> Ninja::graph(StringRef Configuration) const {
  std::optional<std::string> Answer = ask("compdb", {"-x"});
  if (!Answer)
    return makeError("Ninja cannot list the commands of " + Paths.build());
  Expected<llvm::json::Value> List = parseJSON("Ninja's commands", *Answer);
  if (!List)
    return List.takeError();
  std::vector<BuildCommand> Commands;
  for (const llvm::json::Value &Each : elementsOf(*List))
    if (StringRef Line = textOf(Each, "command"); !Line.empty())
      Commands.push_back({Paths.build(), textOf(Each, "file").str(),
                          textOf(Each, "output").str(), Line.str()});
  Expected<BuildGraph> Graph = graphOf(Paths, Commands, Configuration);
  if (!Graph)
    return Graph;
  Graph->ReadDependencies = [Tool = *this] { return readDependencies(Tool); };
  Graph->Manifest = Paths.portable(joinPath(Paths.build(), Manifest));
  Graph->Log = Paths.portable(logPath());
  DependencyNames Names(Paths);
  std::string Edges = ask("query", Manifest).value_or("");
  for (StringRef Line :
       llvm::split(StringRef(Edges).split("  outputs:").first, '\n'))
    if (Line.consume_front("    "))
      Names.add(Paths.build(), Line.ltrim("| "), Graph->Scripts);
  return Graph;
}

} // namespace impact
