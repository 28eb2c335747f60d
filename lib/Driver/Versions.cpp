#include "Versions.h"
#include "Listing.h"
#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <future>

namespace impact {

/// Warns of a build folder that would select every test, for a reason that is
/// easily mended.
static void warnOfOtherBuild(const Workspace &Space, const Baseline &Base,
                             const Index &Units) {
  const std::string &Folder = Space.Paths.build();
  if (Space.Kind == BuildKind::Plain && !Base.Imported)
    Space.Log.warn(Folder + " is not configured as the baseline was; give -p a "
                            "new folder, and name this one with --test-dir");
  auto Command = [](const Shared<UnitFacts> &U) { return U->Command; };
  if (Space.Kind != BuildKind::Instrumented ||
      std::ranges::equal(Units, Base.Units, {}, Command, Command))
    return;
  std::vector<std::string> Had = Space.system()->arguments(),
                           Missing = Base.Build.Arguments;
  llvm::erase_if(Missing,
                 [&](auto &Word) { return llvm::is_contained(Had, Word); });
  if (!Missing.empty())
    Space.Log.warn(
        Folder +
        " lacks arguments that the baseline had: " + llvm::join(Missing, " ") +
        "; give them after --, or under `cmake-args` or `meson-args` in "
        ".clang-impact");
}

void warnOfOddities(const Workspace &Space, const Versions &Both) {
  // With --coverage, the baseline is made from these very units.
  if (Space.Given.Coverage.empty()) {
    warnOfFailures(Both.Units, Space.Log);
    warnOfOtherBuild(Space, Both.Base, Both.Units);
  }
  if (Both.Now.Tested && !Both.Now.Tested->Difference.empty())
    Space.Log.warn(Space.TestPaths.build() +
                   " is not configured as the baseline was: " +
                   Both.Now.Tested->Difference +
                   ". A changed file selects all that is built from it; "
                   "`record --like` makes the two agree");
  Space.warnIfNothingInScope(Both.Units);
}

Error describeBuild(const Workspace &Space, Listing Cases, Versions &Both) {
  const Baseline &Base = Both.Base;
  const ProjectTargets &Targets = *Space.Targets;
  std::unique_ptr<BuildSystem> System = Space.system();
  if (!Base.Modules.empty())
    if (Error Failure = System->modules().moveInto(Both.Modules))
      return Failure;
  llvm::erase_if(Both.Modules,
                 [&](const Module &M) { return Targets.leavesOut(M.Path); });
  if (!Both.Needed)
    Both.Needed.emplace(Targets, Base);
  bool IsOurs = Space.Kind == BuildKind::Instrumented;
  bool IsBuilt = IsOurs && Space.buildUse().hasFreshGeneratedFiles();
  if (IsBuilt)
    readShapes(Space.Paths, Both.Modules);
  else if (Space.IsPartial)
    for (Module &Linked : Both.Modules)
      if (Both.Now.Made.contains(Linked.Path))
        readShapes(Space.Paths, Linked);
  Both.Now.Traced = System->trace(/*WithSteps=*/IsBuilt);
  if (IsOurs && !IsBuilt)
    Both.Now.Outline = outlineOf(*System, Targets, Both.Now.Traced.Configured);
  if (Space.TestPaths.build() != Space.Paths.build())
    Both.Tested.emplace(Space, Space.configuration());

  bool NeedsEntries = Cases == Listing::Always ||
                      !Space.Given.TestFolder.empty() || !Space.Part.empty();
  // The names of imported tests need not be those of any program here.
  if (Base.Imported && !NeedsEntries)
    return Error::success();
  if (Error Failure = Space.entries().moveInto(Both.Entries))
    return Failure;
  if (NeedsEntries && Both.Entries->empty() &&
      !llvm::all_of(Base.Tests, [](auto &Test) { return Test.Manual; }))
    return Space.noTests();
  return Error::success();
}

/// Reads the baseline while CMake and the compiler are asked for the commands.
Expected<OwnedVersions> openVersions(Query &Asked) {
  Workspace &Space = Asked.Space;
  OwnedVersions Both(new Versions, {Space.Given.DisableFree});
  if (Asked.Named)
    for (const FileChange &File : *Asked.Named)
      Both->Named.insert(Both->Named.end(), {File.OldPath, File.NewPath});
  sortUnique(Both->Named);
  Space.Log.step("Reading the baseline");
  std::shared_future<std::string> Fault = std::async(std::launch::async, [&] {
    return toString(
        Excerpt::open(Space.BaselinePath, Both->Base).moveInto(Both->Stored));
  });
  // A fault in the baseline is not kept waiting for a long step.
  if (Space.needsConfiguring() && !Fault.get().empty())
    return makeError(Fault.get());
  // The baseline took its options from a folder like the tested one.
  if (Space.Kind == BuildKind::Unconfigured && Space.needsConfiguring() &&
      Space.Like.empty() &&
      llvm::is_contained(Both->Base.Build.Arguments, LikeArgument))
    Space.Like = Space.Given.TestFolder;
  auto ReadCommands = [&]() -> Error {
    if (Space.Given.BuildTargets)
      if (Error Failure = Space.regenerateTested())
        return Failure;
    if (Error Failure = Space.configureIfNeeded())
      return Failure;
    if (Error Failure = Space.update(/*Compile=*/false))
      return Failure;
    return readCompileCommands(Space.Paths).moveInto(Both->Commands);
  };
  Error Failure = ReadCommands();
  if (!Fault.get().empty()) {
    consumeError(std::move(Failure));
    return makeError(Fault.get());
  }
  if (Failure)
    return Failure;
  if (Error Unknown = Space.findTargets(&Both->Base))
    return Unknown;
  Both->Needed.emplace(*Space.Targets, Both->Base);
  return Both;
}

Expected<std::unique_ptr<GradualIndex>>
openIndex(const Workspace &Space, const Versions &Both, Purpose For) {
  // What has not been generated here is taken to be as it was; selection looks
  // at the inputs of the generators.
  FileTexts Generated;
  if (!Space.buildUse().builds() || Space.IsPartial)
    for (const auto &[Path, Text] : Both.Base.Texts)
      if (Roots::isInBuild(Path) &&
          !llvm::sys::fs::exists(Space.Paths.absolute(Path)) &&
          !(Space.IsPartial && Both.Now.Made.contains(Path)))
        Generated.emplace(Path, Text);
  Space.Log.step("Indexing");
  std::string Fault;
  auto Units = std::make_unique<GradualIndex>(
      Space.built(Both.Commands), Space.Paths,
      IndexOptions{Space.Jobs, &Both.Base.Units, /*Cache=*/true,
                   std::move(Generated)},
      For == Purpose::Selection ? &Both.Base.Texts : nullptr, Space.Log,
      [&](ArrayRef<const UnitFacts *> Changed) {
        if (Both.Stored)
          Fault = toString(Both.Stored->readUnits(Changed));
        return Fault.empty();
      });
  if (!Fault.empty())
    return makeError(Fault);
  return Units;
}

static Error completeVersions(Workspace &Space, Listing Cases, Purpose For,
                              Versions &Both) {
  if (Error Failure = Space.buildWhole())
    return Failure;
  // The build writes the response files that some commands name.
  if (Space.buildUse().builds())
    if (Error Failure =
            readCompileCommands(Space.Paths).moveInto(Both.Commands))
      return Failure;
  Index Units;
  auto Indexing = std::async(std::launch::async, [&] {
    Expected<std::unique_ptr<GradualIndex>> Open = openIndex(Space, Both, For);
    if (Open) {
      (*Open)->parseAll();
      Units = (*Open)->snapshot();
    }
    return Open.takeError();
  });
  Error Undescribed = describeBuild(Space, Cases, Both);
  if (Error Failure = joinErrors(std::move(Undescribed), Indexing.get()))
    return Failure;
  if (Error Failure = compareUnits(Space, std::move(Units), Both))
    return Failure;
  warnOfOddities(Space, Both);
  return listTests(Space, Cases, Both);
}

/// Makes a baseline from --coverage, of the version before \p Named.
static Expected<OwnedVersions> loadCovered(Workspace &Space,
                                           const Change &Named, Listing Cases) {
  OwnedVersions Both(new Versions, {Space.Given.DisableFree});
  Expected<ImportRequest> Request = Space.importRequest();
  if (!Request)
    return Request.takeError();
  if (Error Failure = Space.update(/*Compile=*/false))
    return Failure;
  if (Error Failure = readCompileCommands(Space.Paths).moveInto(Both->Commands))
    return Failure;
  Space.Log.step("Indexing");
  Index Units =
      buildIndex(Both->Commands, Space.Paths, {Space.Jobs}, Space.Log);
  if (Error Failure = snapshotBefore(Space, Units, Named).moveInto(Both->Base))
    return Failure;
  if (Error Failure = addImportedTests(Space, *Request, Both->Base))
    return Failure;
  Space.Targets.emplace();
  if (Space.Given.BuildTargets)
    if (Error Failure = Space.buildWhole())
      return Failure;
  if (Error Failure = describeBuild(Space, Cases, *Both))
    return Failure;
  if (Error Failure = compareUnits(Space, std::move(Units), *Both))
    return Failure;
  warnOfOddities(Space, *Both);
  if (Error Failure = listTests(Space, Cases, *Both))
    return Failure;
  return Both;
}

Expected<OwnedVersions> loadVersions(Query &Asked, Listing Cases, Purpose For) {
  Workspace &Space = Asked.Space;
  if (!Space.Given.Coverage.empty())
    return loadCovered(Space, *Asked.Named, Cases);
  Expected<OwnedVersions> Both = openVersions(Asked);
  if (Both)
    if (Error Failure = completeVersions(Space, Cases, For, **Both))
      return Failure;
  return Both;
}

Expected<OwnedVersions> compareVersions(const Workspace &Space, Baseline Base,
                                        Index Units) {
  OwnedVersions Both(new Versions{std::move(Base)}, {Space.Given.DisableFree});
  if (Error Failure = describeBuild(Space, Listing::IfFresh, *Both))
    return Failure;
  if (Error Failure = compareUnits(Space, std::move(Units), *Both))
    return Failure;
  if (Error Failure = listTests(Space, Listing::IfFresh, *Both))
    return Failure;
  return Both;
}

} // namespace impact
