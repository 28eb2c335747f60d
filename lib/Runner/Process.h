// A test's process and all that it starts, under a supervisor
// (Runtime/Supervisor.c).

#ifndef CLANG_IMPACT_LIB_RUNNER_PROCESS_H
#define CLANG_IMPACT_LIB_RUNNER_PROCESS_H

#include "Tracer.h"
#include <csignal>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace impact {

using Words = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

Environment ownEnvironment();

/// While an object of this class lives, a signal that asks us to end stops
/// every Process::await().
class Interruption {
public:
  /// Starts to catch the signals. With \p LeaveCtrlC, SIGINT is for a manual
  /// test and not for us.
  explicit Interruption(bool LeaveCtrlC = false);
  Interruption(const Interruption &) = delete;
  /// Raises the signal again, if there was one.
  ~Interruption();

  static bool happened();
  static Error error() { return makeError("interrupted"); }

private:
  std::vector<std::pair<int, struct sigaction>> Replaced;
};

struct Launch {
  Words Command;
  std::string Folder;
  Environment Variables;
  /// Whether the process has our standard input and output, and our process
  /// group.
  bool Interactive = false;
  /// Whether the process is asked to become a fork server, which it may
  /// decline.
  bool Serve = false;
  /// Whether such a server may fork inside GoogleTest.
  bool ServeLate = false;
  /// Whether the process has our process group, but not our streams.
  bool Foreground = false;
  /// If this is set, the process and its descendants are traced, and it hears
  /// of their calls.
  AccessListener Hear;
  /// Whether readlink() is traced too.
  bool HearsLinks = true;
  /// The descriptor of the shared log, or -1 if there is none.
  int Log = -1;
  /// Whether all output is kept. Otherwise the middle of a very long one is
  /// dropped.
  bool KeepsAllOutput = false;
  /// Whether the first process only searches for cases, and has others run
  /// them.
  bool OnlySearches = false;
  /// The absolute path of lib/clang-impact, for an adapter.
  std::string Resources;
};

struct Ending {
  enum Kind { Finished, Serving, ServingLate, CannotStart, TimedOut, Stopped };
  Kind How = Stopped;
  /// The status as from wait(), or for CannotStart the error number.
  int Status = 0;
  double Seconds = 0;
  /// Whether a descendant is still running.
  bool Leftovers = false;
  /// Standard output and error, as they came.
  std::string Output;
};

/// What a line of output means for the wait.
enum class LineEffect { None, RestartClock, Stop };
using LineHandler = function_ref<LineEffect(StringRef Line)>;

class Process {
public:
  static Expected<std::unique_ptr<Process>> start(StringRef ResourceFolder,
                                                  Launch What);
  Process(const Process &) = delete;
  /// Ends the supervisor, and returns once every process is gone.
  ~Process();

  /// The error number with which the kernel refused to trace the process, or 0.
  int refusal() const { return Refusal; }
  /// These forward to the Tracer. Both can also be called if the process is not
  /// traced.
  void between(function_ref<void()> Work) {
    Calls ? Calls->between(Work) : Work();
  }
  void mute() {
    if (Calls)
      Calls->mute();
  }

  /// Has a fork server run \p Command, or if that is empty its own.
  void request(const Words &Command);
  /// Waits for the test to end or start serving; for ever if \p Limit is 0.
  /// Calls \p Meanwhile many times a second.
  Ending await(double Limit, LineHandler OnLine = nullptr,
               function_ref<void()> Meanwhile = nullptr);
  /// Keeps leftovers from blocking on their output from now on.
  void discardOutput();

private:
  Process() = default;
  void sendSized(StringRef Bytes);
  void startTracer(AccessListener Hear);

  pid_t Supervisor = 0;
  bool KeepsAllOutput = false;
  int Control = -1, Output = -1, Refusal = 0;
  std::unique_ptr<Tracer> Calls;
  std::thread Discarder;
};

} // namespace impact

#endif
