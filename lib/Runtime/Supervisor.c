// The parent of a test. It stays until Runner hangs up or dies, and then kills
// every process that is left, even one that has made itself a daemon.

#include "Control.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t parentOf(pid_t Process) {
  char Text[256];
  snprintf(Text, sizeof Text, "/proc/%d/stat", Process);
  FILE *File = fopen(Text, "r");
  if (!File)
    return 0;
  Text[fread(Text, 1, sizeof Text - 1, File)] = '\0';
  fclose(File);
  // "ID (NAME) STATE PARENT ...", where NAME may hold anything.
  const char *NameEnd = strrchr(Text, ')');
  return NameEnd ? atoi(NameEnd + strlen(") S ")) : 0;
}

/// False if there was none that could be killed.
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

/// The children of each process that dies become ours.
static void killDescendants(void) {
  for (pid_t Child; (Child = waitpid(-1, NULL, WNOHANG | __WALL)) >= 0;)
    if (Child == 0 && (!killChildren() || waitpid(-1, NULL, __WALL) < 0))
      return;
}

static void cannotStart(void) {
  sendReply((struct Reply){.Kind = ReplyCannotStart, .Status = errno});
  _exit(127);
}

static void becomeTest(char **Request, const sigset_t *Mask) {
  int Count = atoi(Request[2]);
  char **Command = calloc(Count + 1, sizeof(char *));
  if (!Command)
    cannotStart();
  memcpy(Command, Request + 3, Count * sizeof(char *));
  environ = Request + 3 + Count;

  sigprocmask(SIG_SETMASK, Mask, NULL);
  setpgid(0, atoi(Request[1]));
  if (!getenv(IMPACT_SERVE_VARIABLE))
    fcntl(ControlDescriptor, F_SETFD, FD_CLOEXEC);
  if (chdir(Request[0]) == 0)
    execvp(Command[0], Command);
  cannotStart();
}

int main(void) {
  closefrom(ControlDescriptor + 1);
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
