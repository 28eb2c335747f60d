// The threads that take jobs from the agenda, and bring observations to the
// referee.

#include "Referee.h"
#include "Rules.h"
#include "clang-impact/Coverage/Counters.h"
#include "llvm/BinaryFormat/Magic.h"
#include <condition_variable>
#include <mutex>

namespace impact {

namespace {

class Crew {
public:
  Crew(Agenda &Plan, Referee &Judge, CounterDecoder *Decoder,
       const Roots &Paths, const RunOptions &Options)
      : Plan(Plan), Judge(Judge), Decoder(Decoder), Paths(Paths),
        Options(Options) {}

  /// Gives the decoder the entries' programs, in an order that depends neither
  /// on timing nor on the tests that run, and so refuses an unknown layout
  /// before any does.
  Error addPrograms(const Suite &All);
  Error run();

private:
  class Listener;
  using Guard = std::unique_lock<std::mutex>;

  void work();
  Error perform(Worker &Hand, Job &Begun, Guard &Held);
  Error conclude(Worker &Hand, Job &Done, Guard &Held);
  void report(const Job &In, const Task &Done, Observation Found);
  void fail(Error Fault);
  bool halted() const { return !Failure.empty() || Interruption::happened(); }

  Agenda &Plan;
  Referee &Judge;
  CounterDecoder *Decoder;
  const Roots &Paths;
  const RunOptions &Options;
  /// For the programs that have a coverage mapping, their names as modules.
  llvm::StringMap<std::string> Instrumented;

  /// Guards the agenda, the referee and the failure.
  std::mutex Lock;
  std::condition_variable Changed;
  std::string Failure;
};

class Crew::Listener final : public CaseListener {
public:
  Listener(Crew &Team, const Job &Running) : Team(Team), Running(Running) {
    for (const Task &Each : Running.Tasks)
      Tasks[Each.Test->Name] = &Each;
  }

  void found(StringRef Case, Observation Found) override {
    Guard Held(Team.Lock);
    Team.report(Running, *Tasks.lookup(Case), std::move(Found));
  }
  void cannotSplit(const Twine &Why) override {
    Guard Held(Team.Lock);
    Team.Judge.keepWhole(*Running.Owner, Why);
  }
  bool wantsMore() override {
    Guard Held(Team.Lock);
    return !Team.halted() && Team.Judge.wants(Running);
  }

private:
  Crew &Team;
  const Job &Running;
  llvm::StringMap<const Task *> Tasks;
};

} // namespace

Error Crew::addPrograms(const Suite &All) {
  llvm::StringSet<> Seen;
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
    Expected<bool> Mapped = Decoder->addBinary(Paths.absolute(Module));
    if (!Mapped)
      return Mapped.takeError();
    if (*Mapped)
      Instrumented[Program] = Module;
  }
  return Error::success();
}

void Crew::fail(Error Fault) {
  std::string Message = toString(std::move(Fault));
  if (Failure.empty())
    Failure = std::move(Message);
}

void Crew::report(const Job &In, const Task &Done, Observation Found) {
  // The test may have died of the signal that interrupts us.
  if (halted())
    return;
  auto Module = Instrumented.find(Done.Test->Program);
  if (Module != Instrumented.end() && Found.Did.Incomplete.empty() &&
      !llvm::is_contained(Found.Did.Modules, Module->second))
    Found.Did.Incomplete = Module->second +
                           " gave no counters; is it built with all that "
                           "`clang-impact flags` prints?";
  fail(Judge.found(In, Done, std::move(Found)));
}

Error Crew::perform(Worker &Hand, Job &Begun, Guard &Held) {
  const Unit &Owner = *Begun.Owner;
  if (std::string Why = Judge.obstacleTo(Owner); !Why.empty()) {
    for (const Task &Each : Begun.Tasks)
      report(Begun, Each, {.Ended = {Verdict::NotRun, 0, "[" + Why + "]\n"}});
    return Error::success();
  }

  const Adapter *Cases = Owner.Cases;
  Held.unlock();
  if (Cases) {
    Words Names;
    for (const Task &Each : Begun.Tasks)
      Names.push_back(Each.Test->Name);
    Listener Reports(*this, Begun);
    Error Fault = Hand.runCases(*Owner.Source, *Cases, Names, Reports);
    Held.lock();
    return Fault;
  }
  const Task &Only = Begun.Tasks.front();
  Expected<Observation> Found = Hand.runEntry(
      *Owner.Source, Only.Test->Kind != Framework::None, Owner.Awaited);
  Held.lock();
  if (Found)
    report(Begun, Only, std::move(*Found));
  return Found.takeError();
}

/// The last job of a unit keeps its locks for the run of all cases together.
Error Crew::conclude(Worker &Hand, Job &Done, Guard &Held) {
  Unit &Owner = *Done.Owner;
  while (!halted() && Owner.Waiting.empty() && !Plan.isRunning(Owner, &Done)) {
    Words Failed = Judge.conclude(Owner);
    if (Failed.empty())
      break;
    const Adapter &Cases = *Owner.Cases;
    Held.unlock();
    Expected<Words> Passing =
        Hand.passingTogether(*Owner.Source, Cases, Failed);
    Held.lock();
    if (!Passing)
      return Passing.takeError();
    Judge.doubt(Owner, *Passing);
  }
  return Error::success();
}

void Crew::work() {
  Worker Hand(Options, Paths, Decoder);
  Guard Held(Lock);
  while (!halted() && !Plan.isOver()) {
    Job *Begun = Plan.begin();
    if (!Begun) {
      Changed.wait(Held);
      continue;
    }
    fail(perform(Hand, *Begun, Held));
    fail(conclude(Hand, *Begun, Held));
    Plan.end(*Begun);
    Changed.notify_all();
  }
}

Error Crew::run() {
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
  auto Plan = Agenda::plan(All, Order, Paths, Options.Jobs, !Decoder);
  if (!Plan)
    return Plan.takeError();
  bool Manual = llvm::any_of(
      (*Plan)->units(), [](const Unit &Each) { return Each.Source->Manual; });
  // A manual test has the terminal to itself.
  Out.step(Manual ? "" : Decoder ? "Recording" : "Running");
  // It outlives the referee, which holds what fixtures have left running.
  Interruption Signals(Manual);
  std::optional<Journal> Log;
  if (Decoder)
    Log.emplace(Paths, *Decoder);
  Referee Judge(**Plan, Log ? &*Log : nullptr, Options, Out);
  Crew Team(**Plan, Judge, Decoder, Paths, Options);
  if (Log) {
    Expected<std::vector<JournalItem>> Items = Log->open();
    if (!Items)
      return Items.takeError();
    if (Error Failure = Team.addPrograms(All))
      return Failure;
    Judge.resume(std::move(*Items));
  }
  if (Error Failure = Team.run())
    return Failure;
  return Judge.finish(All);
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
