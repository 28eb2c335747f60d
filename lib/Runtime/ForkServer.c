// Runs a program's start-up once, and main() in a new child for each test.
//
// This is as late as a fork can be. A framework reads its filter in main(), and
// what a user's own main() sets up, it tears down after one run. The linker
// puts this in the place of the call that starts main().

#include "Control.h"
#include "Log.h"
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
    Found |= strstr(Line, " rw-s ") && !strstr(Line, "/memfd:" IMPACT_LOG_NAME);
  fclose(Maps);
  return Found;
}

/// Whether each child would be like a process of its own. Threads and timers do
/// not survive a fork. Runner knows whether start-up has written a file.
static bool canFork(void) {
  struct itimerval Timer;
  struct sigaction OnChild;
  siginfo_t Child;
  return __libc_single_threaded &&
         waitid(P_ALL, 0, &Child, WEXITED | WNOHANG | WNOWAIT) != 0 &&
         getitimer(ITIMER_REAL, &Timer) == 0 && !timerisset(&Timer.it_value) &&
         sigaction(SIGCHLD, NULL, &OnChild) == 0 &&
         OnChild.sa_handler == SIG_DFL && !hasOpenFiles() && !hasSharedMemory();
}

/// Returns in each child with its command, or else null if Runner declines.
static char **serve(int *Count) {
  // Kept where a leak checker sees it.
  static char **volatile Command;
  sigset_t Mask;
  int Watch = watchChildren(&Mask), Words = 0;
  sendReply((struct Reply){.Kind = ReplyServing});
  while ((Command = readRequest(&Words))) {
    uint64_t Began = nanoseconds();
    pid_t Test = Words ? fork() : 0;
    if (Test == 0) {
      close(Watch);
      prctl(PR_SET_CHILD_SUBREAPER, 0L);
      setpgid(0, 0);
      sigprocmask(SIG_SETMASK, &Mask, NULL);
      *Count = Words ? Words : *Count;
      return Words ? Command : NULL;
    }
    free(Command);
    if (Test < 0 || !awaitTest(Watch, Test, Began))
      break;
  }
  _exit(1);
}

static int serveOrRun(int Count, char **Command, char **Environment) {
  int Saved = errno;
  const char *Supervisor = getenv(IMPACT_SERVE_VARIABLE);
  if (Supervisor && atoi(Supervisor) == getppid()) {
    unsetenv(IMPACT_SERVE_VARIABLE);
    char **Requested = canFork() ? serve(&Count) : NULL;
    close(ControlDescriptor);
    Command = Requested ? Requested : Command;
    Environment = environ;
  }
  errno = Saved;
  return UsersMain(Count, Command, Environment);
}

typedef int StartFunction(MainFunction *Main, int Count, char **Command,
                          void *A, void *B, void *C, void *D);
StartFunction realStart __asm__("__real___libc_start_main");
StartFunction start OF_MODULE("__wrap___libc_start_main");

// In a static program, nothing of libc works yet.
__attribute__((no_stack_protector)) int start(MainFunction *Main, int Count,
                                              char **Command, void *A, void *B,
                                              void *C, void *D) {
  UsersMain = Main;
  return realStart(serveOrRun, Count, Command, A, B, C, D);
}
