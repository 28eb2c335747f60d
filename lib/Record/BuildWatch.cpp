#include "clang-impact/Record/BuildWatch.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Record/FileStates.h"
#include "clang-impact/Select/WorkTree.h"
#include "clang-impact/Support/Places.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace impact {
namespace {

using Kind = FileState::Kind;

/// The paths that a baseline depends on.
struct UsedPaths {
  UsedPaths(const Baseline &Base, const Roots &Paths);

  /// What the index and the link account for: the files that units read and
  /// the prebuilt inputs; the objects; the modules and the archives.
  llvm::StringSet<> Sources, Objects, Linked;
  /// What tests use as files.
  llvm::StringSet<> Data;
  /// The target that makes each module, and each other file that is built.
  llvm::StringMap<StringRef> ModuleTargets, FileTargets;
};

} // namespace

UsedPaths::UsedPaths(const Baseline &Base, const Roots &Paths) {
  Places Names(Paths);
  llvm::DenseSet<const UnitInput *> Seen;
  for (const Shared<UnitFacts> &U : Base.Units) {
    Objects.insert(U->Output);
    for (const Shared<UnitInput> &Read : U->Inputs)
      if (Seen.insert(Read.get()).second && Read->Content)
        Sources.insert(Roots::isOutside(Read->Path) ? Names.nameOf(Read->Path)
                                                    : Read->Path);
  }
  for (const std::string &Path : llvm::make_first_range(Base.Texts))
    Sources.insert(Path);
  for (const Product &Made : Base.Build.Products)
    FileTargets[Made.Path] = Made.Target;
  for (const Module &M : Base.Modules) {
    Linked.insert(M.Path);
    ModuleTargets[M.Path] = FileTargets.lookup(M.Path);
    for (const LinkInput &Input : M.Inputs)
      if (Input.What != LinkInput::Kind::Prebuilt)
        Linked.insert(Input.Path);
      else
        Sources.insert(Roots::isOutside(Input.Location)
                           ? Names.nameOf(Input.Location)
                           : Input.Path);
  }
  for (const RecordedTest &Test : Base.Tests)
    for (const FileState &File : Test.Inputs)
      if (File.What != Kind::Origin && !isImage(Base, File))
        Data.insert(File.Path);
}

static bool isPrecompiled(StringRef Path) {
  return Path.ends_with(".pch") || Path.ends_with(".gch") ||
         Path.ends_with(".pcm");
}

/// Leaves a step of the compiler or the linker with the inputs that only its
/// flags name. Returns false if \p Step is of neither.
static bool dropAccountedInputs(BuildStep &Step, const UsedPaths &Used) {
  bool Compiles = llvm::any_of(Step.Outputs, [&](StringRef Path) {
    return Used.Objects.contains(Path) || isPrecompiled(Path);
  });
  if (Step.Command ||
      (!Compiles && llvm::none_of(Step.Outputs, [&](StringRef Path) {
        return Used.Linked.contains(Path);
      })))
    return false;
  llvm::erase_if(Step.Inputs, [&](const FileState &Input) {
    if (Roots::isOutside(Input.Path))
      return true;
    // The compiler may load a plugin that the project builds.
    if (Input.What == Kind::Origin)
      return !Compiles || !Used.Linked.contains(Input.Path);
    return Input.What != Kind::Bytes || !Input.State ||
           Used.Sources.contains(Input.Path) ||
           llvm::sys::path::filename(Input.Path).starts_with("clang-impact-");
  });
  return true;
}

/// Appends \p Step to \p Into, with a step of its own for each file that it
/// copies. A copy depends on its original, and not on the other files that are
/// copied.
static void splitCopies(BuildStep Step, FileStates &Files,
                        std::vector<BuildStep> &Into) {
  using llvm::sys::path::filename;
  llvm::StringMap<std::vector<const FileState *>> ByName;
  for (const FileState &Input : Step.Inputs)
    if (Input.What == Kind::Bytes)
      ByName[filename(Input.Path)].push_back(&Input);
  llvm::DenseSet<const FileState *> Originals;
  BuildStep Copying, Rest{.Inputs = Step.Inputs, .Command = Step.Command};
  Digest Folder = Files.observe(".", Kind::Existence).State;
  for (const std::string &Output : Step.Outputs) {
    bool IsCopy = Files.observe(Output, Kind::Existence).State == Folder;
    for (const FileState *Input : ByName.lookup(filename(Output)))
      if (Files.observe(Output, Kind::Bytes).State == Input->State) {
        Into.push_back(
            {.Inputs = {*Input}, .Outputs = {Output}, .Copies = true});
        Originals.insert(Input);
        IsCopy = true;
      }
    (IsCopy ? Copying : Rest).Outputs.push_back(Output);
  }
  for (const FileState &Input : Step.Inputs)
    if (!Originals.contains(&Input))
      Copying.Inputs.push_back(Input);
  Into.push_back(std::move(Copying));
  Into.push_back(std::move(Rest));
}

/// Whether \p Step works on what its own target has just linked, as one does
/// that lists the cases of a program. So does a step of no target, such as
/// Meson's that lists the names of a library.
static bool followsOwnLink(const BuildStep &Step, const UsedPaths &Used) {
  return llvm::any_of(Step.Inputs, [&](const FileState &Input) {
    auto Module = Used.ModuleTargets.find(Input.Path);
    return Module != Used.ModuleTargets.end() &&
           llvm::any_of(Step.Outputs, [&](StringRef Output) {
             StringRef Owner = Used.FileTargets.lookup(Output);
             return Owner.empty() || Owner == Module->second;
           });
  });
}

/// Keeps the steps that lead to something used, with those outputs. Any other
/// command or copy may still fail, so it keeps the inputs that can make it
/// fail, and one output to build.
static void dropUnusedSteps(std::vector<BuildStep> &Steps,
                            const UsedPaths &Used, FileStates &Files) {
  llvm::StringMap<std::vector<const BuildStep *>> Makers;
  llvm::SetVector<StringRef> Needed;
  for (const BuildStep &Step : Steps)
    for (const std::string &Path : Step.Outputs) {
      Makers[Path].push_back(&Step);
      if (Used.Sources.contains(Path) || Used.Objects.contains(Path) ||
          Used.Linked.contains(Path) || Used.Data.contains(Path))
        Needed.insert(Path);
    }
  auto IsBuilt = [&](const FileState &Input) {
    return Input.What == Kind::Origin
               ? Used.ModuleTargets.contains(Input.Path)
               : Input.What == Kind::Bytes && Makers.contains(Input.Path);
  };
  for (const BuildStep &Step : Steps)
    if (Step.Command && !followsOwnLink(Step, Used))
      for (const FileState &Input :
           llvm::make_filter_range(Step.Inputs, IsBuilt))
        Needed.insert(Input.Path);
  llvm::StringSet<> Kept;
  for (size_t I = 0; I < Needed.size(); ++I) {
    Kept.insert(Needed[I]);
    for (const BuildStep *Step : Makers.lookup(Needed[I]))
      for (const FileState &Input : Step->Inputs)
        Needed.insert(Input.Path);
  }
  auto IsUnused = [&](StringRef Path) { return !Kept.contains(Path); };
  for (BuildStep &Step : Steps) {
    if ((!Step.Command && !Step.Copies) || Step.Outputs.empty() ||
        !llvm::all_of(Step.Outputs, IsUnused)) {
      llvm::erase_if(Step.Outputs, IsUnused);
      continue;
    }
    // Or else any edit would build each program whose cases a step lists.
    bool KeepsBuilt = !Step.Copies && !followsOwnLink(Step, Used);
    llvm::erase_if(Step.Inputs, [&](const FileState &Input) {
      return !Roots::isInSource(Input.Path) && !(KeepsBuilt && IsBuilt(Input));
    });
    // A copy fails only if its original is gone.
    if (std::exchange(Step.Copies, false))
      for (FileState &Input : Step.Inputs)
        Input = Files.observe(Input.Path, Kind::Existence);
    Step.Outputs.resize(Step.Inputs.empty() ? 0 : 1);
  }
  llvm::erase_if(Steps, [](const BuildStep &Step) {
    return Step.Outputs.empty() || (Step.Inputs.empty() && !Step.Command);
  });
}

static std::vector<BuildStep> essenceOf(std::vector<BuildStep> All,
                                        const UsedPaths &Used,
                                        FileStates &Files) {
  std::vector<BuildStep> Steps;
  for (BuildStep &Step : All)
    if (Step.Copies || dropAccountedInputs(Step, Used))
      Steps.push_back(std::move(Step));
    else
      splitCopies(std::move(Step), Files, Steps);
  for (BuildStep &Step : Steps) {
    for (FileState &Input : Step.Inputs)
      if (Input.What == Kind::Listing)
        Input = Files.observe(Input.Path, Input.What);
      else if (Roots::isOutside(Input.Path))
        Input.What = Kind::Bytes;
      else if (Input.What == Kind::Origin &&
               !Used.Objects.contains(Input.Path) &&
               !Used.Linked.contains(Input.Path) && !Input.Path.ends_with(".a"))
        Input.What = Kind::Existence;
    sortUnique(Step.Inputs);
  }
  // An object or an archive that a test reads is made of code.
  for (StringRef Path : Used.Data.keys())
    if (Used.Objects.contains(Path) || Used.Linked.contains(Path) ||
        (Roots::isInBuild(Path) && Path.ends_with(".a")))
      Steps.push_back({{{Path.str(), Kind::Origin}}, {Path.str()}});
  dropUnusedSteps(Steps, Used, Files);
  // The ledger knows the files outside the project only by their times.
  for (BuildStep &Step : Steps)
    for (FileState &Input : Step.Inputs)
      if (Roots::isOutside(Input.Path))
        Input = Files.observe(Input.Path, Kind::Bytes);
  llvm::sort(Steps);
  return Steps;
}

/// Notes in \p Base what generated files are made from. In place of a trace,
/// this goes by the inputs that the build declares.
static void watchGenerators(const Checkout &Space, FileStates &Files,
                            Baseline &Base) {
  std::vector<std::string> Generated;
  llvm::append_range(Generated, llvm::make_first_range(Base.Texts));
  for (const RecordedTest &Test : Base.Tests)
    for (const FileState &File : Test.Inputs)
      if (File.What == FileState::Kind::Bytes && File.State &&
          !Files.isOutput(File.Path) && !isImage(Base, File))
        Generated.push_back(File.Path);
  for (const Module &M : Base.Modules)
    for (const LinkInput &Input : M.Inputs)
      if (Input.What == LinkInput::Kind::Prebuilt && Input.Content)
        Generated.push_back(Input.Path);
  llvm::erase_if(Generated, std::not_fn(Roots::isInBuild));
  sortUnique(Generated);
  if (Generated.empty())
    return;

  std::optional<GeneratorInputs> From =
      BuildSystem::open(Space.Paths)->generatorInputs(Generated);
  Base.Build.UnknownGenerators = !From;
  if (!From)
    return;
  for (const Shared<UnitFacts> &U : Base.Units)
    if (llvm::binary_search(From->Objects, U->Output))
      for (const Shared<FileFacts> &File : U->Files)
        if (Roots::isInSource(File->Path))
          From->Sources.push_back(File->Path);
  sortUnique(From->Sources);
  Base.Build.Undeclared = std::move(From->Undeclared);
  Base.Build.Generators = Files.observeBytes(From->Sources);
}

void watchBuild(const Checkout &Space, BuildTrace Trace, Baseline &Base) {
  FileStates Files(Space, Space.Paths, Base);
  UsedPaths Used(Base, Space.Paths);
  Trace.Steps = essenceOf(std::move(Trace.Steps), Used, Files);
  for (const BuildStep &Step : Trace.Steps)
    for (const FileState &Input : Step.Inputs)
      Used.Data.insert(Input.Path);
  llvm::erase_if(Trace.Configured,
                 [&](StringRef Path) { return !Used.Data.contains(Path); });
  // One that is not there would fail the step, which runs before each command.
  llvm::erase_if(Trace.Consulted, [&](const FileState &File) {
    return File.What == Kind::Existence && Base.Texts.contains(File.Path);
  });
  for (FileState &File : Trace.Consulted)
    if (File.What == Kind::Listing)
      File = Files.observe(File.Path, File.What);
  if (!Trace.Gap.empty())
    watchGenerators(Space, Files, Base);
  Base.Build.Traced = std::move(Trace);
}

} // namespace impact
