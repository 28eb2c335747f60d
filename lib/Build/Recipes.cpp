// What the commands of a rule can write, as far as their words tell.

#include "Rules.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Runner/CTestScripts.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {

using Words = ArrayRef<std::string>;

bool isSymbolicOutput(StringRef Output) {
  return path::filename(path::parent_path(Output)) == "CMakeFiles" ||
         (Output.contains("CMakeFiles/") && Output.ends_with(".util"));
}

static std::string portableCommandText(StringRef Text, const Roots &Paths,
                                       StringRef CMakeRoot) {
  return Paths.portableText(
      CMakeRoot.empty() ? Text.str() : substitute(Text, {{CMakeRoot, ""}}));
}

static bool isCMake(StringRef Program) {
  return Program == "$(CMAKE_COMMAND)" || path::filename(Program) == "cmake";
}

static bool needsShell(Words Command) {
  return llvm::any_of(Command, [](StringRef Word) {
    return Word.find_first_of("<>|`") != StringRef::npos;
  });
}

static bool onlyPrints(Words Command) {
  static constexpr StringRef Idle[] = {
      ":", "true", "echo", "echo_append", "cmake_echo_color", "touch_nocreate"};
  if (Command.size() > 2 && isCMake(Command[0]) && Command[1] == "-E")
    Command = Command.drop_front(2);
  return !needsShell(Command) && llvm::is_contained(Idle, Command[0]);
}

/// Returns the paths that one of CMake's own commands writes, as they are
/// spelled. Returns nothing for any other command.
static std::optional<std::vector<std::string>> writtenBy(Words Command) {
  if (Command.size() < 4 || !isCMake(Command[0]) || needsShell(Command))
    return std::nullopt;
  // The scripts that list a program's cases write only CTest's own files.
  if (Command.drop_back().back() == "-P" &&
      llvm::is_contained({"GoogleTestAddTests.cmake", "CatchAddTests.cmake",
                          "doctestAddTests.cmake"},
                         path::filename(Command.back())))
    return std::vector<std::string>();
  if (Command[1] != "-E")
    return std::nullopt;
  StringRef Name = Command[2];
  Words Paths = Command.drop_front(3);
  if (Name == "make_directory" || Name == "touch" ||
      Name.starts_with("cmake_symlink_"))
    return Paths.vec();
  if (!llvm::is_contained({"copy", "copy_if_different", "create_symlink"},
                          Name) ||
      llvm::any_of(Paths, [](StringRef Word) { return Word.starts_with("-"); }))
    return std::nullopt;
  // The last word is a file or a folder.
  std::vector<std::string> Copies = {Paths.back()};
  for (const std::string &From : Paths.drop_back())
    Copies.push_back(joinPath(Paths.back(), path::filename(From)));
  return Copies;
}

/// Calls \p Visit with each command of a line and the folder that it runs in.
static void forEachCommand(StringRef Line, const Roots &Paths,
                           function_ref<void(StringRef, Words)> Visit) {
  std::string Folder = Paths.build();
  std::vector<std::string> All = splitCommand(Line);
  for (Words Rest = All; !Rest.empty();) {
    Words Command = Rest.take_until([](StringRef W) { return W == "&&"; });
    Rest = Rest.drop_front(std::min(Command.size() + 1, Rest.size()));
    if (Command.size() == 2 && Command[0] == "cd")
      Folder = joinPath(Folder, Command[1]);
    else if (!Command.empty() && !onlyPrints(Command))
      Visit(Folder, Command);
  }
}

std::optional<Recipe> recipeOf(const Rule &Written, const Roots &Paths,
                               StringRef CMakeRoot) {
  Recipe Result{.Target = Written.Target,
                .Outputs = Written.Outputs,
                .LacksInput = Written.LacksInput};
  llvm::erase_if(Result.Outputs, isSymbolicOutput);
  Hasher Commands;
  bool HasEffect = false;
  auto Add = [&](StringRef Folder, Words Command) {
    HasEffect = true;
    Commands.add(Paths.portable(Folder)).add(Command.size());
    for (const std::string &Word : Command)
      Commands.add(isCMake(Word) ? "cmake"
                                 : portableCommandText(Word, Paths, CMakeRoot));
    std::optional<std::vector<std::string>> Known = writtenBy(Command);
    if (!Known)
      Result.Writes = Written.MakesOutputs ? Recipe::Reach::Declared
                                           : Recipe::Reach::Unknown;
    // A program that is not known may write to any path that it is given.
    for (const std::string &Word :
         Known ? Words(*Known) : Command.drop_front()) {
      llvm::SmallString<256> File(joinPath(Folder, Word));
      path::remove_dots(File, /*remove_dot_dot=*/true);
      if (std::string Path = Paths.portable(File);
          Known || (Roots::isInBuild(Path) && !Word.starts_with("-")))
        Result.Outputs.push_back(std::move(Path));
    }
  };
  for (const std::string &Line : Written.Lines)
    forEachCommand(Line, Paths, Add);
  Result.Command = Commands.digest();
  sortUnique(Result.Outputs);
  return HasEffect ? std::optional(std::move(Result)) : std::nullopt;
}

std::vector<Recipe> readTestScripts(const Roots &Paths, StringRef CMakeRoot,
                                    const TargetGraph &Targets) {
  std::vector<Recipe> Scripts;
  for (const CTestScript &List : readCTestScripts(Paths.build())) {
    for (StringRef File : List.argumentsOf("include")) {
      std::string Text = readIfThere(joinPath(List.Folder, File)).value_or("");
      Recipe Script{.Command =
                        digestOf(portableCommandText(Text, Paths, CMakeRoot)),
                    .Writes = Recipe::Reach::Unknown};
      Entry Placeholder{
          StringRef(Text).rsplit("add_test(").second.split(' ').first.str()};
      if (const Target *Owner = Targets.behindPlaceholder(Placeholder))
        Script = {
            Owner->Name, Script.Command, Recipe::Reach::Known, {Owner->File}};
      Scripts.push_back(std::move(Script));
    }
  }
  return Scripts;
}

} // namespace impact
