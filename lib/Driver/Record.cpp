#include "Sharding.h"
#include "Versions.h"
#include "clang-impact/Record/Earlier.h"
#include "clang-impact/Record/Failures.h"
#include "clang-impact/Record/Leftovers.h"
#include "clang-impact/Record/Recording.h"
#include "clang-impact/Report/Report.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

static Error prepareBuild(Workspace &Space) {
  if (Space.Kind != BuildKind::Foreign) {
    if (Error Failure = Space.configure())
      return Failure;
    return Space.update(!Space.Given.NoBuild);
  }
  Expected<std::vector<CompileCommand>> Commands =
      readCompileCommands(Space.Paths);
  if (!Commands)
    return Commands.takeError();
  if (llvm::none_of(*Commands,
                    [](auto &Command) { return Command.Instrumented; }))
    return makeError(
        "no command in " + Space.Paths.build() +
        "/compile_commands.json has instrumentation; build with "
        "Clang and the flags that `clang-impact flags compile` and "
        "`clang-impact flags link` print");
  return Error::success();
}

static Expected<Suite> findSuite(const Workspace &Space,
                                 const Baseline *Earlier) {
  const Options &Given = Space.Given;
  if (Given.Name.empty()) {
    Space.Log.step("Listing the tests");
    Expected<std::vector<Entry>> Entries = Space.entries();
    if (!Entries)
      return Entries.takeError();
    if (Entries->empty())
      return makeError(
          "there are no tests in " + Space.Paths.build() +
          "; turn them on with the project's CMake option, as in `record -- "
          "-DBUILD_TESTING=ON`, or list them under `tests` in .clang-impact");
    // To find out again would cost a second run of the cases that overlap.
    Splitting Known;
    if (Earlier)
      Known.Serial = Earlier->SerialEntries;
    return findTests(std::move(*Entries), Known, Space.Paths,
                     Space.runOptions(), Space.Log);
  }

  llvm::SmallString<256> Here;
  (void)llvm::sys::fs::current_path(Here);
  Entry Manual{Given.Name, Given.Trailing, std::string(Here)};
  Manual.Manual = true;
  Splitting Limits;
  if (Earlier) {
    if (Earlier->Imported)
      return makeError(Space.BaselinePath +
                       " was imported, and cannot hold a "
                       "recorded test; name another file with --baseline");
    if (llvm::any_of(Earlier->Tests, [&](const RecordedTest &Test) {
          return !Test.Manual && Test.Info.Id == Given.Name;
        }))
      return makeError("an automated test is named '" + Given.Name +
                       "'; choose another --name");
    Limits = {Earlier->WholeEntries, Earlier->SerialEntries};
  }
  return Suite{{Manual}, describeEntries(Manual, Space.Paths), Limits};
}

static Expected<ExitStatus> forget(const Workspace &Space, raw_ostream &Out) {
  const std::string &Name = Space.Given.Forget;
  Expected<Baseline> Base = readBaseline(Space.BaselinePath);
  if (!Base)
    return Base.takeError();
  if (!std::erase_if(Base->Tests, [&](const RecordedTest &Test) {
        return Test.Manual && Test.Info.Name == Name;
      }))
    return makeError(Space.BaselinePath + " has no manual test named '" + Name +
                     "'; `clang-impact rank` lists the tests");
  Base->Entering.reset();
  if (Error Failure = writeBaseline(*Base, Space.BaselinePath))
    return Failure;
  Out << "Removed " << Name << " from " << Space.BaselinePath << "\n";
  return ExitStatus::Done;
}

Expected<ExitStatus> recordCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  bool Manual = !Given.Name.empty();
  if (Manual && Given.Trailing.empty())
    return makeError("--name needs the test's command after --, as in `record "
                     "--name TC05 -- ./app`");
  if (Given.Shard && (Manual || !Given.Forget.empty()))
    return makeError("--shard divides the automated tests, so it cannot go "
                     "with --name or --forget");
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();
  if (!Given.Forget.empty())
    return forget(*Space, Out);
  auto Keeps = [&](const RecordedTest &Test) { return Manual || Test.Manual; };
  Expected<std::optional<Baseline>> Earlier =
      readEarlierBaseline(*Space, Keeps);
  if (!Earlier)
    return Earlier.takeError();
  const Baseline *Old = *Earlier ? &**Earlier : nullptr;
  if (Error Failure = prepareBuild(*Space))
    return Failure;
  Expected<Suite> Tests = findSuite(*Space, Old);
  if (!Tests)
    return Tests.takeError();
  if (Old && !Manual && !Given.NoBuild && !Given.Shard)
    removeLeftovers(Space->Paths, Old->Tests,
                    Space->system()->trace(/*WithSteps=*/true),
                    [](const RecordedTest &Test) { return !Test.Manual; });
  size_t Parsed = 0;
  Expected<Index> Units = Space->index(Old ? &Old->Units : nullptr, &Parsed);
  if (!Units)
    return Units.takeError();
  Log.note("Indexed " + counted(Units->size(), "unit") + ", and had to parse " +
           Twine(Parsed) + ".");

  RecordingRequest Request{
      *Space, *Units, *Tests, {}, Old ? &Old->Units : nullptr};
  ShardInfo Shard = describeShard(Space->Shard, *Tests, Old);
  Request.Order = idsIn(Shard, *Tests);
  if (Given.Shard)
    Request.Shard = std::move(Shard);
  else if (Manual && Old)
    Request.Shard = Old->Shard;
  Request.Keeps = Keeps;
  OwnedVersions Both;
  Selection Since;
  if (Old && llvm::any_of(Old->Tests, Request.Keeps)) {
    if (Error Failure = compareVersions(*Space, std::move(**Earlier), *Units)
                            .moveInto(Both))
      return Failure;
    Since = selectTests(*Both, Space->Rules);
    Request.Earlier = &Both->Base;
    Request.Replaced = &Both->Base.Units;
    Request.Since = &Since;
  }

  RunOptions How = Space->runOptions();
  How.Thorough = true;
  How.OnResult = [&](const TestResult &Result) { writeResult(Result, Out); };
  auto Start = std::chrono::steady_clock::now();
  Expected<std::vector<TestResult>> Results = recordBaseline(Request, How);
  if (!Results)
    return Results.takeError();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;

  updateFailures(*Space, *Results);
  size_t Failed = llvm::count_if(*Results, [](const TestResult &Result) {
    return isFailure(Result.Ended.Result);
  });
  Out << "Recorded " << counted(Results->size(), "test") << " in "
      << formatSeconds(Took.count());
  if (Failed)
    Out << "; " << Failed << " failed";
  Out << (Given.Shard ? ".\nShard " + *Given.Shard : ".\nThe baseline")
      << " is " << Space->BaselinePath << "\n";
  return Failed ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace impact
