#include "clang-impact/Runner/Tracing.h"
#include "Process.h"
#include "llvm/Support/Errno.h"

namespace impact {

/// Traces a program that is not there, and returns why that failed, or "". Some
/// sandboxes take the filter, but let no memory be read.
static std::string tryToTrace(StringRef ResourceFolder) {
  constexpr StringRef Absent = "/proc/self/absent";
  std::string Why = "the memory of a child process cannot be read";
  Launch What{.Command = {Absent.str()}, .Folder = "/"};
  What.Hear = [&](const Access &Seen) {
    if (Seen.Text == Absent)
      Why.clear();
  };
  auto Started = Process::start(ResourceFolder, std::move(What));
  if (!Started)
    return toString(Started.takeError());
  int Refusal = (*Started)->refusal();
  (*Started)->await(/*Limit=*/10);
  Started->reset();
  return Refusal ? "seccomp: " + llvm::sys::StrError(Refusal) : Why;
}

StringRef obstacleToTracing(StringRef ResourceFolder, Console &Log) {
  static const std::string Obstacle = [&] {
    std::string Why = tryToTrace(ResourceFolder);
    if (!Why.empty())
      Log.warn("the use of files cannot be traced here (" + Why +
               "), so a change to any data file will select every test");
    return Why;
  }();
  return Obstacle;
}

Expected<bool> runTraced(const TracedProgram &What, Console &Echo) {
  Launch How{What.Command, What.Folder, What.Variables};
  How.Variables.merge(ownEnvironment());
  // The program may ask for a password, as git does.
  How.Foreground = true;
  How.Hear = What.Hear;
  // Three in four calls of a compiler resolve paths that it also opens.
  How.HearsLinks = false;
  Interruption Signals;
  auto Started = Process::start(What.ResourceFolder, std::move(How));
  if (!Started)
    return Started.takeError();
  Ending Ended = (*Started)->await(/*Limit=*/0, [&](StringRef Line) {
    Echo.relay((Line + "\n").str());
    return LineEffect::None;
  });
  Started->reset();
  if (StringRef Rest =
          StringRef(Ended.Output).substr(Ended.Output.rfind('\n') + 1);
      !Rest.empty())
    Echo.relay((Rest + "\n").str());
  if (What.Finish)
    What.Finish();
  if (Interruption::happened())
    return Interruption::error();
  if (Ended.How == Ending::CannotStart)
    return makeError("cannot run " + What.Command.front() + ": " +
                     llvm::sys::StrError(Ended.Status));
  return Ended.How == Ending::Finished && Ended.Status == 0;
}

} // namespace impact
