#include "Process.h"
#include "Protocol.h"
#include "SystemCalls.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include <atomic>
#include <chrono>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace impact {

Environment ownEnvironment() {
  Environment Variables;
  for (char **Setting = environ; *Setting; ++Setting) {
    auto [Name, Value] = StringRef(*Setting).split('=');
    Variables[Name.str()] = Value;
  }
  return Variables;
}

static std::atomic<int> CaughtSignal;
/// A descriptor that is readable once a signal has been caught.
static std::atomic<int> Alarm = -1;

static void catchSignal(int Signal) {
  CaughtSignal = Signal;
  eventfd_write(Alarm, 1);
}

Interruption::Interruption(bool LeaveCtrlC) {
  Alarm = eventfd(0, EFD_CLOEXEC);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction Old = {}, New = {};
    sigaction(Signal, nullptr, &Old);
    if (Old.sa_handler == SIG_IGN)
      continue;
    New.sa_handler = LeaveCtrlC && Signal == SIGINT ? SIG_IGN : catchSignal;
    New.sa_flags = SA_RESTART;
    sigaction(Signal, &New, nullptr);
    Replaced.emplace_back(Signal, Old);
  }
}

Interruption::~Interruption() {
  for (const auto &[Signal, Old] : Replaced)
    sigaction(Signal, &Old, nullptr);
  close(Alarm.exchange(-1));
  if (int Signal = CaughtSignal.exchange(0))
    raise(Signal);
}

bool Interruption::happened() { return CaughtSignal != 0; }

/// Starts the supervisor, and returns 0 or an error number. \p Output is -1 to
/// leave our streams to it.
static int spawnSupervisor(pid_t &Supervisor, std::string Path, int Control,
                           int Output, int Log) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  if (Output >= 0) {
    posix_spawn_file_actions_adddup2(&Actions, Output, 1);
    posix_spawn_file_actions_adddup2(&Actions, Output, 2);
    posix_spawn_file_actions_addopen(&Actions, 0, "/dev/null", O_RDONLY, 0);
  }
  // Each of Control and Log may now have the number that the other is to get.
  int Spare = std::max({Control, Log, int(LogDescriptor)}) + 1;
  if (Log >= 0)
    posix_spawn_file_actions_adddup2(&Actions, Log, Spare);
  posix_spawn_file_actions_adddup2(&Actions, Control, ControlDescriptor);
  if (Log >= 0)
    posix_spawn_file_actions_adddup2(&Actions, Spare, LogDescriptor);
  else
    posix_spawn_file_actions_addopen(&Actions, LogDescriptor, "/dev/null",
                                     O_RDONLY, 0);

  // In a group of its own, the supervisor outlives a signal to ours and can
  // clean up.
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  sigset_t Signals;
  sigemptyset(&Signals);
  posix_spawnattr_setsigmask(&Attributes, &Signals);
  sigfillset(&Signals);
  posix_spawnattr_setsigdefault(&Attributes, &Signals);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP |
                                            POSIX_SPAWN_SETSIGMASK |
                                            POSIX_SPAWN_SETSIGDEF);
  char *Command[] = {Path.data(), nullptr};
  int Code = posix_spawn(&Supervisor, Path.c_str(), &Actions, &Attributes,
                         Command, Command + 1);
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Actions);
  return Code;
}

Expected<std::unique_ptr<Process>> Process::start(StringRef ResourceFolder,
                                                  Launch What) {
  std::unique_ptr<Process> Started(new Process);
  std::string Path = joinPath(ResourceFolder, "clang-impact-supervisor");
  int Sockets[] = {-1, -1}, Pipe[] = {-1, -1};
  int Code = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Sockets) != 0 ||
                     (!What.Interactive && pipe2(Pipe, O_CLOEXEC) != 0)
                 ? errno
                 : spawnSupervisor(Started->Supervisor, Path, Sockets[1],
                                   Pipe[1], What.Log);
  Started->KeepsAllOutput = What.KeepsAllOutput;
  Started->Control = Sockets[0];
  Started->Output = Pipe[0];
  close(Sockets[1]);
  close(Pipe[1]);
  if (Code != 0)
    return makeError("cannot run " + Path + ": " + llvm::sys::StrError(Code) +
                     "; check the installation of clang-impact");
  fcntl(Started->Output, F_SETFL, O_NONBLOCK);

  if (What.Serve)
    What.Variables[IMPACT_SERVE_VARIABLE] =
        llvm::itostr(Started->Supervisor) +
        (What.ServeLate ? IMPACT_SERVE_LATE : "");
  Words Request = {
      What.Folder,
      llvm::itostr(What.Interactive || What.Foreground ? getpgrp() : 0),
      llvm::utostr(What.Command.size())};
  llvm::append_range(Request, What.Command);
  for (const auto &[Name, Value] : What.Variables)
    Request.push_back(Name + "=" + Value);
  Started->request(Request);
  Started->sendSized(What.Hear ? tracingFilter(What.HearsLinks) : "");
  if (What.Hear)
    Started->startTracer(std::move(What.Hear));
  return Started;
}

void Process::startTracer(AccessListener Hear) {
  Reply Got = {.Status = EPIPE};
  int Listener = -1;
  alignas(cmsghdr) char Room[CMSG_SPACE(sizeof Listener)] = {};
  iovec Part = {&Got, sizeof Got};
  msghdr Message = {.msg_iov = &Part,
                    .msg_iovlen = 1,
                    .msg_control = Room,
                    .msg_controllen = sizeof Room};
  if (RetryAfterSignal(-1, recvmsg, Control, &Message, MSG_CMSG_CLOEXEC) > 0 &&
      Message.msg_controllen != 0) {
    memcpy(&Listener, CMSG_DATA(CMSG_FIRSTHDR(&Message)), sizeof Listener);
    Calls = std::make_unique<Tracer>(Listener, std::move(Hear));
  } else {
    Refusal = Got.Status ? Got.Status : EMFILE;
  }
}

Process::~Process() {
  shutdown(Control, SHUT_RDWR);
  if (Discarder.joinable())
    Discarder.join();
  if (Supervisor > 0)
    RetryAfterSignal(-1, waitpid, Supervisor, nullptr, 0);
  close(Control);
  close(Output);
}

void Process::request(const Words &Command) {
  std::string Bytes;
  for (const std::string &Word : Command)
    Bytes.append(Word.c_str()).push_back('\0');
  sendSized(Bytes);
}

void Process::sendSized(StringRef Content) {
  uint32_t Size = Content.size();
  std::string Bytes(reinterpret_cast<const char *>(&Size), sizeof Size);
  Bytes += Content;
  // If the other end is gone, await() finds out.
  for (StringRef Rest = Bytes; !Rest.empty();) {
    ssize_t Sent = RetryAfterSignal(-1, send, Control, Rest.data(), Rest.size(),
                                    MSG_NOSIGNAL);
    Rest = Sent < 0 ? "" : Rest.drop_front(Sent);
  }
}

namespace {

/// Gathers what comes through a pipe, and hands it on by lines.
class OutputReader {
public:
  OutputReader(int Pipe, std::string &Text, LineHandler OnLine, bool KeepsAll)
      : Pipe(Pipe), Text(Text), OnLine(OnLine), KeepsAll(KeepsAll) {}

  /// Reads what is there, though not for ever if the test prints for ever.
  LineEffect read() {
    LineEffect Effect = LineEffect::None;
    char Buffer[1 << 16];
    for (int Round = 0; Round != 16; ++Round) {
      ssize_t Size = ::read(Pipe, Buffer, sizeof Buffer);
      if (Size <= 0)
        break;
      size_t End = Text.size();
      Text.append(Buffer, Size);
      while (OnLine && Effect != LineEffect::Stop &&
             (End = Text.find('\n', End)) != std::string::npos) {
        Effect = std::max(Effect, OnLine(StringRef(Text).slice(Line, End)));
        Line = ++End;
      }
      if (!KeepsAll && Text.size() > 4 * Quarter) {
        Text.erase(Quarter, 2 * Quarter);
        Line = Line < 3 * Quarter ? Quarter : Line - 2 * Quarter;
      }
      if (size_t(Size) < sizeof Buffer)
        break;
    }
    return Effect;
  }

private:
  static constexpr size_t Quarter = 16 << 20;
  int Pipe;
  std::string &Text;
  LineHandler OnLine;
  bool KeepsAll;
  /// Where the line starts that has not been handed on.
  size_t Line = 0;
};

} // namespace

Ending Process::await(double Limit, LineHandler OnLine,
                      function_ref<void()> Meanwhile) {
  using Clock = std::chrono::steady_clock;
  Ending Ended;
  OutputReader Reader(Output, Ended.Output, OnLine, KeepsAllOutput);
  size_t Before = 0;
  pollfd Sources[] = {
      {Output, POLLIN, 0}, {Control, POLLIN, 0}, {Alarm, POLLIN, 0}};
  for (Clock::time_point Began = Clock::now(); !Sources[1].revents;) {
    Ended.Seconds = std::chrono::duration<double>(Clock::now() - Began).count();
    if (Limit > 0 && Ended.Seconds >= Limit) {
      Ended.How = Ending::TimedOut;
      return Ended;
    }
    int Wait = Limit > 0 ? std::min(Limit - Ended.Seconds, 1e6) * 1000 + 1 : -1;
    if (Meanwhile) {
      constexpr int MostMilliseconds = 20;
      Wait = Wait < 0 ? MostMilliseconds : std::min(Wait, MostMilliseconds);
      Meanwhile();
    }
    // Waking for each line that is flushed would slow down the quickest tests.
    if (Ended.Output.size() < Before + (8 << 10))
      poll(Sources + 1, 2, 5);
    if (poll(Sources, std::size(Sources), Wait) <= 0)
      continue;
    Before = Ended.Output.size();
    // All that a test has printed is in the pipe before the reply is sent.
    LineEffect Effect = Reader.read();
    if (Sources[2].revents || Effect == LineEffect::Stop)
      return Ended;
    if (Effect == LineEffect::RestartClock)
      Began = Clock::now();
    if (Sources[0].revents == POLLHUP)
      Sources[0].fd = -1;
  }

  Reply Got = {};
  if (RetryAfterSignal(-1, recv, Control, &Got, sizeof Got, MSG_WAITALL) !=
      sizeof Got)
    return Ended;
  Ended.How = Got.Kind == ReplyEnded         ? Ending::Finished
              : Got.Kind == ReplyServing     ? Ending::Serving
              : Got.Kind == ReplyServingLate ? Ending::ServingLate
                                             : Ending::CannotStart;
  Ended.Status = Got.Status;
  Ended.Seconds = Got.Nanoseconds / 1e9;
  Ended.Leftovers = Got.Leftovers;
  return Ended;
}

void Process::discardOutput() {
  Discarder = std::thread([this] {
    KeepsAllOutput = false;
    await(0);
  });
}

} // namespace impact
