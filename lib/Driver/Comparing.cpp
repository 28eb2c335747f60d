// Reads the part of the baseline that a change concerns, and compares it.

#include "Listing.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Graph/Prebuilt.h"
#include "clang-impact/Record/Failures.h"
#include "clang-impact/Select/Concerns.h"
#include "clang-impact/Support/Files.h"

namespace impact {

static bool hasUnread(const Versions &Both) {
  return Both.Stored && !Both.Stored->omissions().Links.empty();
}

static Error readAllCode(Versions &Both) {
  return hasUnread(Both) ? Both.Stored->readAll() : Error::success();
}

static Error readModules(ModuleSet Paths, Versions &Both) {
  addLibraries(Both.Base, Both.Modules, Paths);
  return Both.Stored->readModules(Paths, Both.Modules);
}

static Error readConcerned(const Workspace &Space, Versions &Both) {
  if (!hasUnread(Both))
    return Error::success();
  const Baseline &Base = Both.Base;
  // The machines of a divided run must agree, whatever else they have read.
  if (Space.Given.Shard || Both.Modules.empty() ||
      llvm::any_of(*Both.Stored->omissions().Strays, [&](uint32_t Position) {
        return mayHaveChanged(Base.Map.Functions[Position], Base, Both.Now,
                              Space.Rules);
      }))
    return readAllCode(Both);
  std::vector<const UnitFacts *> Touched =
      findTouchedUnits(Base, Both.Units, Both.Named);
  if (Error Failure = Both.Stored->readUnits(Touched))
    return Failure;
  ModuleSet Paths = findChangedModules(Base, Both.Stored->links(), Touched,
                                       Both.Units, Both.Modules);
  addCompanions(Base, Both.Modules, Paths);
  return readModules(std::move(Paths), Both);
}

/// Makes Versions::Code from all that has been read.
static void compareWhatIsRead(const Workspace &Space, Versions &Both) {
  Both.Code.reset();
  if (Both.Base.Fingerprints != fingerprintVersion())
    return;
  if (size_t Progress = Both.Stored ? Both.Stored->progress() : 0;
      std::exchange(Both.RecordedAt, Progress) != Progress || !Both.Recorded)
    Both.Recorded.emplace(Both.Base,
                          Both.Stored ? Both.Stored->omissions() : Omissions());

  const Roots &Paths = Space.Paths;
  std::vector<Module> Modules = Both.Modules;
  if (Modules.empty())
    Modules = assumeOldLink(Both.Base, Both.Units, [&](StringRef Path) {
      return digestFile(Paths.absolute(Path));
    });
  auto IsRead = [&](StringRef Path) {
    return !Both.Recorded->Unread.Links.contains(Path);
  };
  PrebuiltByModule Prebuilt;
  if (Modules.empty() || llvm::any_of(Modules, [&](const Module &Linked) {
        return IsRead(Linked.Path);
      }))
    Prebuilt = readPrebuilt(Paths, Modules, Both.Base.Modules, IsRead);
  noteNeedsOfPrebuilt(Modules, Both.Units, Prebuilt);
  Both.Code.emplace(compareCode(*Both.Recorded, Both.Units, Modules,
                                Space.Rules, std::move(Prebuilt)));
}

Error compareUnits(const Workspace &Space, Index Units, Versions &Both,
                   bool IsFirstLook) {
  Space.Log.step("Comparing with the baseline");
  const Roots &Paths = Space.Paths;
  Both.Code.reset();
  Both.Units = std::move(Units);
  WorkTree &Now = Both.Now;
  Now.Build = Space.buildUse();
  Now.RunAllFiles = listFiles(Paths, Space.Rules.RunAllOn);
  Now.FailedLately = readFailures(Paths);
  Now.TextOf = [Paths](StringRef Path) {
    return readIfThere(Paths.absolute(Path));
  };
  observeFiles(Space, Both);
  auto ReadSymbols = [&] { return readAllCode(Both); };
  if (Both.Tested && Both.Base.Fingerprints == fingerprintVersion())
    if (Error Failure =
            readTestedBuild(Space, inputOf(Both, Space.Rules), Both.Commands,
                            Both.Units, *Both.Tested,
                            IsFirstLook ? nullptr
                                        : function_ref<Error()>(ReadSymbols))
                .moveInto(Now.Tested))
      return Failure;
  if (Error Failure = readConcerned(Space, Both))
    return Failure;
  compareWhatIsRead(Space, Both);
  return Error::success();
}

SelectionInput inputOf(const Versions &Both, const Settings &Rules) {
  return {Both.Base, Both.Code ? &*Both.Code : nullptr, Both.Now, Rules};
}

Expected<Selection> selectTests(const Workspace &Space, Versions &Both) {
  for (;;) {
    Selection Planned = selectTests(inputOf(Both, Space.Rules));
    if (Planned.Unread.empty())
      return Planned;
    ModuleSet Paths;
    Paths.insert(Planned.Unread.begin(), Planned.Unread.end());
    if (Error Failure = readModules(std::move(Paths), Both))
      return Failure;
    compareWhatIsRead(Space, Both);
  }
}

Selection selectOnAnyMachine(const Versions &Both, const Settings &Rules) {
  WorkTree Anywhere = Both.Now;
  Anywhere.FailedLately.emplace();
  return selectTests(
      {Both.Base, Both.Code ? &*Both.Code : nullptr, Anywhere, Rules});
}

} // namespace impact
