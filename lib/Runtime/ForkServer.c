// Runs a program's start-up once, and main() in a new child for each test.
//
// This is as late as a fork can be. A framework reads its filter in main(), and
// what a user's own main() sets up, it tears down after one run.

#include "Control.h"
#include "Tracer.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <sys/time.h>
#include <unistd.h>

typedef int MainFunction(int, char **, char **);
static MainFunction *UsersMain;

/// Children would share the position in an open file.
static bool hasOpenFiles(void) {
  DIR *Files = opendir("/proc/self/fd");
  if (!Files)
    return true;
  bool Found = false;
  for (struct dirent *File; (File = readdir(Files));) {
    int Number = atoi(File->d_name);
    Found |= Number > ControlDescriptor && Number != dirfd(Files);
  }
  closedir(Files);
  return Found;
}

static bool hasSharedMemory(void) {
  FILE *Maps = fopen("/proc/self/maps", "r");
  if (!Maps)
    return true;
  bool Found = false;
  for (char Line[512]; fgets(Line, sizeof Line, Maps);)
    Found |= strstr(Line, " rw-s ") && !strstr(Line, "/memfd:clang-impact");
  fclose(Maps);
  return Found;
}

/// Whether each child would be like a process of its own. Threads and timers do
/// not survive a fork, and a file that start-up has made is removed at the
/// first child's exit.
static bool canFork(void) {
  struct itimerval Timer;
  struct sigaction OnChild;
  return __libc_single_threaded && !hadSideEffects() &&
         getitimer(ITIMER_REAL, &Timer) == 0 && !timerisset(&Timer.it_value) &&
         sigaction(SIGCHLD, NULL, &OnChild) == 0 &&
         OnChild.sa_handler == SIG_DFL && !hasOpenFiles() && !hasSharedMemory();
}

/// Returns only in a child, with its command.
static char **serve(int *Count) {
  // Kept where a leak checker sees it.
  static char **volatile Command;
  sigset_t Mask;
  int Watch = watchChildren(&Mask);
  sendReply((struct Reply){.Kind = ReplyServing});
  while ((Command = readRequest(Count))) {
    uint64_t Began = nanoseconds();
    pid_t Test = fork();
    if (Test == 0) {
      close(Watch);
      setpgid(0, 0);
      sigprocmask(SIG_SETMASK, &Mask, NULL);
      return Command;
    }
    free(Command);
    if (Test < 0 || !awaitTest(Watch, Test, Began))
      break;
  }
  _exit(1);
}

static int serveOrRun(int Count, char **Command, char **Environment) {
  if (canFork())
    Command = serve(&Count);
  close(ControlDescriptor);
  return UsersMain(Count, Command, environ);
}

HOOK(int, __libc_start_main, MainFunction *Main, int Count, char **Command,
     void *A, void *B, void *C, void *D) {
  const char *Supervisor = getenv(IMPACT_SERVE_VARIABLE);
  if (Supervisor && atoi(Supervisor) == getppid()) {
    unsetenv(IMPACT_SERVE_VARIABLE);
    fcntl(ControlDescriptor, F_SETFD, FD_CLOEXEC);
    UsersMain = Main;
    Main = serveOrRun;
  }
  return NEXT(__libc_start_main)(Main, Count, Command, A, B, C, D);
}
