#include "Update.h"
#include "FileTimes.h"
#include "Ledger.h"
#include "QuietConsole.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Program.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {
namespace {

using Standing = Ledger::Standing;
using Jobs = llvm::DenseSet<Digest>;

/// Without a trace, this job stands for all steps but the compiler's.
constexpr Digest UnknownSteps = 1;

struct BuildRecord {
  static std::string pathIn(const Roots &Paths) {
    return joinPath(Paths.workFolder(), "steps");
  }

  Ledger Book;
  /// Why the steps are only inferred; empty if they were traced.
  std::string Obstacle;
  /// BuildJob::Recipes and the stamp of Ninja's log, as they were after the
  /// last run.
  Digest Recipes = 0, NinjaLog = 0;

  void fields(auto &Visit) { Visit(Book, Obstacle, Recipes, NinjaLog); }
};

class Updater {
public:
  Updater(const BuildJob &Job, Console &Out)
      : Job(Job), Paths(Job.System.Paths), Out(Out), Quiet(Out), Now(Paths),
        Obstacle(obstacleToTracing(Job.ResourceFolder, Out)) {}
  Expected<bool> run();

private:
  std::string markerPath() const {
    return joinPath(Paths.workFolder(), "building");
  }
  Error load();
  Error clean();
  Error distrustOthersWork();
  Error forgetObsoleteJobs();
  Error forget(const Jobs &Some);
  Error repeat(const Jobs &Some);
  Jobs jobsThatAre(function_ref<bool(Standing)> Wanted);
  Expected<bool> build();
  void claimGeneratedSources(std::deque<ObservedStep> &Ran) const;
  void inferSteps(llvm::sys::TimePoint<> Started);

  const BuildJob &Job;
  const Roots &Paths;
  Console &Out;
  QuietUntilBusy Quiet;
  Surroundings Now;
  StringRef Obstacle;
  BuildRecord Record;
  FileTimes Backdated;
  bool IsSaved = false;
};

} // namespace

Error Updater::clean() {
  Record.Book = {};
  return runProgram(Job.Clean).takeError();
}

Error Updater::load() {
  auto Last = readPacked<BuildRecord>(BuildRecord::pathIn(Paths));
  if (Last && Last->Obstacle.empty() == Obstacle.empty())
    Record = std::move(*Last);
  else
    Last.reset();
  Record.Obstacle = Obstacle;
  IsSaved = Last.has_value();
  // Make keeps no log, so nothing shows which steps a killed run has made.
  if (!Job.Tool && (!Last || fs::exists(markerPath())))
    return clean();
  return Error::success();
}

/// Has the tool repeat the steps that someone else ran, whose inputs we do not
/// know.
Error Updater::distrustOthersWork() {
  if (Job.Tool && Record.NinjaLog == stampOfFile(Job.Tool->logPath()))
    return Error::success();
  llvm::StringSet<> Known;
  for (const LedgerStep &Step : Record.Book.Steps)
    for (const LedgerFile &Output : Step.Outputs)
      Known.insert(Output.Was.Path);
  if (Job.Tool)
    return Job.Tool->distrust([&](StringRef Path) {
      return Known.contains(Path) || Path.ends_with("build.ninja");
    });
  // Whoever needs the commands reports what is wrong with them.
  for (const auto &Source : llvm::expectedToOptional(readObjectFiles(Paths))
                                .value_or(ObjectsBySource()))
    for (const std::string &Object : Source.second)
      if (!Known.contains(Object))
        (void)fs::remove(Paths.absolute(Object));
  return Error::success();
}

/// Forgets the steps that have left the build, since a clean build would not
/// have their outputs.
Error Updater::forgetObsoleteJobs() {
  if (std::exchange(Record.Recipes, Job.Recipes) == Job.Recipes ||
      Record.Book.Steps.empty() || !Obstacle.empty())
    return Error::success();
  IsSaved = false;
  Jobs Present, Obsolete;
  std::string Lines =
      Job.Tool ? Job.Tool->ask("commands", Job.Targets).value_or("") : "";
  for (StringRef Line : llvm::split(Lines, '\n'))
    Present.insert(digestOf(Line));
  for (const LedgerStep &Step : Record.Book.Steps)
    if (Job.Tool ? !Present.contains(Step.Job) : !Step.Compiles)
      Obsolete.insert(Step.Job);
  return forget(Obsolete);
}

/// Has the tool run some jobs as if they never had. Nothing of the user's is
/// removed.
Error Updater::forget(const Jobs &Some) {
  if (Some.empty())
    return Error::success();
  IsSaved = false;
  if (Some.contains(UnknownSteps))
    return clean();
  std::vector<std::string> Outputs = Record.Book.dropJobs(Some);
  for (const std::string &Path : llvm::reverse(Outputs)) {
    std::string File = Paths.absolute(Path);
    // A folder goes only if it is empty.
    if (Paths.liesInBuild(Path) ||
        (isObjectFile(Path) && !Roots::isOutside(Path)))
      (void)fs::remove(File);
    else if (!Job.Tool && Roots::isInSource(Path) && fs::is_regular_file(File))
      Backdated.backdate(File);
  }
  if (!Job.Tool)
    return Error::success();
  return Job.Tool->distrust(
      [&](StringRef Path) { return !llvm::binary_search(Outputs, Path); });
}

/// Has the tool run some jobs again, with their outputs in place if it can.
Error Updater::repeat(const Jobs &Some) {
  if (Some.empty() || !Job.Tool || Some.contains(UnknownSteps))
    return forget(Some);
  llvm::StringSet<> Outputs;
  for (const LedgerStep &Step : Record.Book.Steps)
    if (Some.contains(Step.Job))
      for (const LedgerFile &Output : Step.Outputs)
        Outputs.insert(Output.Was.Path);
  return Job.Tool->distrust(
      [&](StringRef Path) { return !Outputs.contains(Path); });
}

Jobs Updater::jobsThatAre(function_ref<bool(Standing)> Wanted) {
  Jobs Found;
  for (auto [Step, Is] : llvm::zip(Record.Book.Steps, Record.Book.judge(Now)))
    if (Wanted(Is) && llvm::none_of(Step.Outputs, [&](const LedgerFile &Made) {
          return Job.Idle->contains(Made.Was.Path);
        }))
      Found.insert(Step.Job);
  return Found;
}

/// Fills the ledger without a trace, from the compiler's dependency files. Any
/// other file of the repository may be an input of any other step.
void Updater::inferSteps(llvm::sys::TimePoint<> Started) {
  auto Graph =
      llvm::expectedToOptional(Job.System.graph(configurationOf(Paths)));
  BuildGraph::Edges Objects =
      Graph ? Graph->ReadDependencies() : BuildGraph::Edges();
  llvm::StringSet<> Accounted;
  std::deque<ObservedStep> Ran;
  for (const auto &Object : Objects) {
    if (!isObjectFile(Object.first()))
      continue;
    Digest Id = digestOf(Object.first());
    Ran.push_back({Id, Id});
    Ran.back().Written.try_emplace(Object.first());
    for (const std::string &File : Object.second) {
      Ran.back().Inputs[File].What = FileState::Kind::Bytes;
      Accounted.insert(File);
    }
  }
  std::vector<std::string> All = listRepository(Paths);
  Ran.push_back({UnknownSteps, UnknownSteps});
  for (const std::string &File : All)
    if (!Accounted.contains(File))
      Ran.back().Inputs[File].What = FileState::Kind::Bytes;
  Record.Book = {};
  Record.Book.absorb(Ran, Started, Now);
}

/// Lets each step claim the declared outputs in the source tree that it looked
/// at. A generated file that is checked in may never have been seen to be
/// written.
void Updater::claimGeneratedSources(std::deque<ObservedStep> &Ran) const {
  for (const std::string &Path : Job.DeclaredOutputs())
    if (Roots::isInSource(Path))
      for (ObservedStep &Step : Ran)
        if (auto Seen = Step.Inputs.find(Path); Seen != Step.Inputs.end())
          Step.Claims.push_back(Seen->first);
}

Expected<bool> Updater::build() {
  if (Error Failure = writeFile(markerPath(), ""))
    return Failure;
  StepRecorder Recorder(Paths, Job.IsBookkeeping);
  llvm::sys::TimePoint<> Started = std::chrono::system_clock::now();
  std::string Fault;
  auto Save = [&] {
    Backdated.restore();
    std::deque<ObservedStep> Ran = Recorder.finish();
    if (!Obstacle.empty())
      inferSteps(Started);
    else if (!Ran.empty()) {
      claimGeneratedSources(Ran);
      Record.Book.absorb(Ran, Started, Now);
    }
    Digest Log = Job.Tool ? stampOfFile(Job.Tool->logPath()) : 0;
    IsSaved &= std::exchange(Record.NinjaLog, Log) == Log && Ran.empty() &&
               Obstacle.empty();
    if (!std::exchange(IsSaved, true))
      Fault = toString(writeFile(BuildRecord::pathIn(Paths), pack(Record)));
    if (Fault.empty())
      (void)fs::remove(markerPath());
  };
  TracedProgram Tool{Job.ResourceFolder, Job.Build, nullptr, Save};
  Tool.Folder = Paths.build();
  // The project's -Werror is not meant for a compiler that we chose. A build
  // that a test starts must still see it, so the commands stay as they are.
  if (Job.HasOurCompiler)
    Tool.Variables["CCC_OVERRIDE_OPTIONS"] = "#^-w";
  if (Obstacle.empty())
    Tool.Hear = [&](const Access &Seen) { Recorder.add(Seen); };
  Expected<bool> Succeeded = runTraced(Tool, Quiet);
  if (Succeeded && !Fault.empty())
    return makeError(Fault);
  return Succeeded;
}

Expected<bool> Updater::run() {
  auto IsVoid = [](Standing Is) { return Is == Standing::Void; };
  auto IsStale = [](Standing Is) { return Is != Standing::Fresh; };
  if (Error Failure = load())
    return Failure;
  if (Error Failure = distrustOthersWork())
    return Failure;
  if (Error Failure = forgetObsoleteJobs())
    return Failure;
  if (Error Failure = forget(jobsThatAre(IsVoid)))
    return Failure;
  if (Error Failure = repeat(jobsThatAre(IsStale)))
    return Failure;
  // A step can use another's output without saying so, and run too early.
  constexpr int MostRounds = 4;
  for (int Round = 1;; ++Round) {
    Expected<bool> Succeeded = build();
    if (!Succeeded || !*Succeeded) {
      Quiet.release();
      // No program may stay behind that is made of an object which is gone.
      for (Jobs Void; Succeeded && !(Void = jobsThatAre(IsVoid)).empty();)
        if (Error Failure = forget(Void))
          return Failure;
      return Succeeded;
    }
    Jobs Stale = jobsThatAre(IsStale);
    if (Stale.empty())
      return true;
    if (Round == MostRounds) {
      Out.warn("the build does not settle: its steps keep changing each "
               "other's inputs");
      return true;
    }
    // What was not asked for is now removed, with all that is made from it.
    for (; !Stale.empty(); Stale = jobsThatAre(IsVoid))
      if (Error Failure = forget(Stale))
        return Failure;
  }
}

Expected<bool> buildAsIfClean(const BuildJob &Job, Console &Out) {
  return Updater(Job, Out).run();
}

/// Adds the steps that have run in the folder, or says why they are not known.
static void addSteps(const Roots &Paths, BuildTrace &Into) {
  auto Record = readPacked<BuildRecord>(BuildRecord::pathIn(Paths));
  Surroundings Now(Paths);
  if (!Record || llvm::any_of(Record->Book.judge(Now), [](Standing Is) {
        return Is != Standing::Fresh;
      }))
    Into.Gap = "clang-impact did not run all of the build";
  if (!Record)
    return;
  if (!Record->Obstacle.empty()) {
    Into.Gap = Record->Obstacle;
    return;
  }
  for (const LedgerStep &Step : Record->Book.Steps) {
    if (!Step.Unseen.empty())
      Into.Gap = "a step was not seen whole, for " + Step.Unseen;
    BuildStep Seen;
    if (Step.Reads && !Step.Compiles && !Step.Links)
      Seen.Command = Step.Command;
    // The index and the link have what the compiler and the linker read
    // outside.
    for (uint32_t Input : Step.Inputs)
      if (const FileState &File = Record->Book.Files[Input].Was;
          !Roots::isOutside(File.Path) || (!Step.Compiles && !Step.Links))
        Seen.Inputs.push_back(File);
    for (const LedgerFile &Output : Step.Outputs)
      Seen.Outputs.push_back(Output.Was.Path);
    sortUnique(Seen.Inputs);
    if (!Seen.Outputs.empty())
      Into.Steps.push_back(std::move(Seen));
  }
  sortUnique(Into.Steps);
}

BuildTrace traceOf(const BuildSystem &System, Consultation Seen,
                   bool WithSteps) {
  if (System.kind() != BuildKind::Instrumented)
    return {.Gap = "clang-impact did not run the build"};
  const Roots &Paths = System.Paths;
  BuildTrace Trace{.Gap = Seen.Gap, .Configured = std::move(Seen.Outputs)};
  if (Seen.Gap.empty())
    for (LedgerFile &Input : Seen.Inputs)
      Trace.Consulted.push_back(std::move(Input.Was));
  if (!WithSteps)
    return Trace;
  Surroundings Now(Paths);
  for (const auto &[From, To] : Seen.Copies)
    Trace.Steps.push_back(
        {.Inputs = {{.Path = From, .State = Now.stateOf(From, {})}},
         .Outputs = {To},
         .Copies = true});
  addSteps(Paths, Trace);
  return Trace;
}

std::vector<FinishedStep> readFinishedSteps(const Roots &Paths) {
  std::vector<FinishedStep> Steps;
  auto Record = readPacked<BuildRecord>(BuildRecord::pathIn(Paths));
  if (Record && Record->Obstacle.empty())
    for (const LedgerStep &Step : Record->Book.Steps) {
      Steps.push_back({Step.Job, Step.Seconds});
      for (const LedgerFile &Output : Step.Outputs)
        Steps.back().Outputs.push_back(Output.Was.Path);
    }
  return Steps;
}

} // namespace impact
