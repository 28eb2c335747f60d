#include "Versions.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Graph/Prebuilt.h"
#include "clang-impact/Record/Failures.h"
#include "clang-impact/Record/FileStates.h"
#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Record/TestedBuild.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <future>

namespace impact {

namespace {

/// What the build says of the work tree. It needs no index, and so can be read
/// during a parse.
struct BuildDescription {
  std::vector<Module> Modules;
  BuildTrace Traced;
  /// Nothing if they have no bearing on the baseline's tests.
  std::optional<std::vector<Entry>> Entries;
};

} // namespace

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
    Space.Log.warn(Folder + " lacks CMake arguments that the baseline had: " +
                   llvm::join(Missing, " ") +
                   "; give them after --, or under `cmake-args` in "
                   ".clang-impact");
}

static Expected<BuildDescription>
describeBuild(const Workspace &Space, const Baseline &Base, Listing Cases) {
  BuildDescription Result;
  if (!Base.Modules.empty())
    if (Error Failure = Space.system()->modules().moveInto(Result.Modules))
      return Failure;
  bool IsBuilt =
      Space.Kind == BuildKind::Instrumented && Space.buildUse().builds();
  if (IsBuilt)
    readShapes(Space.Paths, Result.Modules);
  Result.Traced = Space.system()->trace(/*WithSteps=*/IsBuilt);
  bool NeedsEntries =
      Cases == Listing::Always || !Space.Given.TestFolder.empty();
  // The names of imported tests need not be those of any program here.
  if (Base.Imported && !NeedsEntries)
    return Result;
  if (Error Failure = Space.entries().moveInto(Result.Entries))
    return Failure;
  if (NeedsEntries && Result.Entries->empty() &&
      !llvm::all_of(Base.Tests, [](auto &Test) { return Test.Manual; }))
    return Space.noTests();
  return Result;
}

static void indexDependents(Versions &Both) {
  if (Both.Base.Fingerprints == fingerprintVersion())
    Both.Recorded.emplace(Both.Base);
}

/// Reads the baseline while CMake and the compiler are asked for the commands.
static Expected<std::vector<CompileCommand>>
readBaselineAndCommands(Workspace &Space, Baseline &Base) {
  Space.Log.step("Reading the baseline");
  std::shared_future<std::string> Fault = std::async(std::launch::async, [&] {
    return toString(readWholeBaseline(Space.BaselinePath).moveInto(Base));
  });
  // A fault in the baseline is not kept waiting for a long step.
  bool Builds = Space.buildUse().builds();
  if ((Space.needsConfiguring() || Builds) && !Fault.get().empty())
    return makeError(Fault.get());
  // The baseline took its options from a folder like the tested one.
  if (Space.Kind == BuildKind::Unconfigured && Space.needsConfiguring() &&
      Space.Like.empty() &&
      llvm::is_contained(Base.Build.Arguments, LikeArgument))
    Space.Like = Space.Given.TestFolder;
  auto ReadCommands = [&]() -> Expected<std::vector<CompileCommand>> {
    if (Error Failure = Space.configureIfNeeded())
      return Failure;
    if (Error Failure = Space.update(Builds))
      return Failure;
    return readCompileCommands(Space.Paths);
  };
  Expected<std::vector<CompileCommand>> Commands = ReadCommands();
  if (Fault.get().empty())
    return Commands;
  consumeError(Commands.takeError());
  return makeError(Fault.get());
}

static Expected<BuildDescription> loadRecorded(Workspace &Space, Listing Cases,
                                               Versions &Both) {
  Expected<std::vector<CompileCommand>> Commands =
      readBaselineAndCommands(Space, Both.Base);
  if (!Commands)
    return Commands.takeError();
  // What has not been generated here is taken to be as it was; selection looks
  // at the inputs of the generators.
  FileTexts Generated;
  if (!Space.buildUse().builds())
    for (const auto &[Path, Text] : Both.Base.Texts)
      if (Roots::isInBuild(Path) &&
          !llvm::sys::fs::exists(Space.Paths.absolute(Path)))
        Generated.emplace(Path, Text);
  Space.Log.step("Indexing");
  auto Indexing = std::async(std::launch::async, [&] {
    return buildIndex(
        *Commands, Space.Paths,
        {Space.Jobs, &Both.Base.Units, /*Cache=*/true, std::move(Generated)},
        Space.Log);
  });
  indexDependents(Both);
  Expected<BuildDescription> Build = describeBuild(Space, Both.Base, Cases);
  Both.Units = Indexing.get();
  Both.Commands = std::move(*Commands);
  if (Build)
    warnOfOtherBuild(Space, Both.Base, Both.Units);
  return Build;
}

/// Makes a baseline from --coverage, of the version before \p Named.
static Expected<BuildDescription> loadCovered(Workspace &Space,
                                              const Change &Named,
                                              Listing Cases, Versions &Both) {
  Expected<ImportRequest> Request = Space.importRequest();
  if (!Request)
    return Request.takeError();
  if (Error Failure = Space.update(/*Compile=*/false))
    return Failure;
  if (Error Failure = readCompileCommands(Space.Paths).moveInto(Both.Commands))
    return Failure;
  Space.Log.step("Indexing");
  Both.Units = buildIndex(Both.Commands, Space.Paths, {Space.Jobs}, Space.Log);
  if (Error Failure =
          snapshotBefore(Space, Both.Units, Named).moveInto(Both.Base))
    return Failure;
  if (Error Failure = addImportedTests(Space, *Request, Both.Base))
    return Failure;
  indexDependents(Both);
  return describeBuild(Space, Both.Base, Cases);
}

static Error findSuite(const Workspace &Space, std::vector<Entry> Entries,
                       Listing Cases, Versions &Both) {
  if (Cases == Listing::IfFresh &&
      (Entries.empty() || !Space.buildUse().hasFreshPrograms())) {
    llvm::erase_if(Entries, [](const Entry &E) {
      return E.Disabled || E.isPlaceholder();
    });
    Both.Now.Entries = describeEntries(Entries, Space.TestPaths);
    return Error::success();
  }
  if (Error Failure =
          findTests(std::move(Entries),
                    {Both.Base.WholeEntries, Both.Base.SerialEntries},
                    Space.TestPaths, Space.runOptions(), Space.Log)
              .moveInto(Both.Live))
    return Failure;
  Both.Now.Tests = Both.Live->Tests;
  return Error::success();
}

static Error compareWorkTree(const Workspace &Space, BuildDescription Build,
                             Listing Cases, Versions &Both) {
  Space.Log.step("Comparing with the baseline");
  const Roots &Paths = Space.Paths;
  if (Build.Modules.empty())
    Build.Modules = assumeOldLink(Both.Base, Both.Units, [&](StringRef Path) {
      return digestFile(Paths.absolute(Path));
    });
  PrebuiltByModule Prebuilt =
      readPrebuilt(Paths, Build.Modules, Both.Base.Modules);
  noteNeedsOfPrebuilt(Build.Modules, Both.Units, Prebuilt);
  if (Both.Recorded)
    Both.Code.emplace(compareCode(*Both.Recorded, Both.Units, Build.Modules,
                                  Space.Rules, std::move(Prebuilt)));

  WorkTree &Now = Both.Now;
  Now.Build = Space.buildUse();
  Now.RunAllFiles = listFiles(Paths, Space.Rules.RunAllOn);
  Now.FailedLately = readFailures(Paths);
  auto StatesIn = [](std::shared_ptr<FileStates> Files) {
    return [Files](StringRef Path, FileState::Kind What) {
      return Files->observe(Path, What).State;
    };
  };
  auto Analysed = std::make_shared<FileStates>(Space, Paths, Both.Base);
  bool IsTested = Space.TestPaths.build() == Paths.build();
  Now.AnalysedStateOf = StatesIn(Analysed);
  Now.StateOf = StatesIn(IsTested ? Analysed
                                  : std::make_shared<FileStates>(
                                        Space, Space.TestPaths, Both.Base));
  Now.ChangedFiles = [Analysed] { return Analysed->changedFiles(); };
  Now.Traced = std::move(Build.Traced);
  Now.TextOf = [Paths](StringRef Path) {
    return readIfThere(Paths.absolute(Path));
  };
  if (Both.Code && !IsTested) {
    Now.Tested = readTestedBuild(Space, inputOf(Both, Space.Rules),
                                 Both.Commands, Space.configuration());
    if (!Now.Tested->Difference.empty())
      Space.Log.warn(
          Space.TestPaths.build() +
          " is not configured as the baseline was: " + Now.Tested->Difference +
          ". A changed file selects all that is built from it; "
          "`record --like` makes the two agree");
  }
  return Build.Entries
             ? findSuite(Space, std::move(*Build.Entries), Cases, Both)
             : Error::success();
}

Expected<OwnedVersions> loadVersions(Query &Asked, Listing Cases) {
  Workspace &Space = Asked.Space;
  OwnedVersions Both(new Versions, {Space.Given.DisableFree});
  Expected<BuildDescription> Build =
      Space.Given.Coverage.empty()
          ? loadRecorded(Space, Cases, *Both)
          : loadCovered(Space, *Asked.Named, Cases, *Both);
  if (!Build)
    return Build.takeError();
  if (Error Failure = compareWorkTree(Space, std::move(*Build), Cases, *Both))
    return Failure;
  Space.warnIfNothingInScope(Both->Units);
  return Both;
}

Expected<OwnedVersions> compareVersions(const Workspace &Space, Baseline Base,
                                        Index Units) {
  OwnedVersions Both(new Versions{std::move(Base), std::move(Units)},
                     {Space.Given.DisableFree});
  indexDependents(*Both);
  Expected<BuildDescription> Build =
      describeBuild(Space, Both->Base, Listing::IfFresh);
  if (!Build)
    return Build.takeError();
  if (Error Failure =
          compareWorkTree(Space, std::move(*Build), Listing::IfFresh, *Both))
    return Failure;
  return Both;
}

SelectionInput inputOf(const Versions &Both, const Settings &Rules) {
  return {Both.Base, Both.Code ? &*Both.Code : nullptr, Both.Now, Rules};
}

Selection selectTests(const Versions &Both, const Settings &Rules) {
  return selectTests(inputOf(Both, Rules));
}

Selection selectOnAnyMachine(const Versions &Both, const Settings &Rules) {
  WorkTree Anywhere = Both.Now;
  Anywhere.FailedLately.emplace();
  return selectTests(
      {Both.Base, Both.Code ? &*Both.Code : nullptr, Anywhere, Rules});
}

} // namespace impact
