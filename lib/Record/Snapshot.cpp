#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Graph/Prebuilt.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Record/FileStates.h"
#include "clang-impact/Record/Outline.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace impact {

static Error keepTexts(const Roots &Paths, const FileTexts &Overlay,
                       Baseline &Base) {
  for (const Shared<UnitFacts> &U : Base.Units) {
    for (const Shared<FileFacts> &File : U->Files) {
      auto [Kept, New] = Base.Texts.try_emplace(File->Path);
      if (!New)
        continue;
      if (auto Text = Overlay.find(File->Path); Text != Overlay.end())
        Kept->second = Text->second;
      else if (Error Failure =
                   readFile(Paths.absolute(File->Path)).moveInto(Kept->second))
        return Failure;
    }
  }
  llvm::DenseSet<const UnitInput *> Seen;
  for (const Shared<UnitFacts> &U : Base.Units)
    for (const Shared<UnitInput> &Read : U->Inputs)
      if (auto Text = Base.Texts.find(Read->Path);
          Text != Base.Texts.end() && Seen.insert(Read.get()).second &&
          digestOf(Text->second) != Read->Content)
        return makeError(Read->Path + " was edited while it was being "
                                      "analysed; run the command again");
  return Error::success();
}

static bool isLinkerInput(StringRef Path) {
  return llvm::is_contained({".a", ".so", ".ld", ".lds", ".map"},
                            llvm::sys::path::extension(Path));
}

Expected<Baseline> takeSnapshot(const Checkout &Space, Index Units,
                                const FileTexts &Overlay) {
  const Roots &Paths = Space.Paths;
  Baseline Base{fingerprintVersion()};
  Base.Units = std::move(Units);
  if (Error Failure = keepTexts(Paths, Overlay, Base))
    return Failure;
  std::unique_ptr<BuildSystem> System = BuildSystem::open(Paths);
  if (Error Failure = System->modules().moveInto(Base.Modules))
    return Failure;
  dropUnbuiltModules(Base.Modules, Base.Units);
  noteNeedsOfPrebuilt(Base.Modules, Base.Units,
                      readPrebuilt(Paths, Base.Modules));
  Expected<std::vector<std::string>> Configure = System->configureInputs();
  if (!Configure)
    return Configure.takeError();
  // With the link unknown, any library in the tree may be part of it.
  if (Base.Modules.empty())
    llvm::append_range(*Configure, listFiles(Paths, isLinkerInput));

  Base.Build.Arguments = System->arguments();

  FileStates Files(Space, Paths, Base);
  Base.Build.Files = Files.observeRepository();
  Base.Build.Configure = Files.observeBytes(*Configure);
  Base.Build.RunAll =
      Files.observeBytes(listFiles(Paths, Space.Rules.RunAllOn));
  return Base;
}

/// Returns the compile commands of the version before \p Undone. They are
/// guessed from \p Commands, since the old build's are not known. A source file
/// that has gone takes the command of the file that is nearest to it.
static std::vector<CompileCommand>
commandsBefore(std::vector<CompileCommand> Commands, const Change &Undone,
               const Roots &Paths) {
  using llvm::sys::path::extension;
  auto Retarget = [&](CompileCommand Command, const std::string &File) {
    Command.File = File;
    Command.Arguments.back() = Paths.absolute(File);
    return Command;
  };
  std::vector<CompileCommand> Gone;
  for (const FileChange &File : Undone) {
    const CompileCommand *Nearest = nullptr;
    ptrdiff_t Longest = -1;
    for (const CompileCommand &Command : Commands) {
      ptrdiff_t Common = std::ranges::mismatch(File.OldPath, Command.File).in1 -
                         File.OldPath.begin();
      if (extension(Command.File) == extension(File.OldPath) &&
          Common > Longest)
        std::tie(Nearest, Longest) = std::pair(&Command, Common);
    }
    if (File.NewPath.empty() && !File.IsBinary && Nearest)
      Gone.emplace_back(Retarget(*Nearest, File.OldPath)).Output =
          File.OldPath + ".o";
  }
  for (const FileChange &File : Undone)
    for (CompileCommand &Command : Commands)
      if (Command.File == File.NewPath && File.OldPath != File.NewPath)
        Command = Retarget(Command, File.OldPath);
  llvm::erase_if(Commands,
                 [](const CompileCommand &C) { return C.File.empty(); });
  llvm::append_range(Commands, Gone);
  return Commands;
}

static FileTexts textsBefore(const Change &Undone) {
  FileTexts Old;
  for (const FileChange &File : Undone)
    if (!File.OldPath.empty() && !File.IsBinary)
      Old[File.OldPath] = File.OldText;
  return Old;
}

Expected<Index> indexBefore(const Checkout &Space, const Index &Units,
                            const Change &Undone) {
  const Roots &Paths = Space.Paths;
  Expected<std::vector<CompileCommand>> Commands = readCompileCommands(Paths);
  if (!Commands)
    return Commands.takeError();
  llvm::StringSet<> Objects;
  for (const Shared<UnitFacts> &U : Units)
    Objects.insert(U->Output);
  llvm::erase_if(*Commands, [&](const CompileCommand &Command) {
    return !Objects.contains(Command.Output);
  });
  return buildIndex(commandsBefore(std::move(*Commands), Undone, Paths), Paths,
                    {Space.Jobs, &Units, /*Cache=*/false, textsBefore(Undone)},
                    Space.Log);
}

Expected<Baseline> snapshotBefore(const Checkout &Space, const Index &Units,
                                  const Change &Undone) {
  Expected<Index> Before = indexBefore(Space, Units, Undone);
  if (!Before)
    return Before.takeError();
  Expected<Baseline> Base =
      takeSnapshot(Space, std::move(*Before), textsBefore(Undone));
  if (!Base)
    return Base;
  // These are of the new version: the old link is not known, and a file that
  // the change touches was something else.
  Base->Modules.clear();
  for (auto *Watched : {&Base->Build.Configure, &Base->Build.RunAll})
    for (FileState &File : *Watched)
      if (llvm::any_of(Undone, [&](const FileChange &Edited) {
            return Edited.path() == File.Path;
          }))
        File.State = 0;
  for (const FileChange &Edited : Undone)
    for (const std::string &Path : {Edited.OldPath, Edited.NewPath})
      if (!Path.empty())
        Base->Build.Files.push_back({Path});
  llvm::sort(Base->Build.Files);
  return Base;
}

Error addImportedTests(const Checkout &Space, const ImportRequest &Request,
                       Baseline &Base) {
  Space.Log.step("Importing");
  Expected<ImportedCoverage> Imported = importCoverage(
      Request, Space.Paths,
      [&](StringRef Path) { return Base.Texts.contains(Path.str()); },
      Space.Log);
  if (!Imported)
    return Imported.takeError();
  Base.Imported = true;
  Base.Map = std::move(Imported->Map);
  for (TestCoverage &Covered : Imported->Tests) {
    RecordedTest &Test = Base.Tests.emplace_back();
    Test.Info = {Covered.Name, Covered.Name, Covered.Name};
    Test.Blocks = BlockBits::of(std::exchange(Covered.Blocks, {}));
    if (Test.Blocks.Words.empty())
      Test.Incomplete = "its coverage has no line of the project";
  }
  return Error::success();
}

} // namespace impact
