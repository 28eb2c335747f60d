#include "clang-impact/Record/Recording.h"
#include "BlockShelf.h"
#include "PlainPrograms.h"
#include "TestInputs.h"
#include "clang-impact/Baseline/Carrying.h"
#include "clang-impact/Baseline/Store.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Project/Binaries.h"
#include "clang-impact/Record/BuildWatch.h"
#include "clang-impact/Record/Freshness.h"
#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace fs = llvm::sys::fs;

namespace impact {

/// Those that the units read, as Roots::identify() names them.
static llvm::StringSet<> filesOutside(const Roots &Paths, const Index &Units) {
  llvm::StringSet<> Spelled, Files;
  for (const Shared<UnitFacts> &U : Units)
    for (const Shared<UnitInput> &Read : U->Inputs)
      if (Read->Content && Roots::isOutside(Read->Path) &&
          Spelled.insert(Read->Path).second)
        Files.insert(Paths.identify(Read->Path));
  return Files;
}

static bool isManual(const Suite &Tests) {
  return Tests.Entries.size() == 1 && Tests.Entries[0].Manual;
}

static std::vector<Digest> repeatingEntries(const Suite &All,
                                            const Roots &Paths) {
  llvm::StringSet<> Owners;
  for (const TestInfo &Test : All.Tests)
    Owners.insert(Test.Entry);
  std::vector<Digest> Definitions;
  for (const TestInfo &Whole : describeEntries(All.Entries, Paths))
    if (!Owners.contains(Whole.Entry))
      Definitions.push_back(Whole.Definition);
  return Definitions;
}

static RecordedTest keep(const Roots &Paths, TestResult &Result,
                         const Entry &Owner, ArrayRef<Module> Linked) {
  RecordedTest Test{Result.Test, Result.Ended.Result, Result.Ended.Seconds};
  Test.Manual = Owner.Manual;
  Test.Unseen = Result.Did.Unseen;
  Test.Threaded = Result.Did.Threaded;
  Test.Incomplete = Result.Did.Incomplete;
  Test.Modules = Result.Did.Modules;
  Test.Written = Result.Did.Written;
  llvm::copy_if(Result.Did.Made, std::back_inserter(Test.Made),
                Roots::isInBuild);
  Test.Inputs = inputsOf(Paths, Result.Did, Owner.Environment, Linked);
  return Test;
}

static void addKeptTests(const RecordingRequest &Request, Baseline &Base) {
  llvm::StringSet<> Recorded;
  for (const RecordedTest &Test : Base.Tests)
    Recorded.insert(Test.Info.Id);
  size_t FirstKept = Base.Tests.size();
  for (const PlannedTest &Was : Request.Since->Tests) {
    if (!Was.Recorded || Recorded.contains(Was.Info.Id) ||
        !Request.Keeps(*Was.Recorded))
      continue;
    RecordedTest &Test = Base.Tests.emplace_back(*Was.Recorded);
    Test.Info.Fixtures = Was.Info.Fixtures;
    Test.Info.SetUps = Was.Info.SetUps;
    Test.Due = Was.Affected;
  }
  carryTests(*Request.Earlier, Base,
             llvm::MutableArrayRef(Base.Tests).drop_front(FirstKept));
}

/// Automated tests in declared order, and then the rest as they were.
static void sortTests(const RecordingRequest &Request, Baseline &Base) {
  llvm::StringMap<size_t> Places;
  auto Place = [&](const TestInfo &Test) {
    Places.try_emplace(Test.Id, Places.size());
  };
  if (!isManual(Request.Tests))
    llvm::for_each(Request.Tests.Tests, Place);
  if (Request.Earlier)
    for (const RecordedTest &Test : Request.Earlier->Tests)
      Place(Test.Info);
  llvm::for_each(Request.Tests.Tests, Place);
  llvm::sort(Base.Tests, [&](const RecordedTest &A, const RecordedTest &B) {
    return Places[A.Info.Id] < Places[B.Info.Id];
  });
}

/// Moves the tests from \p Base to \p Writer, with the blocks of one at a time.
static Error writeTests(Baseline &Base, ArrayRef<TestResult> Results,
                        BlockShelf &Shelf, BaselineWriter &Writer) {
  llvm::DenseMap<StringRef, uint64_t> Shelved;
  for (const TestResult &Result : Results)
    if (Result.Shelved)
      Shelved[Result.Test.Id] = *Result.Shelved;
  for (RecordedTest &Test : std::exchange(Base.Tests, {})) {
    if (auto Place = Shelved.find(Test.Info.Id); Place != Shelved.end())
      if (Error Failure = Shelf.take(Place->second).moveInto(Test.Blocks))
        return Failure;
    Writer.addTest(std::move(Test));
  }
  return Error::success();
}

static void warnOfIncomplete(ArrayRef<RecordedTest> Tests, Console &Log) {
  std::map<StringRef, std::vector<StringRef>> ByCause;
  for (const RecordedTest &Test : Tests)
    if (!Test.Incomplete.empty())
      ByCause[Test.Incomplete].push_back(Test.Info.Name);
  for (const auto &[Cause, Names] : ByCause)
    Log.warn(Names[0] +
             (Names.size() > 1
                  ? " and " + counted(Names.size() - 1, "other test")
                  : "") +
             " will always run, for the recording is incomplete: " + Cause);
}

Expected<std::vector<TestResult>>
recordBaseline(const RecordingRequest &Request, const RunOptions &How) {
  const Checkout &Space = Request.Space;
  Space.Log.step("Reading the sources");
  Expected<Baseline> Base = takeSnapshot(Space, Request.Units);
  if (!Base)
    return Base.takeError();
  std::unique_ptr<BuildSystem> System = BuildSystem::open(Space.Paths);
  BuildTrace Built = System->trace(/*WithSteps=*/true);
  Base->Build.Outline = outlineOf(*System, Request.Targets, Built.Configured);
  noteProducts(*System, Request.Targets, *Base);
  if (!Built.Gap.empty())
    if (Error Failure = checkObjects(Space, Request.Units, Request.Replaced))
      return Failure;
  obstacleToTracing(How.ResourceFolder, Space.Log);
  readShapes(Space.Paths, Base->Modules);

  llvm::StringSet<> Outside = filesOutside(Space.Paths, Request.Units);
  CounterDecoder Decoder(
      Space.Paths, [&](StringRef Path) { return Outside.contains(Path); });
  // Tests that are carried over need the blocks of the binaries that they load.
  std::set<std::string> Loaded;
  if (Request.Earlier)
    for (const RecordedTest &Test : Request.Earlier->Tests)
      if (Request.Keeps(Test))
        Loaded.insert(Test.Modules.begin(), Test.Modules.end());
  std::vector<std::string> Binaries;
  for (const std::string &Module : Loaded)
    if (std::string Path = Space.Paths.absolute(Module); fs::exists(Path))
      Binaries.push_back(std::move(Path));
  if (Error Failure = Decoder.addBinaries(Binaries, How.Jobs))
    return Failure;

  // In the work folder, no test sees the draft and a kill leaves no litter.
  Expected<BaselineWriter> Writer = BaselineWriter::create(
      Space.BaselinePath, joinPath(Space.Paths.workFolder(), "draft.db"));
  if (!Writer)
    return Writer.takeError();
  BlockShelf Shelf(Space.Paths.workFolder());
  RunOptions Storing = How;
  Storing.Shelve = [&](const BlockSet &Blocks) { return Shelf.put(Blocks); };
  Storing.PlainPrograms =
      plainPrograms(Space.Paths, Request.Units, Base->Modules);
  llvm::sys::TimePoint<> Started = std::chrono::system_clock::now();
  Expected<std::vector<TestResult>> Results = recordTests(
      Request.Tests, Request.Order, Decoder, Space.Paths, Storing, Space.Log);
  if (!Results)
    return Results;
  // A mistyped command must not replace what took a person a day.
  if (isManual(Request.Tests) && (*Results)[0].Ended.Result == Verdict::NotRun)
    return makeError(StringRef((*Results)[0].Ended.Output).trim("[]\n") +
                     "; check the command after --");
  Space.Log.step("Writing the baseline");
  Base->Map = Decoder.map();
  Base->Shard = Request.Shard;
  Base->WholeEntries = Request.Tests.Limits.Whole;
  Base->SerialEntries = Request.Tests.Limits.Serial;
  Base->Build.Outline.Repeating = repeatingEntries(Request.Tests, Space.Paths);
  llvm::StringMap<const Entry *> Entries;
  for (const Entry &Each : Request.Tests.Entries)
    Entries[Each.Name] = &Each;
  for (TestResult &Result : *Results)
    Base->Tests.push_back(keep(Space.Paths, Result,
                               *Entries.at(Result.Test.Entry), Base->Modules));
  if (Request.Earlier)
    addKeptTests(Request, *Base);
  observeInputs(Space, *Base, Results->size(), Started);
  warnOfIncomplete(ArrayRef(Base->Tests).take_front(Results->size()),
                   Space.Log);
  warnOfEdits(Space, *Base);
  sortTests(Request, *Base);
  watchBuild(Space, std::move(Built), *Base);

  if (Error Failure = writeTests(*Base, *Results, Shelf, *Writer))
    return Failure;
  if (Error Failure = Writer->finish(*Base))
    return Failure;
  discardJournal(Space.Paths);
  return Results;
}

} // namespace impact
