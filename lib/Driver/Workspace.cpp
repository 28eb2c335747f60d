#include "Workspace.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Index/InCompiler.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Record/Needs.h"
#include "clang-impact/Review/PlacedChange.h"
#include "clang-impact/Runner/CTestOptions.h"
#include "clang-impact/Runner/Instrumentation.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {

/// The roots in which the tests run.
static Roots testRoots(const Roots &Paths, const Options &Given) {
  return Given.TestFolder.empty() ? Paths : Paths.withBuild(Given.TestFolder);
}

Expected<Workspace> Workspace::look(const Options &Given, Console &Log) {
  llvm::SmallString<256> Here;
  if (std::error_code Code = fs::current_path(Here))
    return makeError("cannot tell the current folder: " + Code.message());
  std::string Build = Given.Build.empty() ? defaultBuildFolder(Here)
                                          : joinPath(Here, Given.Build);
  if (path::filename(Build) == "compile_commands.json")
    Build = path::parent_path(Build);
  if (fs::exists(Build) && !fs::is_directory(Build))
    return makeError(Build + " is not a folder; give -p the build folder");

  for (const auto &[Flag, Folder] :
       {std::pair("--source-root", Given.SourceRoot),
        std::pair("--like", Given.Like),
        std::pair("--test-dir", Given.TestFolder)})
    if (!Folder.empty() && !fs::is_directory(Folder))
      return makeError(Folder + " is not a folder; check " + Flag);
  if (fs::is_directory(Given.Baseline))
    return makeError(Given.Baseline + " is a folder; give --baseline a file");
  std::string Source = Given.SourceRoot.empty()
                           ? findSourceRoot(Here, Build)
                           : joinPath(Here, Given.SourceRoot);
  Roots Paths = findAnnexes(Roots(Source, Build));
  Expected<Settings> Rules = readSettings(Paths);
  if (!Rules)
    return Rules.takeError();
  Expected<ShardChoice> Shard = parseShard(Given.Shard.value_or("1/1"));
  if (!Shard)
    return Shard.takeError();
  Expected<Narrowing> Part = Narrowing::parse(Given.Labels, Given.WithoutLabels,
                                              Given.Names, Given.WithoutNames);
  if (!Part)
    return Part.takeError();
  return Workspace{{Log, Paths, testRoots(Paths, Given), std::move(*Rules),
                    Given.Baseline.empty()
                        ? joinPath(Paths.build(), "clang-impact.db")
                        : joinPath(Here, Given.Baseline),
                    Given.Jobs, Given.AssumeFresh},
                   Given,
                   BuildSystem::open(Paths)->kind(),
                   *Shard,
                   Given.Like,
                   std::move(*Part)};
}

static void lock(Workspace &Space) {
  const std::string &Folder = Space.Paths.build();
  if (Space.Lock || !fs::exists(Folder))
    return;
  Space.Lock = std::make_shared<FolderLock>(Folder);
  if (!Space.Lock->tryToTake()) {
    Space.Log.note("Waiting for another clang-impact that is at work in " +
                   Folder);
    Space.Lock->take();
  }
  Space.Kind = Space.system()->kind();
}

/// Runs a step that may write the compilation database, and takes in the
/// folders that this then names.
static Error followingAnnexes(Workspace &Space, function_ref<Error()> Step) {
  std::string Database = databasePath(Space.Paths);
  llvm::sys::TimePoint<> Before = lastModified(Database);
  Error Failure = Step();
  if (lastModified(Database) != Before) {
    Space.Paths = findAnnexes(Space.Paths);
    Space.TestPaths = testRoots(Space.Paths, Space.Given);
  }
  return Failure;
}

/// Runs `build` of the settings, unless the folder is of a system that we
/// drive.
static Error runBuildCommand(Workspace &Space) {
  if (Space.Rules.BuildCommand.empty() || !Space.buildUse().builds() ||
      !Space.Given.Forget.empty() || Space.Kind == BuildKind::Instrumented ||
      Space.Kind == BuildKind::Plain)
    return Error::success();
  Space.Log.step("Building");
  return followingAnnexes(Space, [&]() -> Error {
    Expected<bool> Built =
        runTraced({.ResourceFolder = Space.Given.ResourceFolder,
                   .Command = Space.Rules.BuildCommand,
                   .Folder = Space.Paths.source()},
                  Space.Log);
    if (!Built)
      return Built.takeError();
    if (!*Built)
      return makeError("the command under `build` in .clang-impact failed; "
                       "mend what it reports above");
    Space.Kind = Space.system()->kind();
    return Error::success();
  });
}

Expected<Workspace> Workspace::open(const Options &Given, Console &Log) {
  Expected<Workspace> Space = look(Given, Log);
  if (!Space)
    return Space;
  if (Error Failure = Space->system()->checkPlace())
    return Failure;
  if (!Given.TestFolder.empty())
    if (Error Failure = BuildSystem::open(Space->TestPaths)->checkPlace())
      return Failure;
  if (std::string Config = Space->configuration();
      !Config.empty() && Given.Config.empty() && !Given.TestFolder.empty())
    Log.note("The tests of " + Given.TestFolder +
             " are those of the configuration " + Config +
             "; --config names another.");
  lock(*Space);
  if (Error Failure = runBuildCommand(*Space))
    return Failure;
  return Space;
}

Error Workspace::configure() {
  // open() could not lock a folder that was not there.
  if (Kind == BuildKind::Unconfigured) {
    (void)fs::create_directories(Paths.build());
    lock(*this);
  }
  BuildRecipe Recipe{instrumentationCompileFlags(),
                     instrumentationLinkFlags(Given.ResourceFolder),
                     Given.ResourceFolder,
                     Rules.CMakeArgs,
                     Given.Name.empty() ? Given.Trailing
                                        : std::vector<std::string>(),
                     Like,
                     Rules.MesonArgs};
  if (Kind == BuildKind::Unconfigured)
    if (Error Failure = BuildSystem::claim(Paths, Recipe, TestPaths.build()))
      return Failure;
  Log.step("Configuring");
  if (Error Failure = followingAnnexes(
          *this, [&] { return system()->configure(Recipe, Log); }))
    return Failure;
  Kind = BuildKind::Instrumented;
  IsConfigured = true;
  Targets.reset();
  return Error::success();
}

bool Workspace::needsConfiguring() const {
  return !Given.Trailing.empty() || !Given.Like.empty() ||
         (Kind == BuildKind::Unconfigured &&
          !llvm::errorToBool(system()->checkSources()));
}

/// The files of the targets that a build of \p Goals has no business with.
static llvm::StringSet<> idleFiles(const TargetGraph &Graph, TargetSet Goals) {
  llvm::StringSet<> Objects, Idle;
  for (const std::string &Goal : TargetSet(Goals))
    if (std::string Path = "<build>/" + Goal; !Graph.find(Goal))
      if (const Target *Owner = Graph.makerOf(Path)) {
        Objects.insert(Path);
        Goals.insert(Owner->Dependencies.begin(), Owner->Dependencies.end());
      }
  TargetSet Active = Graph.closure(Goals);
  for (const Target &Each : Graph.all())
    if (!Active.contains(Each.Name)) {
      Idle.insert(Each.File);
      for (const std::string &Object : Each.Objects)
        if (!Objects.contains(Object))
          Idle.insert(Object);
    }
  return Idle;
}

static Error buildInstrumented(Workspace &Space, TargetSet Needed,
                               TargetSet Wanted) {
  Space.Log.step("Building");
  if (Error Failure = announceRoots(Space.Paths))
    return Failure;
  TargetSet Kept = Space.Targets->Extra.Needed;
  add(Kept, Space.Targets->Extra.Wanted);
  llvm::StringSet<> Idle;
  if (Space.IsPartial) {
    TargetSet Goals = Needed;
    add(Goals, Wanted);
    Idle = idleFiles(Space.Targets->Graph, Goals);
  }
  return followingAnnexes(Space, [&] {
    return Space.system()->update({Space.Given.ResourceFolder, Space.Jobs,
                                   std::move(Needed), std::move(Wanted),
                                   std::move(Kept), std::move(Idle)},
                                  Space.Log);
  });
}

Error Workspace::update(bool Compile) {
  if (Kind != BuildKind::Instrumented)
    return Error::success();
  if (Error Failure = IsConfigured ? Error::success() : configure())
    return Failure;
  IsConfigured = false;
  if (!Compile)
    return Error::success();
  if (Error Failure = findTargets())
    return Failure;
  return buildInstrumented(*this, Targets->Whole, Targets->Extra.Wanted);
}

Error Workspace::build(const TargetSet &Names) {
  TargetSet Needed, Wanted;
  for (const std::string &Name : Names)
    (Targets->Extra.Wanted.contains(Name) ? Wanted : Needed).insert(Name);
  if (Given.TestFolder.empty())
    return buildInstrumented(*this, Needed, Wanted);
  Log.step("Building");
  return BuildSystem::open(TestPaths)->build(
      {Given.ResourceFolder, Given.Jobs, Needed, Wanted}, configuration(), Log);
}

Error Workspace::buildWhole() {
  IsPartial = false;
  if (!Given.BuildTargets &&
      (Kind != BuildKind::Instrumented || !buildUse().builds()))
    return Error::success();
  TargetSet Names = Targets->Whole;
  add(Names, Targets->Extra.Wanted);
  return build(Names);
}

Error Workspace::regenerateTested() const {
  std::unique_ptr<BuildSystem> Tested = BuildSystem::open(TestPaths);
  if (Tested->kind() == BuildKind::Unconfigured)
    return makeError(TestPaths.build() + " is not configured; run `" +
                     (fs::exists(joinPath(Paths.source(), "CMakeLists.txt"))
                          ? "cmake -B "
                          : "meson setup ") +
                     Given.TestFolder + "` first");
  return Tested->regenerate(Log);
}

Error Workspace::findTargets(const Baseline *Followed) {
  if (Targets)
    return Error::success();
  Expected<TargetGraph> Graph = system()->targets();
  if (!Graph)
    return Graph.takeError();
  Expected<ExtraTargets> Extra =
      Graph->findExtras([&] { return entries(); }, TestPaths);
  if (!Extra)
    return Extra.takeError();
  if (!Followed) {
    Targets.emplace(std::move(*Graph), std::move(*Extra));
    return Error::success();
  }
  // A new entry may name what the recording left out.
  if (!Followed->Build.Omitted.empty()) {
    Expected<std::vector<Entry>> Entries = entries();
    if (!Entries)
      return Entries.takeError();
    for (const Entry &Test : *Entries)
      if (!Test.Disabled)
        for (const std::string &Name : Graph->namedBy(Test, TestPaths))
          if (llvm::binary_search(Followed->Build.Omitted, Name))
            Extra->Needed.insert(Name);
  }
  Targets.emplace(std::move(*Graph), std::move(*Extra),
                  Followed->Build.Omitted);
  return Error::success();
}

std::vector<CompileCommand>
Workspace::built(std::vector<CompileCommand> All) const {
  if (Targets)
    llvm::erase_if(All, [&](const CompileCommand &Command) {
      return Targets->leavesOut(Command.Output);
    });
  return All;
}

Expected<Index> Workspace::index(const Index *Earlier, size_t *Parsed) const {
  Log.step("Indexing");
  Expected<std::vector<CompileCommand>> Commands = readCompileCommands(Paths);
  if (!Commands)
    return Commands.takeError();
  return buildIndex(built(std::move(*Commands)), Paths,
                    {.Jobs = Given.Jobs, .Earlier = Earlier, .Parsed = Parsed},
                    Log);
}

ClassGraph Workspace::classesOf(const Index &Units) const {
  return ClassGraph(joinClasses(Units, [&](StringRef Path) {
    return Rules.CodeUnderTest.contains(Path);
  }));
}

void Workspace::warnIfNothingInScope(const Index &Units) const {
  if (filesInScope(Units, Rules.CodeUnderTest).empty())
    Log.warn("no file of the build is in scope below " + Paths.source() +
             "; check --source-root, or set `scope` in .clang-impact");
}

std::string Workspace::configuration() const {
  return Given.Config.empty()
             ? BuildSystem::open(TestPaths)->chooseConfiguration(
                   configurationOf(Paths))
             : Given.Config;
}

std::string Workspace::testPreset() const {
  return Rules.TestPreset.empty() ? system()->testPreset() : Rules.TestPreset;
}

Expected<std::vector<Entry>> Workspace::entries() const {
  Expected<std::vector<Entry>> Entries =
      // For a build that the user instruments, the settings list all others.
      Kind == BuildKind::Foreign
          ? readCTestEntries(TestPaths, configuration(), testPreset())
          : BuildSystem::open(TestPaths)->entries(configuration(),
                                                  testPreset());
  if (!Entries)
    return Entries;
  // The settings name the build folder, which may be another one here.
  Expected<Settings> Local = readSettings(TestPaths);
  if (!Local)
    return Local.takeError();
  for (ListedTest &Test : Local->Tests) {
    if (llvm::any_of(*Entries,
                     [&](const Entry &E) { return E.Name == Test.Name; }))
      return makeError(".clang-impact: the build has a test named '" +
                       Test.Name + "' too; rename the one under `tests`");
    Entries->push_back({std::move(Test.Name), std::move(Test.Command),
                        std::move(Test.Directory), std::move(Test.Environment),
                        Test.Timeout, std::move(Test.List)});
    Entries->back().SkipReturnCode = Test.SkipStatus;
  }
  Part.apply(*Entries);
  if (!Entries->empty() &&
      llvm::all_of(*Entries, std::mem_fn(&Entry::IsLeftOut)))
    return makeError(
        "-L, -LE, -R and -E leave none of the tests in " + TestPaths.build() +
        "; they go by the labels and the names that `ctest -N` shows");
  return Entries;
}

Error Workspace::pointToBaseline() const {
  if (!Given.Baseline.empty() || fs::exists(BaselinePath))
    return Error::success();
  std::set<std::string> Recorded;
  for (StringRef Around :
       {StringRef(Paths.source()), path::parent_path(Paths.build())}) {
    std::error_code Code;
    for (fs::directory_iterator Each(Around, Code), End; !Code && Each != End;
         Each.increment(Code))
      if (fs::exists(joinPath(Each->path(), path::filename(BaselinePath))))
        Recorded.insert("-p " +
                        std::filesystem::proximate(Each->path()).string());
  }
  if (Recorded.empty())
    return Error::success();
  return makeError("there is no baseline at " + BaselinePath +
                   "; for the folder that has been recorded, give " +
                   llvm::join(Recorded, " or "));
}

Error Workspace::noTests() const {
  return makeError("there are no tests in " + TestPaths.build() +
                   "; name a folder that has them with --test-dir, or list "
                   "them under `tests` in .clang-impact");
}

RunOptions Workspace::runOptions() const {
  // A preset that cannot be read has been refused along with the entries.
  CTestOptions Theirs =
      llvm::expectedToOptional(readCTestOptions(TestPaths, testPreset()))
          .value_or(CTestOptions());
  RunOptions Result{
      Given.ResourceFolder, Given.Jobs,
      Given.Retries.value_or(Rules.Retries.value_or(Theirs.Retries)),
      Given.FailFast};
  Result.Timeout = Rules.Timeout.value_or(Result.Timeout);
  return Result;
}

BuildUse Workspace::buildUse() const {
  return {
      Kind == BuildKind::Instrumented, Kind == BuildKind::Plain, Given.NoBuild,
      !Given.TestFolder.empty(),       !Given.Coverage.empty(),  IsPartial};
}

Expected<ImportRequest> Workspace::importRequest() const {
  ImportRequest Request{Given.Coverage, Given.Binaries};
  for (const std::string &Text : Given.Remappings)
    if (Error Failure =
            parseRemapping(Text).moveInto(Request.Remappings.emplace_back()))
      return Failure;
  return Request;
}

std::vector<std::string> failedUnits(const Index &Units) {
  std::vector<std::string> Files;
  for (const Shared<UnitFacts> &U : Units)
    if (!U->Failure.empty())
      Files.push_back(U->File);
  sortUnique(Files);
  return Files;
}

Expected<StringRef> chooseFormat(const Options &Given,
                                 ArrayRef<StringRef> Formats) {
  if (Given.Format.empty())
    return Formats.front();
  if (!llvm::is_contained(Formats, Given.Format))
    return makeError("there is no format '" + Given.Format +
                     "' here; use one of " + llvm::join(Formats, ", "));
  return Given.Format;
}

} // namespace impact
