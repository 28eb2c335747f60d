// The parent of a test. It stays until Runner hangs up or dies, and then kills
// every process that is left, even one that has made itself a daemon.

#include "Control.h"
#include "Log.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// Kills the children of this process. Returns false if there was none that
/// could be killed.
static bool killChildren(void) {
  bool Killed = false;
  DIR *Processes = opendir("/proc");
  if (!Processes)
    return false;
  for (struct dirent *Found; (Found = readdir(Processes));) {
    pid_t Process = atoi(Found->d_name);
    if (Process > 0 && parentOf(Process) == getpid())
      Killed |= kill(Process, SIGKILL) == 0;
  }
  closedir(Processes);
  return Killed;
}

/// Kills all descendants of this process. The children of each process that
/// dies become ours.
static void killDescendants(void) {
  for (pid_t Child; (Child = waitpid(-1, NULL, WNOHANG | __WALL)) >= 0;)
    if (Child == 0 && (!killChildren() || waitpid(-1, NULL, __WALL) < 0))
      return;
}

static void cannotStart(void) {
  sendReply((struct Reply){.Kind = ReplyCannotStart, .Status = errno});
  _exit(127);
}

/// Installs the seccomp \p Filter. Returns its listener, or -1.
static int installFilter(const struct sock_fprog *Filter) {
  // Since Linux 5.19: a signal does not interrupt a call that is being
  // answered.
  const long WaitKillably = 1 << 5;
  long Flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | WaitKillably;
  for (;;) {
    long Listener =
        syscall(SYS_seccomp, (long)SECCOMP_SET_MODE_FILTER, Flags, Filter);
    if (Listener < 0 && errno == EINVAL && Flags & WaitKillably)
      Flags &= ~WaitKillably;
    else if (Listener >= 0 || errno != EACCES ||
             prctl(PR_GET_NO_NEW_PRIVS, 0L, 0L, 0L, 0L) != 0 ||
             prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0)
      return Listener;
  }
}

/// Has Runner hear of the calls of this process and all that it starts.
static void submitToTracing(void) {
  static struct sock_filter Code[BPF_MAXINSNS];
  uint32_t Size = 0;
  if (!receive(&Size, sizeof Size) || Size > sizeof Code ||
      !receive(Code, Size))
    cannotStart();
  if (Size == 0)
    return;
  int Listener = installFilter(&(struct sock_fprog){Size / sizeof *Code, Code});
  struct Reply Sent = {ReplyTracing, Listener < 0 ? errno : 0};
  union {
    struct cmsghdr Header;
    char Room[CMSG_SPACE(sizeof Listener)];
  } Rights = {{CMSG_LEN(sizeof Listener), SOL_SOCKET, SCM_RIGHTS}};
  memcpy(CMSG_DATA(&Rights.Header), &Listener, sizeof Listener);
  struct msghdr Message = {.msg_iov = &(struct iovec){&Sent, sizeof Sent},
                           .msg_iovlen = 1,
                           .msg_control = Listener < 0 ? NULL : &Rights,
                           .msg_controllen = Listener < 0 ? 0 : sizeof Rights};
  sendmsg(ControlDescriptor, &Message, MSG_NOSIGNAL | IMPACT_UNTRACED_MESSAGE);
  close(Listener);
}

static void becomeTest(char **Request, const sigset_t *Mask) {
  int Count = atoi(Request[2]);
  char **Command = calloc(Count + 1, sizeof(char *));
  if (!Command)
    cannotStart();
  memcpy(Command, Request + 3, Count * sizeof(char *));
  environ = Request + 3 + Count;

  submitToTracing();
  close(LogDescriptor);
  sigprocmask(SIG_SETMASK, Mask, NULL);
  setpgid(0, atoi(Request[1]));
  if (!getenv(IMPACT_SERVE_VARIABLE))
    fcntl(ControlDescriptor, F_SETFD, FD_CLOEXEC);
  if (chdir(Request[0]) == 0)
    execvp(Command[0], Command);
  cannotStart();
}

int main(void) {
  closefrom(LogDescriptor + 1);
  int Count = 0;
  char **Request = readRequest(&Count);
  if (!Request || Count < 4) {
    fputs("This program is for clang-impact to start.\n", stderr);
    return 2;
  }

  sigset_t Mask;
  int Watch = watchChildren(&Mask);
  uint64_t Began = nanoseconds();
  pid_t Test = Watch < 0 ? -1 : fork();
  if (Test < 0)
    cannotStart();
  if (Test == 0)
    becomeTest(Request, &Mask);

  // Whoever ends Runner with one of these may send it to us as well.
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  if (awaitTest(Watch, Test, Began)) {
    // A daemon that a fixture started must be seen to end when it is told to.
    signal(SIGCHLD, SIG_IGN);
    struct pollfd HangUp = {ControlDescriptor, POLLRDHUP, 0};
    TEMP_FAILURE_RETRY(poll(&HangUp, 1, -1));
    signal(SIGCHLD, SIG_DFL);
  }
  killDescendants();
  free(Request);
  return 0;
}
