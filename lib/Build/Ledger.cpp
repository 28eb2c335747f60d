#include "Ledger.h"
#include "clang-impact/Project/Settings.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/Support/FileSystem.h"
#include <map>

namespace fs = llvm::sys::fs;

namespace impact {

using Kind = FileState::Kind;

Digest stampOfOutput(const Roots &Paths, StringRef Portable) {
  fs::file_status Status;
  std::string Path = Paths.absolute(Portable);
  if (fs::status(Path, Status) && fs::status(Path, Status, /*Follow=*/false))
    return 0;
  Hasher Stamp;
  Stamp.add(static_cast<uint64_t>(Status.type()));
  if (fs::is_regular_file(Status))
    Stamp.add(Status.getSize())
        .add(Status.getLastModificationTime().time_since_epoch().count());
  return Stamp.digest();
}

bool LedgerFile::hasChanged(Surroundings &Now) const {
  if (Was.State == FileState::Unknown)
    return true;
  if (Was.What == Kind::Origin)
    return stampOfOutput(Now.paths(), Was.Path) != Stamp;
  return (!Was.isOfContent() ||
          stampOfFile(Now.paths().absolute(Was.Path)) != Stamp) &&
         Was.differsFrom(Now.stateOf(Was.Path, Was.What));
}

/// Hides from listings what steps write into the source tree, so that a folder
/// there stays the same to a step.
static void hideOutputs(const Ledger &Book, Surroundings &Now) {
  for (const LedgerStep &Step : Book.Steps)
    for (const LedgerFile &Output : Step.Outputs)
      if (Roots::isInSource(Output.Was.Path))
        Now.Hidden.insert(Output.Was.Path);
}

/// Whether an input counts. A listing does not if it is of an outside folder,
/// or of the top of the build folder, which changes with every step and every
/// test.
static bool isWatched(StringRef Path, Kind What) {
  return What != Kind::Listing ||
         (Path != "<build>" && !Roots::isOutside(Path));
}

/// Whether \p Step wrote several files and is no link. If it runs again, it may
/// no longer write all of them.
static bool hasManyOutputs(const LedgerStep &Step, const Roots &Paths) {
  return !Step.Links &&
         llvm::count_if(Step.Outputs, [&](const LedgerFile &Output) {
           return !Output.Was.Path.ends_with(".d") &&
                  fs::is_regular_file(Paths.absolute(Output.Was.Path));
         }) > 1;
}

std::vector<Ledger::Standing> Ledger::judge(Surroundings &Now) const {
  hideOutputs(*this, Now);
  std::vector<Standing> OfFiles;
  for (const LedgerFile &File : Files) {
    const FileState &Was = File.Was;
    OfFiles.push_back(!File.hasChanged(Now) ? Standing::Fresh
                      : Was.What == Kind::Listing ||
                              !stampOfOutput(Now.paths(), Was.Path)
                          ? Standing::Void
                          : Standing::Edited);
  }
  std::vector<Standing> OfSteps;
  for (const LedgerStep &Step : Steps) {
    Standing Worst = Standing::Fresh;
    for (uint32_t Input : Step.Inputs)
      Worst = std::max(Worst, OfFiles[Input]);
    if ((Worst != Standing::Fresh &&
         (Step.Compiles || hasManyOutputs(Step, Now.paths()))) ||
        llvm::any_of(Step.Outputs, [&](const LedgerFile &Output) {
          const std::string &Path = Output.Was.Path;
          return (Roots::isInBuild(Path) || isObjectFile(Path)) &&
                 stampOfOutput(Now.paths(), Path) != Output.Stamp;
        }))
      Worst = Standing::Void;
    OfSteps.push_back(Worst);
  }
  return OfSteps;
}

namespace {

/// Makes the ledger that holds after a run.
class Absorber {
public:
  Absorber(const Ledger &Old, const std::deque<ObservedStep> &Ran,
           llvm::sys::TimePoint<> Started, Surroundings &Now)
      : Old(Old), Ran(Ran), Started(Started), Now(Now) {}
  Ledger run();

private:
  LedgerStep withOutputs(const ObservedStep &Seen, const LedgerStep *Was) const;
  void addInputs(const ObservedStep &Seen, const LedgerStep *Was,
                 LedgerStep &Step);
  bool leavesOutputsBehind(const ObservedStep &Seen,
                           const LedgerStep &Was) const;
  void keep(LedgerStep Step);
  uint32_t observe(StringRef Path, Kind What);
  uint32_t intern(const LedgerFile &File);

  const Ledger &Old;
  const std::deque<ObservedStep> &Ran;
  llvm::sys::TimePoint<> Started;
  Surroundings &Now;
  Ledger New;
  /// By path, the last call of this run that wrote it, and the job that made
  /// that call.
  llvm::DenseMap<StringRef, std::pair<uint64_t, Digest>> LastWrite;
  /// What the build compiles or links.
  llvm::StringSet<> Binaries;
  std::map<LedgerFile, uint32_t> Positions;
  llvm::DenseMap<std::pair<StringRef, unsigned>, uint32_t> Observed;
  llvm::DenseMap<uint32_t, uint32_t> Moved;
};

} // namespace

uint32_t Absorber::intern(const LedgerFile &File) {
  auto [Known, IsNew] = Positions.try_emplace(File, New.Files.size());
  if (IsNew)
    New.Files.push_back(File);
  return Known->second;
}

uint32_t Absorber::observe(StringRef Path, Kind What) {
  auto [Known, IsNew] = Observed.try_emplace({Path, unsigned(What)});
  if (!IsNew)
    return Known->second;
  const Roots &Paths = Now.paths();
  std::string File = Paths.absolute(Path);
  if (Roots::isOutside(Path) || Binaries.contains(Path))
    return Known->second =
               intern({{Path.str(), Kind::Origin}, stampOfOutput(Paths, Path)});
  LedgerFile Seen{{Path.str(), What}, stampOfFile(File)};
  bool WasSavedMeanwhile = Seen.Was.isOfContent() && Roots::isInSource(Path) &&
                           !LastWrite.contains(Path) &&
                           wasSavedSince(File, Started);
  Seen.Was.State =
      WasSavedMeanwhile ? FileState::Unknown : Now.stateOf(Path, What);
  return Known->second = intern(Seen);
}

LedgerStep Absorber::withOutputs(const ObservedStep &Seen,
                                 const LedgerStep *Was) const {
  LedgerStep Step{Seen.Job, Seen.Command, Seen.Unseen};
  if (Seen.Command)
    Step.Seconds =
        std::chrono::duration<double>(Seen.Ended - Seen.Began).count();
  std::vector<StringRef> Paths;
  llvm::append_range(Paths, llvm::make_first_range(Seen.Written));
  if (llvm::none_of(Paths, isObjectFile))
    llvm::append_range(Paths, Seen.Claims);
  if (Was)
    for (const LedgerFile &Output : Was->Outputs)
      Paths.push_back(Output.Was.Path);
  sortUnique(Paths);
  size_t Objects = 0;
  for (StringRef Path : Paths)
    if (Digest Stamp = stampOfOutput(Now.paths(), Path)) {
      Step.Outputs.push_back({{Path.str(), Kind::Origin}, Stamp});
      Objects += isObjectFile(Path);
    }
  for (const auto &[Path, Use] : Seen.Inputs)
    if (Use.What == Kind::Bytes && !Roots::isOutside(Path)) {
      Step.Reads = true;
      Step.Links |= isObjectFile(Path) && !Seen.Written.contains(Path);
    }
  Step.Compiles = Objects == 1;
  if (Step.Compiles && Seen.IsOfMake)
    Step.Job = Step.Command;
  return Step;
}

/// Whether a step that ran again had new inputs, and has not so much as looked
/// at an old output.
bool Absorber::leavesOutputsBehind(const ObservedStep &Seen,
                                   const LedgerStep &Was) const {
  return !Was.Links && !Was.Compiles &&
         llvm::any_of(Was.Outputs,
                      [&](const LedgerFile &Output) {
                        StringRef Path = Output.Was.Path;
                        return Roots::isInBuild(Path) &&
                               !Seen.Written.contains(Path) &&
                               !Seen.Inputs.contains(Path) &&
                               fs::is_regular_file(Now.paths().absolute(Path));
                      }) &&
         llvm::any_of(Was.Inputs, [&](uint32_t Input) {
           return Old.Files[Input].hasChanged(Now);
         });
}

void Absorber::addInputs(const ObservedStep &Seen, const LedgerStep *Was,
                         LedgerStep &Step) {
  llvm::DenseMap<StringRef, const LedgerFile *> ReadBefore;
  if (Was)
    for (uint32_t Input : Was->Inputs)
      if (Old.Files[Input].Was.What == Kind::Bytes)
        ReadBefore[Old.Files[Input].Was.Path] = &Old.Files[Input];
  auto Invalidate = [&](StringRef Path) {
    Step.Inputs.push_back(
        intern({{Path.str(), Kind::Bytes, FileState::Unknown}}));
  };
  if (Was && leavesOutputsBehind(Seen, *Was))
    Invalidate(".");
  for (const auto &[Path, Use] : Seen.Inputs) {
    // The compiler has read a source that its launcher then edits.
    if (Step.Compiles && Use.What == Kind::Bytes && Roots::isInSource(Path) &&
        Seen.Written.lookup(Path) > Use.When && isCFamilyFile(Path))
      Invalidate(Path);
    if (Seen.Written.contains(Path) || !isWatched(Path, Use.What) ||
        (!llvm::is_contained(Seen.Claims, Path) &&
         std::ranges::binary_search(Step.Outputs, Path, {},
                                    [](const LedgerFile &Output) -> StringRef {
                                      return Output.Was.Path;
                                    })))
      continue;
    auto [Rewritten, By] = LastWrite.lookup(Path);
    const LedgerFile *Earlier = ReadBefore.lookup(Path);
    // The step went by a file's time, and so has what it made of the earlier
    // content.
    if (Earlier && Use.What == Kind::Presence &&
        stampOfOutput(Now.paths(), Path))
      Step.Inputs.push_back(intern(*Earlier));
    else if (Use.What == Kind::Bytes && Rewritten > Use.When && By != Seen.Job)
      Invalidate(Path);
    else
      Step.Inputs.push_back(observe(Path, Use.What));
  }
}

/// Keeps a step that has not run, unless others now make all that it made.
void Absorber::keep(LedgerStep Step) {
  bool IsReplaced = !Step.Outputs.empty();
  for (LedgerFile &Output : Step.Outputs) {
    auto Write = LastWrite.find(Output.Was.Path);
    if (Write != LastWrite.end())
      Output.Stamp = stampOfOutput(Now.paths(), Output.Was.Path);
    IsReplaced &= Write != LastWrite.end();
  }
  if (IsReplaced && llvm::any_of(Ran, [&](const ObservedStep &Seen) {
        StringRef First = Step.Outputs.front().Was.Path;
        return Seen.Written.contains(First) &&
               (!Seen.Inputs.contains(First) ||
                Seen.Inputs.at(First).What != Kind::Bytes);
      }))
    return;
  for (uint32_t &Input : Step.Inputs) {
    auto [Known, IsNew] = Moved.try_emplace(Input);
    if (IsNew)
      Known->second = intern(Old.Files[Input]);
    Input = Known->second;
  }
  New.Steps.push_back(std::move(Step));
}

Ledger Absorber::run() {
  llvm::DenseMap<Digest, const LedgerStep *> Before;
  for (const LedgerStep &Step : Old.Steps)
    Before[Step.Command] = &Step;
  llvm::DenseSet<Digest> Repeated;
  for (const ObservedStep &Seen : Ran) {
    Repeated.insert(Seen.Command);
    for (const auto &[Path, When] : Seen.Written)
      LastWrite[Path] = std::max(LastWrite[Path], {When, Seen.Job});
    New.Steps.push_back(withOutputs(Seen, Before.lookup(Seen.Command)));
  }
  for (const LedgerStep &Step : Old.Steps)
    if (!Repeated.contains(Step.Command))
      keep(Step);
  for (const LedgerStep &Step : New.Steps)
    if (Step.Compiles || Step.Links)
      for (const LedgerFile &Output : Step.Outputs)
        if (!fs::is_directory(Now.paths().absolute(Output.Was.Path)))
          Binaries.insert(Output.Was.Path);
  hideOutputs(New, Now);
  for (auto [Seen, Step] : llvm::zip_first(Ran, New.Steps))
    addInputs(Seen, Before.lookup(Seen.Command), Step);
  return std::move(New);
}

void Ledger::absorb(const std::deque<ObservedStep> &Ran,
                    llvm::sys::TimePoint<> Started, Surroundings &Now) {
  *this = Absorber(*this, Ran, Started, Now).run();
}

std::vector<std::string> Ledger::dropJobs(const llvm::DenseSet<Digest> &Jobs) {
  std::vector<std::string> Outputs;
  llvm::erase_if(Steps, [&](const LedgerStep &Step) {
    if (!Jobs.contains(Step.Job))
      return false;
    for (const LedgerFile &Output : Step.Outputs)
      Outputs.push_back(Output.Was.Path);
    return true;
  });
  sortUnique(Outputs);
  return Outputs;
}

} // namespace impact
