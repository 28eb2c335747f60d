#include "Freshness.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

static Error checkTimes(const Workspace &Space, const Index &Units) {
  for (const Shared<UnitFacts> &U : Units) {
    llvm::sys::TimePoint<> Built = Space.BuildStarted;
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
static Error compileLateEditsAgain(Workspace Space, const Index &Units) {
  if (Space.BuildStarted == llvm::sys::TimePoint<>())
    return Error::success();
  llvm::StringMap<bool> Late;
  auto IsLate = [&](const Shared<FileFacts> &File) {
    auto [Known, New] = Late.try_emplace(File->Path);
    if (New && File->Parsed && Roots::isInSource(File->Path)) {
      auto Edited = lastModified(Space.Paths.absolute(File->Path));
      Known->second = Edited > Space.BuildStarted &&
                      Edited <= std::chrono::system_clock::now();
    }
    return Known->second;
  };
  bool Any = false;
  for (const Shared<UnitFacts> &U : Units)
    if (llvm::any_of(U->Files, IsLate))
      Any |= !fs::remove(Space.Paths.absolute(U->Output),
                         /*IgnoreNonExisting=*/false);
  return Any ? Space.update(/*Compile=*/true) : Error::success();
}

Error ensureObjectsAreFresh(const Workspace &Space, const Index &Units) {
  if (Error Failure = compileLateEditsAgain(Space, Units))
    return Failure;
  return checkTimes(Space, Units);
}

void warnOfEdits(const Workspace &Space, const Baseline &Base) {
  for (const auto &[Path, Text] : Base.Texts)
    if (Roots::isInSource(Path) &&
        readIfThere(Space.Paths.absolute(Path)) != Text)
      Space.Log.warn(Path +
                     " was edited during the recording; the baseline is of "
                     "its text before that");
}

} // namespace impact
