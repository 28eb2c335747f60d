#include "SystemCalls.h"
#include "FileCalls.h"
#include "Protocol.h"
#include "Sockets.h"
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/syscall.h>

namespace impact {
namespace {

#if defined(__x86_64__)
constexpr uint32_t Architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr uint32_t Architecture = AUDIT_ARCH_AARCH64;
#else
#error "clang-impact traces on x86-64 and AArch64"
#endif

/// The number of mseal(). Any later call may name a file.
constexpr uint32_t LastKnownCall = 462;
constexpr int FchmodAt2 = 452;

using Kind = Access::Kind;

struct Call : FileCall {
  void unseen(StringRef Why) const { tell(Kind::Unseen, Why); }

  /// The first word of the structure that an argument points to.
  uint64_t flagsAt(int Argument) const {
    uint64_t Flags = 0;
    By.read(Arguments[Argument], &Flags, sizeof Flags);
    return Flags;
  }

  void clone(uint64_t Flags) const {
    if (!(Flags & CLONE_VFORK))
      tell(Kind::Thread, "");
  }

  Sockets &Opened;
};

struct Traced {
  long Number;
  void (*Decode)(const Call &);
  /// With a Mask, the call is traced only if that Argument has some of those
  /// bits, or if it has none, as IfSome says.
  int Argument = 0;
  uint32_t Mask = 0;
  bool IfSome = false;
};

// The decoders of calls follow. Each path is given by the number of its
// argument, after that of its folder's argument.
template <int Folder, int Path> void probe(const Call &C) {
  C.probe(C.path(Folder, Path));
}
template <Kind What, int Folder, int Path> void alter(const Call &C) {
  C.alter(What, C.path(Folder, Path));
}
template <int Folder, int Path> void make(const Call &C) {
  C.make(Kind::Make, C.path(Folder, Path));
}
template <int Folder, int Path> void makeNode(const Call &C) {
  C.make(S_ISFIFO(C.Arguments[Path + 1]) ? Kind::Serve : Kind::Replace,
         C.path(Folder, Path));
}
template <int Folder, int Path> void open(const Call &C) {
  C.open(C.path(Folder, Path), C.Arguments[Path + 1]);
}
template <bool Moves, int FromFolder, int From, int ToFolder, int To>
void link(const Call &C) {
  C.link(C.path(FromFolder, From), C.path(ToFolder, To), Moves);
}
template <int Folder, int Path> void start(const Call &C) {
  Caller By = C.By;
  By.Command = C.Arguments[Path + 1];
  std::string Program = C.path(Folder, Path);
  FileCall{By, C.Arguments, C.Hear}.start(
      Program.empty() && Folder >= 0 ? C.descriptor(Folder) : Program);
}
void list(const Call &C) { C.tell(Kind::List, C.descriptor(0)); }
void setUpRing(const Call &C) {
  // CMake and CTest get a ring from libuv, and only wait for their children
  // through it.
  std::string Program = C.By.link("exe");
  if (!Program.ends_with("/cmake") && !Program.ends_with("/ctest"))
    C.unseen("it used io_uring, which can open files");
}
void changeView(const Call &C) {
  C.unseen("it changed its view of the file system");
}

constexpr int Here = FileCall::WorkingFolder;

const Traced Calls[] = {
#ifdef SYS_open
    {SYS_open, open<Here, 0>},
    {SYS_creat,
     [](const Call &C) {
       C.open(C.path(Here, 0), O_WRONLY | O_CREAT | O_TRUNC);
     }},
    {SYS_stat, probe<Here, 0>},
    {SYS_lstat, probe<Here, 0>},
    {SYS_access, probe<Here, 0>},
    {SYS_readlink, probe<Here, 0>},
    {SYS_getdents, list},
    {SYS_mkdir, make<Here, 0>},
    {SYS_mknod, makeNode<Here, 0>},
    {SYS_symlink, make<Here, 1>},
    {SYS_link, link<false, Here, 0, Here, 1>},
    {SYS_rename, link<true, Here, 0, Here, 1>},
    {SYS_unlink, alter<Kind::Replace, Here, 0>},
    {SYS_rmdir, alter<Kind::Replace, Here, 0>},
    {SYS_chmod, alter<Kind::Change, Here, 0>},
    {SYS_utime, alter<Kind::Change, Here, 0>},
    {SYS_utimes, alter<Kind::Change, Here, 0>},
#endif
    {SYS_renameat, link<true, 0, 1, 2, 3>},
    {SYS_openat, open<0, 1>},
    {SYS_openat2, [](const Call &C) { C.open(C.path(0, 1), C.flagsAt(2)); }},
    // With AT_EMPTY_PATH this call is fstat(), which is not traced.
    {SYS_newfstatat, probe<0, 1>, 3, AT_EMPTY_PATH},
    {SYS_statx, probe<0, 1>},
    {SYS_faccessat, probe<0, 1>},
    {SYS_faccessat2, probe<0, 1>},
    {SYS_readlinkat, probe<0, 1>},
    {SYS_chdir, probe<Here, 0>},
    {SYS_statfs, probe<Here, 0>},
    {SYS_getxattr, probe<Here, 0>},
    {SYS_lgetxattr, probe<Here, 0>},
    {SYS_inotify_add_watch, probe<Here, 1>},
    {SYS_getdents64, list},
    {SYS_mkdirat, make<0, 1>},
    {SYS_mknodat, makeNode<0, 1>},
    {SYS_symlinkat, make<1, 2>},
    {SYS_linkat, link<false, 0, 1, 2, 3>},
    {SYS_renameat2, link<true, 0, 1, 2, 3>},
    {SYS_unlinkat, alter<Kind::Replace, 0, 1>},
    {SYS_truncate, alter<Kind::Change, Here, 0>},
    {SYS_fchmodat, alter<Kind::Change, 0, 1>},
    {FchmodAt2, alter<Kind::Change, 0, 1>},
    {SYS_utimensat, alter<Kind::Change, 0, 1>},
    {SYS_execve, start<Here, 0>},
    {SYS_execveat, start<0, 1>},

    // A signal could make a traced fork() fail, so forks are let through.
    {SYS_clone, [](const Call &C) { C.clone(C.Arguments[0]); }, 0,
     CLONE_CHILD_SETTID | CLONE_VFORK},
    {SYS_clone3, [](const Call &C) { C.clone(C.flagsAt(0)); }},

    {SYS_bind, [](const Call &C) { C.Opened.bind(C); }},
    {SYS_listen, [](const Call &C) { C.Opened.listen(C); }},
    {SYS_connect,
     [](const Call &C) { C.Opened.reach(C, C.Arguments[1], C.Arguments[2]); }},
    {SYS_sendto,
     [](const Call &C) { C.Opened.reach(C, C.Arguments[4], C.Arguments[5]); },
     5, ~0U, true},
    {SYS_sendmsg, [](const Call &C) { C.Opened.send(C); }, 2,
     IMPACT_UNTRACED_MESSAGE},
    {SYS_sendmmsg, [](const Call &C) { C.Opened.send(C); }},

    {SYS_io_uring_setup, setUpRing},
    {SYS_open_by_handle_at,
     [](const Call &C) { C.unseen("it opened a file by a handle"); }},
    {SYS_chroot, changeView},
    {SYS_pivot_root, changeView},
    {SYS_mount, changeView},
    {SYS_move_mount, changeView},
    {SYS_setns, changeView},
};

bool readsLink(long Number) {
#ifdef SYS_readlink
  if (Number == SYS_readlink)
    return true;
#endif
  return Number == SYS_readlinkat;
}

std::vector<sock_filter> compileFilter(bool WithLinks) {
  auto Load = [](size_t Offset) -> sock_filter {
    return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, uint32_t(Offset));
  };
  auto Test = [](uint16_t How, uint32_t Value, uint8_t SkipIf,
                 uint8_t SkipUnless) -> sock_filter {
    return BPF_JUMP(BPF_JMP | BPF_K | How, Value, SkipIf, SkipUnless);
  };
  const sock_filter Wait = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
                    Pass = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  std::vector<sock_filter> Code = {Load(offsetof(seccomp_data, arch)),
                                   Test(BPF_JEQ, Architecture, 1, 0),
                                   Wait,
                                   Load(offsetof(seccomp_data, nr)),
                                   Test(BPF_JGT, LastKnownCall, 0, 1),
                                   Wait};
  for (const Traced &Each : Calls)
    if (!WithLinks && readsLink(Each.Number))
      Code.insert(Code.end(), {Test(BPF_JEQ, Each.Number, 0, 1), Pass});
    else if (!Each.Mask)
      Code.insert(Code.end(), {Test(BPF_JEQ, Each.Number, 0, 1), Wait});
    else
      Code.insert(Code.end(),
                  {Test(BPF_JEQ, Each.Number, 0, 4),
                   Load(offsetof(seccomp_data, args) +
                        sizeof(uint64_t) * Each.Argument),
                   Test(BPF_JSET, Each.Mask, !Each.IfSome, Each.IfSome), Wait,
                   Pass});
  Code.push_back(Pass);
  return Code;
}

} // namespace

StringRef tracingFilter(bool WithLinks) {
  static const std::vector<sock_filter> Whole = compileFilter(true),
                                        Quick = compileFilter(false);
  const std::vector<sock_filter> &Code = WithLinks ? Whole : Quick;
  return {reinterpret_cast<const char *>(Code.data()),
          Code.size() * sizeof(sock_filter)};
}

void decodeCall(const seccomp_notif &Made, Sockets &Opened,
                const AccessListener &Hear) {
  Caller By{pid_t(Made.pid), Made.data.instruction_pointer};
  Call C{{By, Made.data.args, Hear}, Opened};
  const Traced *Known = std::ranges::find(Calls, Made.data.nr, &Traced::Number);
  if (Made.data.arch != Architecture)
    C.unseen("it ran a program for another architecture");
  else if (Known == std::end(Calls))
    C.unseen("it made a system call that is not known");
  else
    Known->Decode(C);
}

} // namespace impact
