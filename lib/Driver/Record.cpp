#include "Sharding.h"
#include "Versions.h"
#include "clang-impact/Record/Earlier.h"
#include "clang-impact/Record/Failures.h"
#include "clang-impact/Record/Leftovers.h"
#include "clang-impact/Record/Recording.h"
#include "clang-impact/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace impact {

/// Leaves out the default targets that no entry names and that are not among
/// \p Used. Plugins and targets without a file stay, since nothing names them.
static Error omitUnneeded(Workspace &Space, TargetSet Used) {
  TargetGraph Graph = std::move(Space.Targets->Graph);
  Expected<std::vector<Entry>> Entries = Space.entries();
  if (!Entries)
    return Entries.takeError();
  for (const Entry &Test : *Entries)
    if (!Test.Disabled)
      Used.merge(Graph.namedBy(Test, Space.Paths));
  for (const Target &Each : Graph.all())
    if (!Each.IsExcluded && (Each.What == Target::Kind::Plugin ||
                             Each.What == Target::Kind::Utility))
      Used.insert(Each.Name);
  std::vector<std::string> Omitted;
  std::ranges::set_difference(Graph.closure({DefaultTarget.str()}),
                              Graph.closure(Used), std::back_inserter(Omitted));
  Space.Targets =
      ProjectTargets(std::move(Graph), Space.Targets->Extra, Omitted);
  return Error::success();
}

/// The targets that were left out, and whose files the tests have looked for.
static TargetSet omittedButUsed(const ProjectTargets &Targets,
                                ArrayRef<TestResult> Results) {
  std::set<StringRef> Files, Folders;
  for (const TestResult &Result : Results) {
    for (const auto *Paths :
         {&Result.Did.Read, &Result.Did.Probed, &Result.Did.Modules})
      Files.insert(Paths->begin(), Paths->end());
    Folders.insert(Result.Did.Listed.begin(), Result.Did.Listed.end());
  }
  TargetSet Used;
  for (const std::string &Name : Targets.Graph.closure({DefaultTarget.str()})) {
    // A library with a version is looked for by a shorter name.
    StringRef File = Targets.Graph.find(Name)->File;
    auto IsFile = [&](StringRef Path) {
      return File == Path || File.starts_with((Path + ".").str());
    };
    if (!Targets.Kept.contains(Name) && !File.empty() &&
        (Folders.contains(llvm::sys::path::parent_path(File)) ||
         llvm::any_of(Files, IsFile)))
      Used.insert(Name);
  }
  return Used;
}

/// Configures and builds the folder to record in, or checks it if the user
/// builds it. \p Followed is passed to Workspace::findTargets(), and \p Used to
/// omitUnneeded().
static Error prepareBuild(Workspace &Space, const Baseline *Followed,
                          const TargetSet &Used) {
  if (Space.Kind != BuildKind::Foreign) {
    if (Error Failure = Space.configure())
      return Failure;
    if (Error Failure = Space.findTargets(Followed))
      return Failure;
    if (Space.Given.OnlyNeeded)
      if (Error Failure = omitUnneeded(Space, Used))
        return Failure;
    return Space.buildWhole();
  }
  Space.Targets.emplace();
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
      return makeError("there are no tests in " + Space.Paths.build() +
                       (Space.Kind == BuildKind::Foreign
                            ? ";"
                            : "; turn them on with the project's option, as in "
                              "`record -- -DNAME=VALUE`, or") +
                       " list them under `tests` in .clang-impact");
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

static Expected<ExitStatus> record(Workspace &Space, const TargetSet &Used,
                                   raw_ostream &Out) {
  const Options &Given = Space.Given;
  Console &Log = Space.Log;
  bool Manual = !Given.Name.empty();
  auto Keeps = [&](const RecordedTest &Test) { return Manual || Test.Manual; };
  Expected<std::optional<Baseline>> Earlier = readEarlierBaseline(Space, Keeps);
  if (!Earlier)
    return Earlier.takeError();
  const Baseline *Old = *Earlier ? &**Earlier : nullptr;
  if (Error Failure = prepareBuild(Space, Manual ? Old : nullptr, Used))
    return Failure;
  Expected<Suite> Tests = findSuite(Space, Old);
  if (!Tests)
    return Tests.takeError();
  if (Old && !Manual && !Given.NoBuild && !Given.Shard)
    removeLeftovers(Space.Paths, Old->Tests,
                    Space.system()->trace(/*WithSteps=*/true),
                    [](const RecordedTest &Test) { return !Test.Manual; });
  size_t Parsed = 0;
  Expected<Index> Units = Space.index(Old ? &Old->Units : nullptr, &Parsed);
  if (!Units)
    return Units.takeError();
  Log.note("Indexed " + counted(Units->size(), "unit") + ", and had to parse " +
           Twine(Parsed) + ".");

  RecordingRequest Request{
      Space, *Space.Targets, *Units, *Tests, {}, Old ? &Old->Units : nullptr};
  ShardInfo Shard = describeShard(Space.Shard, *Tests, Old);
  Request.Order = idsIn(Shard, *Tests);
  if (Given.Shard)
    Request.Shard = std::move(Shard);
  else if (Manual && Old)
    Request.Shard = Old->Shard;
  Request.Keeps = Keeps;
  OwnedVersions Both;
  Selection Since;
  if (Old && llvm::any_of(Old->Tests, Request.Keeps)) {
    if (Error Failure =
            compareVersions(Space, std::move(**Earlier), *Units).moveInto(Both))
      return Failure;
    if (Error Failure = selectTests(Space, *Both).moveInto(Since))
      return Failure;
    Request.Earlier = &Both->Base;
    Request.Replaced = &Both->Base.Units;
    Request.Since = &Since;
  }

  RunOptions How = Space.runOptions();
  How.Thorough = true;
  How.OnResult = [&](const TestResult &Result) { writeResult(Result, Out); };
  auto Start = std::chrono::steady_clock::now();
  Expected<std::vector<TestResult>> Results = recordBaseline(Request, How);
  if (!Results)
    return Results.takeError();
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;
  if (TargetSet More = omittedButUsed(*Space.Targets, *Results);
      Given.OnlyNeeded && !More.empty()) {
    Log.note("The tests look for " + llvm::join(More, ", ") +
             ", and are recorded again with that.");
    add(More, Used);
    return record(Space, More, Out);
  }

  updateFailures(Space, *Results);
  size_t Failed = llvm::count_if(*Results, [](const TestResult &Result) {
    return isFailure(Result.Ended.Result);
  });
  Out << "Recorded " << counted(Results->size(), "test") << " in "
      << formatSeconds(Took.count());
  if (Failed)
    Out << "; " << Failed << " failed";
  Out << (Given.Shard ? ".\nShard " + *Given.Shard : ".\nThe baseline")
      << " is " << Space.BaselinePath << "\n";
  return Failed ? ExitStatus::Failed : ExitStatus::Done;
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
  if (Given.OnlyNeeded && (Given.Shard || Manual))
    return makeError(
        "--only-needed goes by what all automated tests use, so it "
        "cannot go with --shard or --name");
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();
  if (!Given.Forget.empty())
    return forget(*Space, Out);
  return record(*Space, {}, Out);
}

} // namespace impact
