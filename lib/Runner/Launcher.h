// Runs commands one after another, traced or not, by fork server if it can.

#ifndef CLANG_IMPACT_LIB_RUNNER_LAUNCHER_H
#define CLANG_IMPACT_LIB_RUNNER_LAUNCHER_H

#include "Footprint.h"
#include "clang-impact/Runner/Suite.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// A supervisor, the log that its processes write to, and what they have done.
struct ProcessTree {
  std::unique_ptr<SharedLog> Log;
  std::unique_ptr<Footprint> Print;
  std::unique_ptr<Process> Supervisor;
};

struct Attempt {
  Ending Ended;
  Trace Did;
  Contacts Touched;
  /// What the command has left running, if it was allowed to.
  std::shared_ptr<ProcessTree> Leftovers;
};

class Launcher {
public:
  /// Makes a launcher, which traces nothing unless it has a \p Decoder.
  Launcher(const RunOptions &Options, const Roots &Paths,
           CounterDecoder *Decoder)
      : Options(Options), Names(Paths), Decoder(Decoder) {}

  /// Runs one command. If What.Serve is set, the next command with the same
  /// program, folder and environment may share the start-up of this one.
  Expected<Attempt> run(const Launch &What, double Limit, bool KeepLeftovers,
                        LineHandler OnLine = nullptr);

private:
  struct Server {
    Launch Started;
    ProcessTree Tree;
    Footprint StartUp;
    std::string Output;
    /// Whether the server forks inside GoogleTest.
    bool Late = false;
    unsigned Children = 0;
  };

  const std::string &programOf(const Launch &What);
  bool mayServeLate(const Launch &What);
  bool keepsServer(const Launch &What);
  Expected<ProcessTree> start(Launch What);
  Attempt runInServer(const Words &Command, double Limit, LineHandler OnLine);

  const RunOptions &Options;
  Places Names;
  CounterDecoder *Decoder;
  std::unique_ptr<Server> Current;
  /// The programs for which a late fork has proved of no use.
  llvm::StringSet<> ForkEarly;
};

} // namespace impact

#endif
