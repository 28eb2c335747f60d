#include "Snippets.h"

namespace impact {

CompileCommand commandFor(const Roots &Paths, StringRef File,
                          std::vector<std::string> Flags) {
  CompileCommand Command{File.str(), File.str() + ".o", Paths.source()};
  if (File.ends_with(".c"))
    Command.Arguments = {"clang"};
  else
    Command.Arguments = {"clang++", "-std=c++20"};
  llvm::append_range(Command.Arguments, Flags);
  Command.Arguments.push_back(Paths.absolute(File));
  Command.Instrumented = true;
  return Command;
}

Shared<UnitFacts> indexSnippet(StringRef Code, StringRef File) {
  ScratchFolder Folder;
  Folder.write(File, Code);
  Roots Paths(Folder.path(), Folder.path("build"));
  RecordingConsole Log;
  Index Units =
      buildIndex(commandFor(Paths, File), Paths, {.Cache = false}, Log);
  EXPECT_THAT(Log.Warnings, testing::IsEmpty()) << Code.str();
  return Units.front();
}

} // namespace impact
