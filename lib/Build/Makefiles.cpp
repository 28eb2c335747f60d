// Reads the Makefiles that CMake writes for each target.

#include "CMake.h"
#include "Commands.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace impact {

static void forEachLine(const std::string &File,
                        function_ref<void(StringRef)> Visit) {
  std::string Text = readIfThere(File).value_or("");
  for (StringRef Line : llvm::split(Text, '\n'))
    if (!Line.empty())
      Visit(Line);
}

static void forEachTargetFolder(const Roots &Paths,
                                function_ref<void(StringRef)> Visit) {
  forEachLine(joinPath(Paths.build(), "CMakeFiles/TargetDirectories.txt"),
              Visit);
}

static bool compiles(StringRef Recipe) {
  return Recipe.contains("_FLAGS) ") && Recipe.contains(" -c ");
}

/// Takes a leading `cd` off the recipe, and returns the folder that it runs in.
static std::string takeFolder(StringRef &Recipe, const Roots &Paths) {
  Recipe = Recipe.ltrim('\t');
  if (!Recipe.starts_with("cd "))
    return Paths.build();
  auto [Change, Rest] = Recipe.split(" && ");
  Recipe = Rest;
  return splitCommand(Change).back();
}

static std::string wordAfter(ArrayRef<std::string> Words, StringRef Flag) {
  Words = Words.drop_until([&](StringRef Word) { return Word == Flag; });
  return Words.size() > 1 ? Words[1] : "";
}

static void readTarget(const Roots &Paths, StringRef Folder,
                       std::vector<BuildCommand> &Commands) {
  llvm::StringMap<std::string> Variables;
  forEachLine(joinPath(Folder, "flags.make"), [&](StringRef Line) {
    auto [Name, Value] = Line.split(" =");
    Variables["$(" + Name.str() + ")"] = Value.trim();
  });
  forEachLine(joinPath(Folder, "build.make"), [&](StringRef Recipe) {
    if (!Recipe.starts_with("\t"))
      return;
    std::string Where = takeFolder(Recipe, Paths);
    if (compiles(Recipe)) {
      std::string Line;
      for (StringRef Word : llvm::split(Recipe, ' '))
        Line += (Variables.contains(Word) ? Variables[Word] : Word.str()) + " ";
      std::vector<std::string> Words = splitCommand(Line);
      Commands.push_back(
          {Where, wordAfter(Words, "-c"), wordAfter(Words, "-o"), Line});
    } else if (Recipe.contains("cmake_link_script")) {
      forEachLine(joinPath(Folder, "link.txt"), [&](StringRef Line) {
        std::vector<std::string> Words = splitCommand(Line);
        std::string Output = wordAfter(Words, "-o"), Whole = Line.str();
        for (const std::string &Word : Words)
          if (Output.empty() && Word.ends_with(".a"))
            Output = Word;
          else if (Word.starts_with("@"))
            Whole +=
                " " + readIfThere(joinPath(Where, Word.substr(1))).value_or("");
        Commands.push_back({Where, "", Output, Whole});
      });
    }
  });
}

Expected<BuildGraph> readMakefiles(const Roots &Paths) {
  std::vector<BuildCommand> Commands;
  forEachTargetFolder(
      Paths, [&](StringRef Folder) { readTarget(Paths, Folder, Commands); });
  Expected<BuildGraph> Graph = graphOf(Paths, Commands, "");
  if (!Graph)
    return Graph;
  Graph->Manifest =
      Paths.portable(joinPath(Paths.build(), "CMakeFiles/cmake.check_cache"));
  DependencyNames Scripts(Paths);
  forEachLine(joinPath(Paths.build(), "CMakeFiles/Makefile.cmake"),
              [&](StringRef Line) {
                if (Line.consume_front("  \"/"))
                  Scripts.add("/", Line.rtrim('"'), Graph->Scripts);
              });
  Graph->ReadDependencies = [Paths, Units = Graph->Units] {
    BuildGraph::Edges Found;
    DependencyNames Names(Paths);
    for (const CompileCommand &Unit : Units)
      forEachLine(Paths.absolute(Unit.Output + ".d"), [&](StringRef Line) {
        for (const std::string &Word : splitCommand(Line.rtrim('\\')))
          if (!Word.ends_with(':'))
            Names.add(Unit.Directory, Word, Found[Unit.Output]);
      });
    return Found;
  };
  return Graph;
}

std::vector<std::string> readMakeTargets(const Roots &Paths) {
  std::vector<std::string> Targets;
  forEachTargetFolder(Paths, [&](StringRef Folder) {
    forEachLine(joinPath(Folder, "build.make"), [&](StringRef Line) {
      if ((Line.starts_with("/") || Line.starts_with("../")) &&
          Line.contains(':'))
        Targets.push_back(Paths.portable(joinPath(
            Paths.build(), splitCommand(Line.split(':').first).front())));
    });
  });
  sortUnique(Targets);
  return Targets;
}

/// Whether a line of a rule compiles, links, or keeps CMake's own books.
static bool isRoutine(StringRef Recipe) {
  return Recipe.contains("_FLAGS) ") || Recipe.contains("cmake_link_script") ||
         Recipe.contains("cmake_depends") || Recipe.contains("/cmake_clean");
}

std::vector<Rule> readMakeRules(const Roots &Paths) {
  std::vector<Rule> Rules;
  // By output, the lines that list what it is made from.
  llvm::StringMap<std::vector<std::string>> Inputs;
  auto Portable = [&](StringRef Word) {
    return Paths.portable(joinPath(Paths.build(), Word));
  };
  forEachTargetFolder(Paths, [&](StringRef Folder) {
    // Make is started once for each of these two goals of a target.
    StringRef Goal = Folder;
    Goal.consume_front(Paths.build() + "/");
    const Rule Blank{.Target = llvm::sys::path::stem(Folder).str(),
                     .Jobs = {digestOf((Goal + "/depend").str()),
                              digestOf((Goal + "/build").str())}};
    Rule Open = Blank;
    auto Close = [&] {
      if (!Open.Lines.empty())
        Rules.push_back(std::move(Open));
      Open = Blank;
    };
    forEachLine(joinPath(Folder, "build.make"), [&](StringRef Line) {
      if (Line.consume_front("\t")) {
        Open.MakesOutputs &= !Line.contains("cmake_link_script");
        if (!isRoutine(Line))
          Open.Lines.push_back(substitute(Line.ltrim('@'), {{"$$", "$"}}));
        return;
      }
      Close();
      auto [Left, Right] = Line.split(':');
      for (const std::string &Output : splitCommand(Left)) {
        Open.Outputs = {Portable(Output)};
        Inputs[Open.Outputs[0]].push_back(Right.str());
        Open.MakesOutputs = !isSymbolicOutput(Output);
      }
    });
    Close();
  });
  auto IsMissing = [&](StringRef Word) {
    return !Inputs.contains(Portable(Word)) &&
           !llvm::sys::fs::exists(joinPath(Paths.build(), Word));
  };
  for (Rule &Each : Rules)
    for (StringRef Output : Each.Outputs)
      for (StringRef Line : Inputs[Output])
        Each.LacksInput |= llvm::any_of(splitCommand(Line), IsMissing);
  return Rules;
}

Digest digestMakeRecipes(const Roots &Paths) {
  Hasher Recipes;
  forEachLine(joinPath(Paths.build(), "CMakeFiles/Makefile2"),
              [&](StringRef Line) {
                if (Line.starts_with("all: ") ||
                    (Line.contains("/all: ") && !Line.contains(".dir/all: ")))
                  Recipes.add(Line);
              });
  forEachTargetFolder(Paths, [&](StringRef Folder) {
    forEachLine(joinPath(Folder, "build.make"), [&](StringRef Recipe) {
      if (Recipe.starts_with("\t") && !isRoutine(Recipe) &&
          !Recipe.contains(" cmake_"))
        Recipes.add(Paths.portableText(Recipe));
    });
  });
  return Recipes.digest();
}

} // namespace impact
