// Runs a program's start-up once, and the rest in a new child for each test.
//
// In general the fork comes just before main(). A framework reads its filter in
// main(), and what a user's own main() sets up, it tears down after one run.
// The linker puts this in the place of the call that starts main().
//
// If Runner knows that only GoogleTest looks at the command, the fork waits
// until that has made its parameterised cases. Its classes differ between
// releases, so nothing here touches them: a call of getenv() marks the place,
// and its own parser sets the filter.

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
static bool AwaitsGoogleTest;

#define OF_GOOGLETEST(Name)                                                    \
  __asm__(Name) __attribute__((weak, visibility("default")))
void parseFlags(int *Count, char **Command)
    OF_GOOGLETEST("_ZN7testing8internal24ParseGoogleTestFlagsOnlyEPiPPc");
/// GoogleTest's filter flag, as it is named with libstdc++'s strings and with
/// others. Neither is there if GoogleTest leaves its flags to Abseil, whose
/// parser is not meant to run twice.
extern char GnuFilter OF_GOOGLETEST("_ZN7testing18FLAGS_gtest_filterB5cxx11E");
extern char OtherFilter OF_GOOGLETEST("_ZN7testing18FLAGS_gtest_filterE");
extern char ModuleBegin[] OF_MODULE("__ehdr_start");
extern char CodeEnd[] OF_MODULE("_etext");

/// Whether GoogleTest is linked into this module itself. A shared library's
/// calls of getenv() do not come to this module.
static bool hasGoogleTest(void) {
  uintptr_t Parser = (uintptr_t)parseFlags;
  return (&GnuFilter || &OtherFilter) && Parser > (uintptr_t)ModuleBegin &&
         Parser < (uintptr_t)CodeEnd;
}

/// Whether the process may have opened a file. Children would share the
/// position in an open file.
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

/// Forks a child for each request. Returns in each child with its command, or
/// else null if Runner declines.
static char **serve(enum ReplyKind Greeting, int *Count) {
  // Kept where a leak checker sees it.
  static char **volatile Command;
  sigset_t Mask;
  int Watch = watchChildren(&Mask), Words = 0;
  sendReply((struct Reply){.Kind = Greeting});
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
    AwaitsGoogleTest = strstr(Supervisor, IMPACT_SERVE_LATE) && hasGoogleTest();
    unsetenv(IMPACT_SERVE_VARIABLE);
    if (AwaitsGoogleTest) {
      fcntl(ControlDescriptor, F_SETFD, FD_CLOEXEC);
    } else {
      char **Requested = canFork() ? serve(ReplyServing, &Count) : NULL;
      close(ControlDescriptor);
      Command = Requested ? Requested : Command;
    }
    Environment = environ;
  }
  errno = Saved;
  return UsersMain(Count, Command, Environment);
}

void serveLate(const char *Variable) OF_MODULE("__clang_impact_serve_late");

/// Hears of each call of getenv(). GoogleTest asks for this variable when it
/// has all of its cases, and has not yet looked at its filter.
void serveLate(const char *Variable) {
  if (!AwaitsGoogleTest || strcmp(Variable, "GTEST_SHARD_STATUS_FILE") != 0)
    return;
  AwaitsGoogleTest = false;
  int Saved = errno, Count = 0;
  char **Command = canFork() ? serve(ReplyServingLate, &Count) : NULL;
  close(ControlDescriptor);
  for (int I = 1; Command && I != Count; ++I)
    if (!strncmp(Command[I], IMPACT_LATE_OPTION, strlen(IMPACT_LATE_OPTION)))
      parseFlags(&(int){2}, (char *[]){Command[0], Command[I], NULL});
  errno = Saved;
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
