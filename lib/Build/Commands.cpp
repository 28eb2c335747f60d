#include "Commands.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Project/Steps.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Runner/Instrumentation.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace impact {

static bool compiles(const BuildCommand &Command) {
  return isObjectFile(Command.Output) && !Command.Source.empty() &&
         Command.Line.find(" -c ") != std::string::npos &&
         !Command.Line.starts_with("cd ");
}

/// What follows the compiler in a link line, up to any further command.
static std::vector<std::string> linkWordsOf(ArrayRef<std::string> Line,
                                            const llvm::StringSet<> &Compilers,
                                            const Roots &Paths) {
  static const std::vector<std::string> Ours = instrumentationLinkFlags("");
  std::vector<std::string> Words;
  for (StringRef Word :
       Line.drop_until([&](StringRef Word) { return Compilers.contains(Word); })
           .take_until([](StringRef Word) { return Word == "&&"; }))
    if (!Compilers.contains(Word) && Word != "-Xlinker" &&
        !Word.contains("--dependency-file") &&
        !llvm::is_contained(Ours, llvm::sys::path::filename(Word)))
      Words.push_back(Paths.portableText(Word));
  return Words;
}

Expected<BuildGraph> graphOf(const Roots &Paths,
                             ArrayRef<BuildCommand> Commands,
                             StringRef Configuration) {
  llvm::json::Array Database;
  llvm::StringSet<> Outputs;
  for (const BuildCommand &Command : Commands) {
    Outputs.insert(Paths.portable(joinPath(Command.Folder, Command.Output)));
    if (compiles(Command))
      Database.push_back(llvm::json::Object{{"directory", Command.Folder},
                                            {"file", Command.Source},
                                            {"command", Command.Line}});
  }
  BuildGraph Graph;
  if (Error Failure =
          parseCompileCommands(
              Paths,
              llvm::formatv("{0}", llvm::json::Value(std::move(Database)))
                  .str(),
              Configuration)
              .moveInto(Graph.Units))
    return Failure;
  llvm::StringSet<> Compilers;
  for (const CompileCommand &Unit : Graph.Units)
    Compilers.insert(Unit.Program);
  for (const BuildCommand &Command : Commands) {
    std::string Output =
        Paths.identify(joinPath(Command.Folder, Command.Output));
    if (compiles(Command)) {
      if (StringRef(Command.Line).contains(" -Werror"))
        Graph.Strict.insert(Output);
      continue;
    }
    std::vector<std::string> Words = splitCommand(Command.Line);
    if (llvm::none_of(Words, isObjectFile))
      continue;
    Graph.LinkWords[Output] = linkWordsOf(Words, Compilers, Paths);
    for (const std::string &Word : Words)
      for (StringRef Part : llvm::split(Word, ','))
        if (std::string File = joinPath(Command.Folder, Part);
            Outputs.contains(Paths.portable(File)))
          Graph.LinkedInto[Paths.identify(File)].push_back(Output);
  }
  return Graph;
}

void DependencyNames::add(StringRef Folder, StringRef Spelled,
                          std::vector<std::string> &Into) {
  auto [Name, IsNew] = Known.try_emplace(joinPath(Folder, Spelled));
  if (IsNew)
    Name->second = Paths.identify(Name->first());
  if (!Roots::isOutside(Name->second) || Paths.movesWithSource(Name->second))
    Into.push_back(Name->second);
}

} // namespace impact
