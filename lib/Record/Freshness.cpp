#include "clang-impact/Record/Freshness.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

static Error checkTimes(const Checkout &Space, const Index &Units,
                        llvm::sys::TimePoint<> Started) {
  for (const Shared<UnitFacts> &U : Units) {
    llvm::sys::TimePoint<> Built = Started;
    if (Built == llvm::sys::TimePoint<>())
      Built = lastModified(Space.Paths.absolute(U->Output));
    if (U->Output.empty() || Built == llvm::sys::TimePoint<>())
      continue;
    for (const Shared<FileFacts> &File : U->Files) {
      llvm::sys::TimePoint<> Edited =
          lastModified(Space.Paths.absolute(File->Path));
      if (File->Parsed && Roots::isInSource(File->Path) && Edited > Built &&
          Edited > lastModified(Space.Paths.absolute(U->Output)) &&
          Edited <= std::chrono::system_clock::now())
        return makeError(File->Path + " is newer than " +
                         Space.Paths.absolute(U->Output) +
                         "; build, and then run the command again");
    }
  }
  return Error::success();
}

/// A build tool takes an object for fresh if its source was saved while it was
/// being compiled. A file that the build itself writes looks the same, so such
/// objects are made once more.
static Error compileLateEditsAgain(const Checkout &Space, const Index &Units,
                                   const OwnBuild &Build) {
  if (Build.Started == llvm::sys::TimePoint<>())
    return Error::success();
  llvm::StringMap<bool> Late;
  auto IsLate = [&](const Shared<FileFacts> &File) {
    auto [Known, New] = Late.try_emplace(File->Path);
    if (New && File->Parsed && Roots::isInSource(File->Path)) {
      auto Edited = lastModified(Space.Paths.absolute(File->Path));
      Known->second =
          Edited > Build.Started && Edited <= std::chrono::system_clock::now();
    }
    return Known->second;
  };
  bool Any = false;
  for (const Shared<UnitFacts> &U : Units)
    if (llvm::any_of(U->Files, IsLate))
      Any |= !fs::remove(Space.Paths.absolute(U->Output),
                         /*IgnoreNonExisting=*/false);
  return Any ? Build.Repeat() : Error::success();
}

Error ensureObjectsAreFresh(const Checkout &Space, const Index &Units,
                            const OwnBuild &Build) {
  if (Error Failure = compileLateEditsAgain(Space, Units, Build))
    return Failure;
  return checkTimes(Space, Units, Build.Started);
}

void warnOfEdits(const Checkout &Space, const Baseline &Base) {
  for (const auto &[Path, Text] : Base.Texts)
    if (Roots::isInSource(Path) &&
        readIfThere(Space.Paths.absolute(Path)) != Text)
      Space.Log.warn(Path +
                     " was edited during the recording; the baseline is of "
                     "its text before that");
}

void warnIfStale(const Checkout &Space, const Selection &Planned) {
  for (const PlannedTest &Test : Planned.Tests)
    for (uint32_t Number : Test.Reasons) {
      const Symbol *Edited = Planned.Reasons[Number].Why.Subject;
      if (!Edited || Edited->isOutside() || Test.manual() || !Test.Recorded)
        continue;
      llvm::sys::TimePoint<> Built;
      if (Roots::isInBuild(Test.Info.Program))
        Built = lastModified(Space.TestPaths.absolute(Test.Info.Program));
      for (const std::string &Module : Test.Recorded->Modules)
        Built = std::max(Built, lastModified(Space.TestPaths.absolute(Module)));
      const std::string &File = Edited->File;
      if (Built != llvm::sys::TimePoint<>() &&
          lastModified(Space.Paths.absolute(File)) > Built)
        return Space.Log.warn(File + " is newer than the programs of " +
                              Test.Info.Name + "; build " +
                              Space.TestPaths.build() + " first");
    }
}

} // namespace impact
