#include "Launcher.h"
#include "Adapter.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/Errno.h"

namespace impact {

const std::string &Launcher::programOf(const Launch &What) {
  return Names.identify(joinPath(What.Folder, What.Command.front()));
}

/// Returns \p Command without its filter, which is all that a late server's
/// children can change. Returns nothing if it has no filter, since they cannot
/// take one away either.
static std::optional<Words> apartFromFilter(Words Command) {
  if (takeOptions(Command, {IMPACT_LATE_OPTION}).size() != 1)
    return std::nullopt;
  return Command;
}

bool Launcher::mayServeLate(const Launch &What) {
  return What.Serve && StringRef(What.Command.front()).contains('/') &&
         llvm::binary_search(Options.PlainPrograms, programOf(What)) &&
         !ForkEarly.contains(programOf(What)) && apartFromFilter(What.Command);
}

/// Whether the current server can run \p What.
bool Launcher::keepsServer(const Launch &What) {
  const Launch &Started = Current->Started;
  if (!What.Serve || What.Folder != Started.Folder ||
      What.Command.front() != Started.Command.front() ||
      What.Variables != Started.Variables ||
      What.KeepsAllOutput != Started.KeepsAllOutput)
    return false;
  if (!Current->Late ||
      apartFromFilter(What.Command) == apartFromFilter(Started.Command))
    return true;
  // Each case may have an argument of its own, such as the name of a report.
  if (Current->Children == 1)
    ForkEarly.insert(programOf(What));
  return false;
}

Expected<ProcessTree> Launcher::start(Launch What) {
  StringRef ResourceFolder = Options.ResourceFolder;
  ProcessTree Tree;
  What.Serve &= Decoder != nullptr;
  What.ServeLate = mayServeLate(What);
  if (Decoder) {
    if (Error Failure = SharedLog::create().moveInto(Tree.Log))
      return Failure;
    Tree.Log->attach(What);
    Tree.Print =
        std::make_unique<Footprint>(Names, *Decoder, What.OnlySearches);
    Console Quiet;
    if (StringRef Why = obstacleToTracing(ResourceFolder, Quiet); !Why.empty())
      Tree.Print->setUntraced(Why);
    else
      What.Hear = [&Print = *Tree.Print](const Access &Seen) {
        Print.add(Seen);
      };
  }
  if (Error Failure = Process::start(ResourceFolder, std::move(What))
                          .moveInto(Tree.Supervisor))
    return Failure;
  if (int Code = Tree.Supervisor->refusal(); Code && Decoder)
    Tree.Print->setUntraced(llvm::sys::StrError(Code));
  return Tree;
}

/// Runs \p Work on the footprint while no call adds to it.
static void withFootprint(ProcessTree &Tree, function_ref<void()> Work) {
  Tree.Supervisor ? Tree.Supervisor->between(Work) : Work();
}

/// Waits for the test, and meanwhile frees the counters of its ended processes.
static Ending await(ProcessTree &Tree, double Limit, LineHandler OnLine) {
  if (!Tree.Log)
    return Tree.Supervisor->await(Limit, OnLine);
  return Tree.Supervisor->await(Limit, OnLine, [&] {
    if (Tree.Log->isWorthSweeping())
      withFootprint(Tree, [&] { Tree.Print->sweep(*Tree.Log); });
  });
}

static void addTrace(Attempt &Tried, ProcessTree &Tree) {
  withFootprint(Tree, [&] {
    Tree.Print->read(*Tree.Log);
    Tried.Did = Tree.Print->trace();
    Tried.Touched = Tree.Print->contacts();
  });
}

Attempt Launcher::runInServer(const Words &Command, double Limit,
                              LineHandler OnLine) {
  ProcessTree &Tree = Current->Tree;
  Tree.Log->rewind();
  withFootprint(Tree, [&] { *Tree.Print = Current->StartUp; });
  Tree.Supervisor->request(Command);
  ++Current->Children;
  Attempt Tried{await(Tree, Limit, OnLine)};
  Tried.Ended.Output.insert(0, Current->Output);
  // Only the supervisor kills, and it takes the server along. A failure may be
  // the supervisor's report of the server's own death.
  bool Spent = Tried.Ended.How != Ending::Finished || Tried.Ended.Leftovers ||
               Tried.Ended.Status != 0;
  if (Spent)
    Tree.Supervisor.reset();
  addTrace(Tried, Tree);
  if (Spent)
    Current.reset();
  return Tried;
}

/// Returns the footprint of a start-up, or nothing if children cannot share it.
/// A file that it has made, say, would be removed at the exit of the first
/// child.
///
/// \p Unfinished is a module whose functions are still running, so that a count
/// that is a difference is wrong for now. Each child has its counters anyway.
static std::optional<Footprint> sharedStartUp(ProcessTree &Tree,
                                              StringRef Unfinished) {
  std::optional<Footprint> StartUp;
  withFootprint(Tree, [&] {
    StartUp = *Tree.Print;
    StartUp->read(*Tree.Log, Unfinished);
  });
  return StartUp && StartUp->isSelfContained() ? StartUp : std::nullopt;
}

Expected<Attempt> Launcher::run(const Launch &What, double Limit,
                                bool KeepLeftovers, LineHandler OnLine) {
  if (Current && keepsServer(What))
    return runInServer(What.Command, Limit, OnLine);
  Current.reset();

  Expected<ProcessTree> Tree = start(What);
  if (!Tree)
    return Tree.takeError();
  Attempt Tried{await(*Tree, Limit, OnLine)};
  if (bool Late = Tried.Ended.How == Ending::ServingLate;
      Late || Tried.Ended.How == Ending::Serving) {
    std::string Output = std::move(Tried.Ended.Output);
    if (std::optional<Footprint> StartUp =
            sharedStartUp(*Tree, Late ? StringRef(programOf(What)) : "")) {
      Tree->Log->mark();
      Current.reset(new Server{What, std::move(*Tree), std::move(*StartUp),
                               std::move(Output), Late});
      return runInServer(What.Command, Limit, OnLine);
    }
    Tree->Supervisor->request({});
    Tried.Ended = await(*Tree, Limit, OnLine);
    Tried.Ended.Output.insert(0, Output);
  }
  // What stood in the way may have come after main() had begun.
  if (mayServeLate(What))
    ForkEarly.insert(programOf(What));

  KeepLeftovers &= Tried.Ended.Leftovers;
  if (KeepLeftovers)
    Tree->Supervisor->mute();
  else
    Tree->Supervisor.reset();
  if (Decoder)
    addTrace(Tried, *Tree);
  if (KeepLeftovers) {
    Tree->Supervisor->discardOutput();
    Tried.Leftovers = std::make_shared<ProcessTree>(std::move(*Tree));
  }
  return Tried;
}

} // namespace impact
