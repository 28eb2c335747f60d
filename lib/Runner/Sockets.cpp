#include "Sockets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include <arpa/inet.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

namespace impact {
namespace {

using Kind = Access::Kind;

union Address {
  sockaddr Any;
  sockaddr_un Local;
  sockaddr_in Old;
  sockaddr_in6 New;
  /// Leaves a null character after the longest path.
  char Room[sizeof(sockaddr_un) + 1];
};

Address addressAt(const Caller &By, uint64_t From, uint64_t Size) {
  Address Found = {.Room = {}};
  By.read(From, &Found, std::min<socklen_t>(Size, sizeof(sockaddr_un)));
  return Found;
}

/// Returns the name of the port of \p Peer, or "" if it has none. A port of
/// this machine has one name, whichever address it is reached by.
std::string nameOfPort(const Address &Peer, bool IsOwn) {
  int Family = Peer.Any.sa_family;
  bool IsOld = Family == AF_INET;
  uint16_t Port = ntohs(IsOld ? Peer.Old.sin_port : Peer.New.sin6_port);
  char Text[INET6_ADDRSTRLEN];
  if (!Port || (!IsOld && Family != AF_INET6) ||
      !inet_ntop(Family,
                 IsOld ? static_cast<const void *>(&Peer.Old.sin_addr)
                       : &Peer.New.sin6_addr,
                 Text, sizeof Text))
    return "";
  StringRef Host = Text;
  bool Here = IsOwn || Host.starts_with("127.") ||
              Host.starts_with("::ffff:127.") ||
              llvm::is_contained({"::1", "::", "0.0.0.0"}, Host);
  return ((Here ? "" : Host + " ") + "port " + Twine(Port)).str();
}

std::string nameOfLocal(const FileCall &Call, const Address &Peer) {
  const char *Path = Peer.Local.sun_path;
  return *Path ? Call.resolve(FileCall::WorkingFolder, Path)
               : "@" + std::string(Path + 1);
}

/// Whether \p Path is a socket that libc asks about users and hosts, or sends
/// its log to.
bool isMachineService(StringRef Path) {
  return Path == "/dev/log" || Path.contains("/run/nscd/") ||
         Path.contains("/run/systemd/") || Path.contains("/sss/pipes/");
}

} // namespace

void Sockets::findPorts(const FileCall &Call) {
  for (auto [Process, Number] : std::exchange(Unnumbered, {})) {
    auto Handle = static_cast<int>(syscall(SYS_pidfd_open, Process, 0));
    auto Copy = static_cast<int>(syscall(SYS_pidfd_getfd, Handle, Number, 0));
    Address Own = {.Room = {}};
    if (socklen_t Size = sizeof Own; getsockname(Copy, &Own.Any, &Size) == 0)
      Call.tell(Kind::Serve, nameOfPort(Own, /*IsOwn=*/true));
    close(Copy);
    close(Handle);
  }
}

void Sockets::bind(const FileCall &Call) {
  Address Own = addressAt(Call.By, Call.Arguments[1], Call.Arguments[2]);
  if (Own.Any.sa_family == AF_UNIX)
    Call.tell(Kind::Serve, nameOfLocal(Call, Own));
  else if (std::string Port = nameOfPort(Own, /*IsOwn=*/true); !Port.empty())
    Call.tell(Kind::Serve, Port);
  else
    Unnumbered.emplace_back(lineageOf(Call.By.Thread).Process,
                            Call.Arguments[0]);
}

void Sockets::listen(const FileCall &Call) {
  findPorts(Call);
  Unnumbered.emplace_back(lineageOf(Call.By.Thread).Process, Call.Arguments[0]);
}

void Sockets::reach(const FileCall &Call, uint64_t From, uint64_t Size) {
  Address Peer = addressAt(Call.By, From, Size);
  if (Peer.Any.sa_family == AF_UNIX) {
    std::string Name = nameOfLocal(Call, Peer);
    if (!isMachineService(Name))
      Call.tell(Name.starts_with('@') || llvm::sys::fs::exists(Name)
                    ? Kind::Connect
                    : Kind::Probe,
                Name);
  } else if (std::string Port = nameOfPort(Peer, /*IsOwn=*/false);
             !Port.empty()) {
    // The call also gives its socket a port, to which the answer goes.
    listen(Call);
    Call.tell(Kind::Connect, Port);
  }
}

void Sockets::send(const FileCall &Call) {
  if (msghdr Sent = {};
      Call.By.read(Call.Arguments[1], &Sent, sizeof Sent) && Sent.msg_name)
    reach(Call, reinterpret_cast<uintptr_t>(Sent.msg_name), Sent.msg_namelen);
}

} // namespace impact
