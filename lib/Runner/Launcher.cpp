#include "Launcher.h"

namespace impact {

Expected<ProcessTree> Launcher::start(Launch What) {
  ProcessTree Tree;
  if (Decoder) {
    if (Error Failure = SharedLog::create().moveInto(Tree.Log))
      return Failure;
    Tree.Log->attach(What.Variables, ResourceFolder);
  }
  What.Serve &= Decoder != nullptr;
  if (Error Failure = Process::start(ResourceFolder, std::move(What))
                          .moveInto(Tree.Supervisor))
    return Failure;
  return Tree;
}

static void addTrace(Attempt &Tried, Footprint Print, SharedLog &Log) {
  Print.read(Log);
  Tried.Did = Print.trace();
  Tried.Touched = Print.contacts();
}

Attempt Launcher::runInServer(const Words &Command, double Limit,
                              LineHandler OnLine) {
  ProcessTree &Tree = Current->Tree;
  Tree.Log->rewind();
  Tree.Supervisor->request(Command);
  Attempt Tried{Tree.Supervisor->await(Limit, OnLine)};
  Tried.Ended.Output.insert(0, Current->Output);
  // Only the supervisor kills, and it takes the server along. A failure may be
  // the supervisor's report of the server's own death.
  bool Spent = Tried.Ended.How != Ending::Finished || Tried.Ended.Leftovers ||
               Tried.Ended.Status != 0;
  if (Spent)
    Tree.Supervisor.reset();
  addTrace(Tried, Current->StartUp, *Tree.Log);
  if (Spent)
    Current.reset();
  return Tried;
}

Expected<Attempt> Launcher::run(const Launch &What, double Limit,
                                bool KeepLeftovers, LineHandler OnLine) {
  if (Current && What.Serve && What.Folder == Current->Started.Folder &&
      What.Command.front() == Current->Started.Command.front() &&
      What.Variables == Current->Started.Variables)
    return runInServer(What.Command, Limit, OnLine);
  Current.reset();

  Expected<ProcessTree> Tree = start(What);
  if (!Tree)
    return Tree.takeError();
  Attempt Tried{Tree->Supervisor->await(Limit, OnLine)};
  bool Serving = Tried.Ended.How == Ending::Serving;
  KeepLeftovers &= Tried.Ended.Leftovers;
  if (!Serving && !KeepLeftovers)
    Tree->Supervisor.reset();

  if (Decoder) {
    Footprint Print(Paths, *Decoder);
    Print.expect(What.Command.front());
    if (Serving) {
      Print.read(*Tree->Log);
      Tree->Log->mark();
      Current.reset(new Server{What, std::move(*Tree), std::move(Print),
                               std::move(Tried.Ended.Output)});
      return runInServer(What.Command, Limit, OnLine);
    }
    addTrace(Tried, std::move(Print), *Tree->Log);
  }
  if (KeepLeftovers) {
    Tree->Supervisor->discardOutput();
    Tried.Leftovers = std::make_shared<ProcessTree>(std::move(*Tree));
  }
  return Tried;
}

} // namespace impact
