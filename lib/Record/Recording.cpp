#include "clang-impact/Record/Recording.h"
#include "BlockShelf.h"
#include "KeptTests.h"
#include "PlainPrograms.h"
#include "TestInputs.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Record/BuildWatch.h"
#include "clang-impact/Record/Freshness.h"
#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// Returns the files outside the project that \p Units read, as
/// Roots::identify() names them.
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
  Test.Inputs = inputsOf(Paths, Result.Did, Owner, Linked);
  return Test;
}

/// Sorts the tests of \p Base: the automated ones in declared order, and then
/// the rest as they were.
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

/// Writes \p Base, whose new tests have their blocks on \p Shelf.
static Error save(const Checkout &Space, const Baseline &Base,
                  ArrayRef<TestResult> Results, const BlockShelf &Shelf,
                  const CounterDecoder &Decoder, Excerpt *Amended) {
  llvm::DenseMap<StringRef, uint64_t> Shelved;
  for (const TestResult &Result : Results)
    if (Result.Shelved)
      Shelved[Result.Test.Id] = *Result.Shelved;
  // In the work folder, a draft that a kill leaves is no litter.
  WriteOptions How{joinPath(Space.Paths.workFolder(), "draft.db")};
  for (auto [Path, Functions] :
       llvm::zip_equal(Decoder.binaries(), Decoder.functionsOfBinaries()))
    llvm::append_range(How.Binaries[Space.Paths.identify(Path)], Functions);
  How.BlocksOf = [&](const RecordedTest &Test) -> Expected<BlockBits> {
    auto Place = Shelved.find(Test.Info.Id);
    if (Place == Shelved.end())
      return Test.Blocks;
    return Shelf.take(Place->second);
  };
  How.Amended = Amended;
  return writeBaseline(Base, Space.BaselinePath, How);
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
  Expected<KeptTests> Kept = KeptTests::open(Request);
  if (!Kept)
    return Kept.takeError();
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
  Kept->completeModules(Base->Modules);

  llvm::StringSet<> Outside = filesOutside(Space.Paths, Request.Units);
  CounterDecoder Decoder(
      Space.Paths, [&](StringRef Path) { return Outside.contains(Path); });
  if (Error Failure = Kept->addBinaries(Decoder, How.Jobs))
    return Failure;

  BlockShelf Shelf(Space.Paths.workFolder());
  RunOptions Storing = How;
  Storing.Shelve = [&](const BlockSet &Blocks) { return Shelf.put(Blocks); };
  Storing.PlainPrograms =
      plainPrograms(Space.Paths, Request.Units, Base->Modules);
  llvm::erase_if(Storing.PlainPrograms,
                 [&](StringRef Path) { return Kept->isUnread(Path); });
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
  if (Error Failure = Kept->readModulesOf(*Results, Base->Modules))
    return Failure;
  if (Error Failure = Kept->addBinaries(Decoder, How.Jobs))
    return Failure;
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
  Kept->addTo(*Base);
  observeInputs(Space, *Base, Results->size(), Started);
  warnOfIncomplete(ArrayRef(Base->Tests).take_front(Results->size()),
                   Space.Log);
  warnOfEdits(Space, *Base);
  sortTests(Request, *Base);
  watchBuild(Space, std::move(Built), *Base);

  if (Error Failure =
          save(Space, *Base, *Results, Shelf, Decoder, Kept->amended()))
    return Failure;
  discardJournal(Space.Paths);
  return Results;
}

} // namespace impact
