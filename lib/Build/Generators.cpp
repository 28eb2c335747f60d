// What generated files are declared to be made from.

#include "Ninja.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

namespace impact {
namespace {

/// Follows Ninja's graph from outputs to inputs, a level at a time.
class InputWalker {
public:
  explicit InputWalker(const Ninja &Tool) : Tool(Tool), Paths(Tool.Paths) {}
  std::optional<GeneratorInputs> run(ArrayRef<std::string> Generated);

private:
  bool readRules();
  void reach(StringRef Node);
  void readQuery(StringRef Answer);
  void readDepfiles(StringRef Answer);

  const Ninja &Tool;
  const Roots &Paths;
  /// The rule that makes each output, by Ninja's name for the output.
  llvm::StringMap<std::string> Rules;
  /// Ninja's name for each output, by portable path.
  llvm::StringMap<std::string> Outputs;
  llvm::StringSet<> Seen, HasInputs;
  std::vector<std::string> Pending;
  GeneratorInputs Result;
};

} // namespace

bool InputWalker::readRules() {
  std::optional<std::string> Answer = Tool.ask("targets", {"all"});
  if (!Answer)
    return false;
  for (StringRef Line : llvm::split(*Answer, '\n')) {
    auto [Node, Rule] = Line.rsplit(": ");
    Rules[Node] = Rule;
    Outputs[Paths.portable(joinPath(Paths.build(), Node))] = Node;
  }
  return true;
}

void InputWalker::reach(StringRef Node) {
  if (!Seen.insert(Node).second)
    return;
  std::string File = Paths.identify(joinPath(Paths.build(), Node));
  std::string Rule = Rules.lookup(Node);
  if (Roots::isInSource(File) &&
      llvm::sys::fs::is_regular_file(Paths.absolute(File)))
    Result.Sources.push_back(File);
  if (StringRef(Rule).contains("_COMPILER"))
    Result.Objects.push_back(File);
  if (!Rule.empty() && Rule != "RERUN_CMAKE" && Rule != "REGENERATE_BUILD")
    Pending.push_back(Node.str());
}

void InputWalker::readQuery(StringRef Answer) {
  bool InInputs = false;
  StringRef Node;
  for (StringRef Line : llvm::split(Answer, '\n')) {
    if (!Line.starts_with(" ")) {
      Node = Line.rtrim(':');
    } else if (!Line.consume_front("    ")) {
      InInputs = Line.starts_with("  input: ");
    } else if (InInputs && Line.consume_front("|| ")) {
      // CMake orders a step after all that its target links, but that is also
      // the only trace of a program that the step runs without DEPENDS.
      if (StringRef(Rules.lookup(Line)).contains("EXECUTABLE")) {
        HasInputs.insert(Node);
        reach(Line);
      }
    } else if (InInputs) {
      HasInputs.insert(Node);
      Line.consume_front("| ");
      reach(Line);
    }
  }
}

void InputWalker::readDepfiles(StringRef Answer) {
  for (StringRef Line : llvm::split(Answer, '\n'))
    if (Line.consume_front("    "))
      reach(Line);
}

std::optional<GeneratorInputs>
InputWalker::run(ArrayRef<std::string> Generated) {
  if (!readRules())
    return std::nullopt;
  llvm::sys::TimePoint<> Configured =
      lastModified(joinPath(Paths.build(), "build.ninja"));
  for (const std::string &File : Generated) {
    if (auto Found = Outputs.find(File); Found != Outputs.end())
      reach(Found->second);
    else if (lastModified(Paths.absolute(File)) > Configured)
      Result.Undeclared.push_back(File);
    // The configure step did not write it, so some step does without saying so.
    else if (!llvm::sys::fs::exists(Paths.absolute(File)))
      return std::nullopt;
  }
  while (!Pending.empty()) {
    // A command line has a limit.
    size_t Rest = Pending.size() - std::min<size_t>(Pending.size(), 500);
    std::vector<std::string> Nodes(Pending.begin() + Rest, Pending.end());
    Pending.resize(Rest);
    std::optional<std::string> Answer = Tool.ask("query", Nodes);
    if (!Answer)
      return std::nullopt;
    readQuery(*Answer);
    llvm::erase_if(Nodes, [&](StringRef Node) {
      return !Rules[Node].starts_with("CUSTOM_COMMAND");
    });
    if (!Nodes.empty())
      readDepfiles(Tool.ask("deps", Nodes).value_or(""));
  }
  for (const std::string &File : Generated)
    if (std::string Node = Outputs.lookup(File);
        Rules.lookup(Node).starts_with("CUSTOM_COMMAND") &&
        !HasInputs.contains(Node))
      Result.Undeclared.push_back(File);
  sortUnique(Result.Undeclared);
  sortUnique(Result.Sources);
  sortUnique(Result.Objects);
  return Result;
}

std::optional<GeneratorInputs>
Ninja::generatorInputs(ArrayRef<std::string> Generated) const {
  return InputWalker(*this).run(Generated);
}

} // namespace impact
