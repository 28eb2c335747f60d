#include "Consultation.h"
#include "FileTimes.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Project/Settings.h"
#include "clang-impact/Runner/Tracing.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

using Kind = FileState::Kind;

Consultation::Need Consultation::review(const Roots &Paths) const {
  Surroundings Now(Paths);
  Now.Hidden.insert(Outputs.begin(), Outputs.end());
  llvm::StringSet<> Copied, Changed;
  for (const Copy &Each : Copies)
    Copied.insert(Each.From);
  Need Most = Need::Nothing;
  for (const LedgerFile &Input : Inputs) {
    if (!Input.hasChanged(Now))
      continue;
    const std::string &Path = Input.Was.Path;
    Changed.insert(Path);
    bool MayBeCached =
        (Input.Was.What == Kind::Bytes || Input.Was.What == Kind::Existence) &&
        (!Copied.contains(Path) || !fs::exists(Paths.absolute(Path))) &&
        (Gap.empty() || !isCFamilyFile(Path));
    Most = std::max(Most, MayBeCached ? Need::Afresh : Need::Again);
  }
  for (const Copy &Each : Copies)
    if (Changed.contains(Each.From))
      (void)fs::remove(Paths.absolute(Each.To));
  return Most;
}

static bool isPackage(StringRef Path) {
  return path::filename(Path).contains("patch.") ||
         llvm::is_contained({".7z", ".bz2", ".diff", ".gz", ".patch", ".tar",
                             ".tgz", ".txz", ".xz", ".zip", ".zst"},
                            path::extension(Path));
}

bool Consultation::hasOtherPackages(const Roots &Paths,
                                    StringRef Folder) const {
  llvm::StringSet<> Unpacked;
  for (const Copy &Each : Copies)
    if (isWithin(Each.To, Folder))
      Unpacked.insert(Each.From);
  Surroundings Now(Paths);
  return llvm::any_of(Inputs, [&](const LedgerFile &Input) {
    return (isPackage(Input.Was.Path) || Unpacked.contains(Input.Was.Path)) &&
           Input.hasChanged(Now);
  });
}

void Consultation::findCopies(const ObservedStep &Seen, Surroundings &Now) {
  llvm::StringMap<std::vector<StringRef>> ByName;
  for (const auto &[Path, Use] : Seen.Inputs)
    if (Use.What == Kind::Bytes)
      ByName[path::filename(Path)].push_back(Path);
  for (StringRef To : llvm::make_first_range(Seen.Written))
    for (StringRef From : ByName.lookup(path::filename(To)))
      if (Roots::isInBuild(To) && fs::exists(Now.paths().absolute(To)) &&
          digestFile(Now.paths().absolute(From)) ==
              digestFile(Now.paths().absolute(To)))
        Copies.push_back({From.str(), To.str()});
}

void Consultation::absorb(const Roots &Paths, ObservedStep Seen, bool Afresh,
                          llvm::sys::TimePoint<> Started) {
  Consultation Before = std::exchange(*this, {.Gap = Gap});
  for (const Copy &Each : Before.Copies)
    if (!Seen.Written.contains(Each.To) && fs::exists(Paths.absolute(Each.To)))
      Copies.push_back(Each);
  ObservedStep Kept{.Written = Seen.Written};
  // Where the step only looks at a source, it is making sure that the file is
  // there.
  for (const auto &[Path, Use] : Seen.Inputs)
    if (Roots::isInSource(Path))
      Kept.Inputs[Path].What = Use.What != Kind::Presence ? Use.What
                               : isPackage(Path)          ? Kind::Bytes
                                                          : Kind::Existence;
  Surroundings Now(Paths);
  findCopies(Kept, Now);
  for (const LedgerFile &Input : Before.Inputs)
    if (const FileState &Was = Input.Was; !Afresh || isPackage(Was.Path))
      if (auto [Use, IsNew] = Kept.Inputs.try_emplace(Was.Path, Was.What);
          !IsNew && Use->second.What == Kind::Existence)
        Use->second.What = Was.What;
  for (const Copy &Each : Copies)
    Kept.Inputs[Each.From].What = Kind::Bytes;
  for (const std::string &Path : Before.Outputs)
    Kept.Written.try_emplace(Path);

  Ledger Book;
  Book.absorb({std::move(Kept)}, Started, Now);
  Inputs = std::move(Book.Files);
  llvm::sort(Inputs);
  for (const LedgerFile &Output : Book.Steps.front().Outputs)
    Outputs.push_back(Output.Was.Path);
}

Expected<bool> Consultation::run(const Roots &Paths,
                                 std::vector<std::string> Command,
                                 StringRef ResourceFolder,
                                 function_ref<bool(StringRef)> Stays,
                                 Console &Out) {
  // What comes out the same must not start a build. A folder goes if it is
  // empty.
  FileTimes Removed;
  for (const std::string &Path : llvm::reverse(Outputs))
    if (Stays && !Stays(Path) && Paths.liesInBuild(Path))
      Removed.remove(Paths.absolute(Path));
  StringRef Obstacle = obstacleToTracing(ResourceFolder, Out);
  StepRecorder Recorder(Paths);
  TracedProgram Step{ResourceFolder, std::move(Command)};
  if (Obstacle.empty())
    Step.Hear = [&](const Access &Seen) { Recorder.add(Seen); };
  llvm::sys::TimePoint<> Started = std::chrono::system_clock::now();
  Expected<bool> Succeeded = runTraced(Step, Out);
  Removed.restore();
  if (!Succeeded)
    return Succeeded;

  std::deque<ObservedStep> Ran = Recorder.finish();
  Ran.resize(1);
  ObservedStep &Seen = Ran.front();
  Gap = Obstacle.empty() ? Seen.Unseen : Obstacle.str();
  std::vector<std::string> All;
  if (!Gap.empty())
    All = listRepository(Paths);
  for (StringRef File : All) {
    StringRef Folder = path::parent_path(File);
    Seen.Inputs[File].What = Kind::Bytes;
    Seen.Inputs[Folder.empty() ? "." : Folder].What = Kind::Listing;
  }
  // A step that failed has not come to all that it would read.
  absorb(Paths, std::move(Seen), Stays && *Succeeded, Started);
  return Succeeded;
}

} // namespace impact
