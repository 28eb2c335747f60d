#include "Launcher.h"
#include "clang-impact/Runner/Tracing.h"
#include "llvm/Support/Errno.h"

namespace impact {

Expected<ProcessTree> Launcher::start(Launch What) {
  ProcessTree Tree;
  What.Serve &= Decoder != nullptr;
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
  Attempt Tried{Tree.Supervisor->await(Limit, OnLine)};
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

/// The footprint of a start-up that children can share. A file that it has made
/// would be removed at the exit of the first.
static std::optional<Footprint> sharedStartUp(ProcessTree &Tree) {
  std::optional<Footprint> StartUp;
  withFootprint(Tree, [&] {
    StartUp = *Tree.Print;
    StartUp->read(*Tree.Log);
  });
  return StartUp && StartUp->isSelfContained() ? StartUp : std::nullopt;
}

Expected<Attempt> Launcher::run(const Launch &What, double Limit,
                                bool KeepLeftovers, LineHandler OnLine) {
  if (Current && What.Serve && What.Folder == Current->Started.Folder &&
      What.Command.front() == Current->Started.Command.front() &&
      What.Variables == Current->Started.Variables &&
      What.KeepsAllOutput == Current->Started.KeepsAllOutput)
    return runInServer(What.Command, Limit, OnLine);
  Current.reset();

  Expected<ProcessTree> Tree = start(What);
  if (!Tree)
    return Tree.takeError();
  Attempt Tried{Tree->Supervisor->await(Limit, OnLine)};
  if (Tried.Ended.How == Ending::Serving) {
    std::string Output = std::move(Tried.Ended.Output);
    if (std::optional<Footprint> StartUp = sharedStartUp(*Tree)) {
      Tree->Log->mark();
      Current.reset(new Server{What, std::move(*Tree), std::move(*StartUp),
                               std::move(Output)});
      return runInServer(What.Command, Limit, OnLine);
    }
    Tree->Supervisor->request({});
    Tried.Ended = Tree->Supervisor->await(Limit, OnLine);
    Tried.Ended.Output.insert(0, Output);
  }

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
