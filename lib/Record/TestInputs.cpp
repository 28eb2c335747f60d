#include "TestInputs.h"
#include "clang-impact/Record/FileStates.h"
#include "clang-impact/Select/WorkTree.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Places.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

using Kind = FileState::Kind;

std::vector<FileState> inputsOf(const Roots &Where, const Trace &Did,
                                const Entry &Owner, ArrayRef<Module> Linked) {
  std::vector<FileState> Inputs;
  bool AsksGit = false;
  for (auto [Paths, What] : {std::pair(&Did.Read, Kind::Bytes),
                             std::pair(&Did.Listed, Kind::Listing),
                             std::pair(&Did.Probed, Kind::Presence)})
    for (const std::string &Path : *Paths)
      if (isInGitFolder(Path))
        AsksGit |= What == Kind::Bytes;
      // What it only looks at and then makes or removes is its scratch space.
      // In the source tree it may be a snapshot, which later runs compare with.
      else if (What == Kind::Bytes || !llvm::binary_search(Did.Written, Path) ||
               (Roots::isInSource(Path) && !Roots::isInAnnex(Path) &&
                fs::is_regular_file(Where.absolute(Path))))
        Inputs.push_back({Path, What});
  // The runner looks for these, whether or not the test does.
  for (const std::string &File : Owner.RequiredFiles)
    if (std::string Path = Where.identify(joinPath(Owner.Folder, File));
        !llvm::binary_search(Did.Read, Path))
      Inputs.push_back({std::move(Path), Kind::Existence});
  if (AsksGit)
    Inputs.push_back({".git", Kind::Revision});
  for (const std::string &Path : Did.Modules)
    if (!Linked.empty() && !llvm::binary_search(Did.Written, Path) &&
        !std::ranges::binary_search(Linked, Path, {}, &Module::Path))
      Inputs.push_back({Path, Kind::Origin});

  auto IsInherited = [&](StringRef Name) {
    return llvm::none_of(Owner.Environment, [&](StringRef Setting) {
      return Setting.split('=').first == Name;
    });
  };
  for (const std::string &Name : Did.Variables)
    if (!isIdleVariable(Name) && IsInherited(Name))
      Inputs.push_back({"$" + Name, Kind::Variable});
  if (IsInherited("PATH"))
    for (const std::string &Name : Did.Commands)
      Inputs.push_back({"$PATH/" + Name, Kind::Command});
  return Inputs;
}

/// Drops temporary files from what the first \p Count tests have written. Such
/// files have other names each time, and would only fill the baseline.
static void dropScratchFiles(const Roots &Paths, Baseline &Base, size_t Count) {
  llvm::StringSet<> Used;
  for (const RecordedTest &Test : Base.Tests)
    for (const FileState &File : Test.Inputs)
      Used.insert(File.Path);
  for (RecordedTest &Test : llvm::MutableArrayRef(Base.Tests).take_front(Count))
    llvm::erase_if(Test.Written, [&](StringRef Path) {
      return Roots::isOutside(Path) && !Used.contains(Path) &&
             !fs::exists(Paths.absolute(Path));
    });
}

void observeInputs(const Checkout &Space, Baseline &Base, size_t Count,
                   llvm::sys::TimePoint<> Started) {
  const Roots &Paths = Space.Paths;
  dropScratchFiles(Paths, Base, Count);
  FileStates Files(Space, Paths, Base);
  llvm::StringMap<bool> Edited;
  auto WasEdited = [&](const std::string &Path) {
    auto [Known, IsNew] = Edited.try_emplace(Path);
    if (IsNew && !Files.isOutput(Path))
      Known->second = wasSavedSince(Paths.absolute(Path), Started);
    return Known->second;
  };
  for (RecordedTest &Test : llvm::MutableArrayRef(Base.Tests).take_front(Count))
    for (FileState &File : Test.Inputs) {
      // A shared library is often read through a link.
      if (File.isOfContent() && Roots::isInBuild(File.Path))
        if (FileState Real{Paths.identify(Paths.absolute(File.Path))};
            isImage(Base, Real))
          File = Real;
      File = Files.observe(File.Path, File.What);
      if ((File.What == Kind::Bytes ||
           (File.isOfContent() && !Roots::isOutside(File.Path))) &&
          WasEdited(File.Path))
        Test.Incomplete = File.Path + " was edited during the recording";
    }
}

} // namespace impact
