// The threads that take jobs from the scheduler, and bring observations to the
// retry policy.

#include "RetryPolicy.h"
#include "Rules.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Runner/Tracing.h"
#include "llvm/BinaryFormat/Magic.h"
#include <condition_variable>
#include <mutex>

namespace impact {

namespace {

class WorkerPool {
public:
  WorkerPool(Scheduler &Plan, RetryPolicy &Policy, CounterDecoder *Decoder,
             const Roots &Paths, const RunOptions &Options)
      : Plan(Plan), Policy(Policy), Decoder(Decoder), Paths(Paths),
        Options(Options) {}

  /// Gives the decoder the entries' programs, in an order that depends neither
  /// on timing nor on the tests that run, and so refuses an unknown layout
  /// before any test runs.
  Error addPrograms(const Suite &All);
  Error run();

private:
  class Listener;
  using Guard = std::unique_lock<std::mutex>;

  void work();
  Error perform(Worker &Runner, Assignment &Begun, Guard &Held);
  Error performJointly(Worker &Runner, Assignment &Begun, Guard &Held);
  /// Returns the outcome of each test of \p Owner if none can start, and else
  /// nothing.
  std::optional<Outcome> blocked(const EntryRun &Owner) const;
  Error conclude(Worker &Runner, Assignment &Done, Guard &Held);
  void report(const Assignment &In, const Task &Done, Observation Found);
  void fail(Error Fault);
  bool halted() const { return !Failure.empty() || Interruption::happened(); }

  Scheduler &Plan;
  RetryPolicy &Policy;
  CounterDecoder *Decoder;
  const Roots &Paths;
  const RunOptions &Options;
  /// For the programs that have a coverage mapping, their names as modules.
  llvm::StringMap<std::string> Instrumented;

  /// Guards the scheduler, the retry policy and the failure.
  std::mutex Lock;
  std::condition_variable Changed;
  std::string Failure;
};

/// Passes what is found about a job's cases to the retry policy: at once, or
/// for a joint run all at the end.
class WorkerPool::Listener final : public CaseListener {
public:
  Listener(WorkerPool &Pool, const Assignment &Running)
      : Pool(Pool), Running(Running) {
    for (const Task &Each : Running.Tasks)
      Tasks[Each.Test->Name] = &Each;
  }

  void found(StringRef Case, Observation Found) override {
    Guard Held(Pool.Lock);
    const Task &First = Running.Tasks.front();
    if (!First.isJoint())
      return Pool.report(Running, *Tasks.lookup(Case), std::move(Found));
    Enough |=
        isFailure(Found.Ended.Result) && Pool.Policy.stopsAtFailure(First);
    Gathered[Case] = std::move(Found.Ended);
  }
  void cannotSplit(const Twine &Why) override {
    Guard Held(Pool.Lock);
    Pool.Policy.keepWhole(*Running.Owner, Why);
  }
  bool wantsMore() override {
    Guard Held(Pool.Lock);
    return !Enough && !Pool.halted() && Pool.Policy.wants(Running);
  }

  llvm::StringMap<Outcome> Gathered;

private:
  WorkerPool &Pool;
  const Assignment &Running;
  llvm::StringMap<const Task *> Tasks;
  bool Enough = false;
};

} // namespace

Error WorkerPool::addPrograms(const Suite &All) {
  llvm::StringSet<> Seen;
  Words Programs, Binaries;
  for (const TestInfo &Each : All.Tests) {
    const std::string &Program = Each.Program;
    if (Program.empty() || Roots::isOutside(Program) ||
        !Seen.insert(Program).second)
      continue;
    std::string Module = Paths.identify(Paths.absolute(Program));
    llvm::file_magic Magic;
    if (llvm::identify_magic(Paths.absolute(Module), Magic) ||
        (Magic != llvm::file_magic::elf_executable &&
         Magic != llvm::file_magic::elf_shared_object))
      continue;
    Programs.push_back(Program);
    Binaries.push_back(Paths.absolute(Module));
  }
  if (Error Failure = Decoder->addBinaries(Binaries, Options.Jobs))
    return Failure;
  Words Mapped = Decoder->binaries();
  llvm::sort(Mapped);
  for (auto [Program, Binary] : llvm::zip_equal(Programs, Binaries))
    if (llvm::binary_search(Mapped, Binary))
      Instrumented[Program] = Paths.identify(Binary);
  return Error::success();
}

void WorkerPool::fail(Error Fault) {
  std::string Message = toString(std::move(Fault));
  if (Failure.empty())
    Failure = std::move(Message);
}

void WorkerPool::report(const Assignment &In, const Task &Done,
                        Observation Found) {
  // The test may have died of the signal that interrupts us.
  if (halted())
    return;
  auto Module = Instrumented.find(Done.Test->Program);
  if (Module != Instrumented.end() && Found.Did.Incomplete.empty() &&
      !llvm::is_contained(Found.Did.Modules, Module->second))
    Found.Did.Incomplete = Module->second +
                           " gave no counters; is it built with all that "
                           "`clang-impact flags` prints?";
  fail(Policy.found(In, Done, std::move(Found)));
}

Error WorkerPool::performJointly(Worker &Runner, Assignment &Begun,
                                 Guard &Held) {
  EntryRun &Owner = *Begun.Owner;
  const Task &Only = Begun.Tasks.front();
  Words Names;
  for (const TestInfo *Case : Only.Joint.Cases)
    Names.push_back(Case->Name);
  Listener Reports(*this, Begun);
  if (std::optional<Outcome> Blocked = blocked(Owner)) {
    for (const std::string &Name : Names)
      Reports.Gathered[Name] = *Blocked;
  } else {
    const Adapter &Cases = *Owner.Cases;
    Held.unlock();
    Error Fault = Runner.runJointly(*Owner.Source, Cases, Names,
                                    Only.Joint.AsWritten, Reports);
    Held.lock();
    if (Fault || halted())
      return Fault;
  }
  Policy.foundJointly(Owner, Only, std::move(Reports.Gathered));
  return Error::success();
}

std::optional<Outcome> WorkerPool::blocked(const EntryRun &Owner) const {
  std::string Why = Policy.obstacleTo(Owner);
  if (Why.empty())
    return std::nullopt;
  return Outcome{Verdict::NotRun, 0, "[" + Why + "]\n"};
}

Error WorkerPool::perform(Worker &Runner, Assignment &Begun, Guard &Held) {
  if (Begun.Tasks.front().isJoint())
    return performJointly(Runner, Begun, Held);
  const EntryRun &Owner = *Begun.Owner;
  if (std::optional<Outcome> Blocked = blocked(Owner)) {
    for (const Task &Each : Begun.Tasks)
      report(Begun, Each, {.Ended = *Blocked});
    return Error::success();
  }

  const Adapter *Cases = Owner.Cases;
  Held.unlock();
  if (Cases) {
    Words Names;
    for (const Task &Each : Begun.Tasks)
      Names.push_back(Each.Test->Name);
    Listener Reports(*this, Begun);
    Error Fault = Runner.runCases(*Owner.Source, *Cases, Names, Reports);
    Held.lock();
    return Fault;
  }
  const Task &Only = Begun.Tasks.front();
  Expected<Observation> Found = Runner.runEntry(
      *Owner.Source, Only.Test->Kind != Framework::None, Owner.Awaited);
  Held.lock();
  if (Found)
    report(Begun, Only, std::move(*Found));
  return Found.takeError();
}

/// Concludes the entry of \p Done if that was its last job. The last job of an
/// entry keeps its locks for the run of all cases together.
Error WorkerPool::conclude(Worker &Runner, Assignment &Done, Guard &Held) {
  EntryRun &Owner = *Done.Owner;
  while (!halted() && Owner.Waiting.empty() && !Plan.isRunning(Owner, &Done)) {
    Words Failed = Policy.conclude(Owner);
    if (Failed.empty())
      break;
    const Adapter &Cases = *Owner.Cases;
    Held.unlock();
    Expected<Words> Passing =
        Runner.passingTogether(*Owner.Source, Cases, Failed);
    Held.lock();
    if (!Passing)
      return Passing.takeError();
    Policy.doubt(Owner, *Passing);
  }
  return Error::success();
}

void WorkerPool::work() {
  Worker Runner(Options, Paths, Decoder);
  Guard Held(Lock);
  while (!halted() && !Plan.isOver()) {
    Assignment *Begun = Plan.begin();
    if (!Begun) {
      Changed.wait(Held);
      continue;
    }
    fail(perform(Runner, *Begun, Held));
    fail(conclude(Runner, *Begun, Held));
    Plan.end(*Begun);
    Changed.notify_all();
  }
}

Error WorkerPool::run() {
  std::vector<std::thread> Threads;
  for (unsigned I = 1; I < Options.Jobs; ++I)
    Threads.emplace_back([this] { work(); });
  work();
  for (std::thread &Thread : Threads)
    Thread.join();
  if (Interruption::happened())
    return Interruption::error();
  return Failure.empty() ? Error::success() : makeError(Failure);
}

static Expected<std::vector<TestResult>>
execute(Suite &All, ArrayRef<std::string> Order, CounterDecoder *Decoder,
        const Roots &Paths, const RunOptions &Options, Console &Out) {
  auto Plan = Scheduler::plan(All, Order, Paths, Options, !Decoder);
  if (!Plan)
    return Plan.takeError();
  bool Manual = llvm::any_of((*Plan)->entries(), [](const EntryRun &Each) {
    return Each.Source->Manual;
  });
  // A manual test has the terminal to itself.
  Out.step(Manual ? "" : Decoder ? "Recording" : "Running");
  // This object outlives the retry policy, which holds what fixtures have left
  // running.
  Interruption Signals(Manual);
  std::optional<Journal> Log;
  if (Decoder) {
    Log.emplace(Paths, *Decoder);
    obstacleToTracing(Options.ResourceFolder, Out);
  }
  RetryPolicy Policy(**Plan, Log ? &*Log : nullptr, Options, Out);
  WorkerPool Pool(**Plan, Policy, Decoder, Paths, Options);
  if (Log) {
    Expected<std::vector<JournalItem>> Items =
        Log->open([&](TestResult &Result) { Policy.shelve(Result); });
    if (!Items)
      return Items.takeError();
    if (Error Failure = Pool.addPrograms(All))
      return Failure;
    Policy.resume(std::move(*Items));
  }
  if (Error Failure = Pool.run())
    return Failure;
  return Policy.finish(All);
}

Expected<std::vector<TestResult>>
runTests(Suite &All, ArrayRef<std::string> Order, const Roots &Paths,
         const RunOptions &Options, Console &Out) {
  return execute(All, Order, nullptr, Paths, Options, Out);
}

Expected<std::vector<TestResult>>
recordTests(Suite &All, ArrayRef<std::string> Order, CounterDecoder &Decoder,
            const Roots &Paths, const RunOptions &Options, Console &Out) {
  return execute(All, Order, &Decoder, Paths, Options, Out);
}

} // namespace impact
