// The calls that start programs and threads, and load libraries.

#include "Tracer.h"
#include <alloca.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef const char *Text;
typedef char *const *Words;

static const char Preload[] = "LD_PRELOAD=";

static bool HasPlugins;

/// Logs what dlopen() has brought in, which cannot be done when it returns.
__attribute__((destructor)) static void notePlugins(void) {
  if (HasPlugins)
    noteLoaded();
}

static size_t countWords(Words List) {
  size_t Count = 0;
  while (List && List[Count])
    ++Count;
  return Count;
}

/// The entry of \p Environment that starts with \p Prefix, or null.
static Text findSetting(Words Environment, Text Prefix) {
  for (; Environment && *Environment; ++Environment)
    if (strncmp(*Environment, Prefix, strlen(Prefix)) == 0)
      return *Environment;
  return NULL;
}

/// The bytes that keepTracing() needs.
static size_t roomToKeepTracing(Words Environment) {
  Text Old = findSetting(Environment, Preload);
  return (countWords(Environment) + 3) * sizeof(Text) + sizeof Preload + 1 +
         (Old ? strlen(Old) : 0) + (logSetting() ? strlen(tracerPath()) : 0);
}

/// \p Environment, or a copy in \p Room with our variables put back.
static Words keepTracing(Words Environment, void *Room) {
  if (!logSetting())
    return Environment;
  Text Old = findSetting(Environment, Preload);
  bool HasLog = findSetting(Environment, IMPACT_LOG_VARIABLE "=");
  bool HasTracer = Old && strstr(Old, tracerPath());
  if (HasLog && HasTracer)
    return Environment;

  size_t Count = countWords(Environment);
  Text *Next = Room;
  for (size_t I = 0; I != Count; ++I)
    if (HasTracer || Environment[I] != Old)
      *Next++ = Environment[I];
  if (!HasLog)
    *Next++ = logSetting();
  if (!HasTracer) {
    char *Setting = (char *)((Text *)Room + Count + 3);
    *Next++ = Setting;
    Setting =
        Old ? stpcpy(stpcpy(Setting, Old), ":") : stpcpy(Setting, Preload);
    memcpy(Setting, tracerPath(), strlen(tracerPath()) + 1);
  }
  *Next = NULL;
  return Room;
}

#define TRACED(Environment)                                                    \
  ({                                                                           \
    void *Room = alloca(roomToKeepTracing(Environment));                       \
    keepTracing(Environment, Room);                                            \
  })

/// Runner matches each launch with the start that the program logs itself. One
/// that does not, such as a static one, leaves the recording incomplete.
static void noteLaunch(Text Program, bool Searches) {
  note(EventLaunch, basename(Program));
  Text Folders = Searches && !strchr(Program, '/') ? getenv("PATH") : "";
  while (Folders) {
    Text End = strchrnul(Folders, ':');
    if (noteCandidate(Folders, End - Folders, Program, X_OK))
      return;
    Folders = *End ? End + 1 : NULL;
  }
}

static int noteResult(int Result, Text Program) {
  if (Result != 0)
    note(EventLaunchFailed, basename(Program));
  return Result;
}

#define EXEC(Name, Searches)                                                   \
  HOOK(int, Name, Text Program, Words Command, Words Environment) {            \
    notePlugins();                                                             \
    noteLaunch(Program, Searches);                                             \
    return noteResult(NEXT(Name)(Program, Command, TRACED(Environment)),       \
                      Program);                                                \
  }
EXEC(execve, false)
EXEC(execvpe, true)

REPLACE(int, execv, Text Program, Words Command) {
  return hook_execve(Program, Command, environ);
}

REPLACE(int, execvp, Text Program, Words Command) {
  return hook_execvpe(Program, Command, environ);
}

#define EXEC_LIST(Name, Exec, Environment)                                     \
  REPLACE(int, Name, Text Program, char *First, ...) {                         \
    va_list Rest;                                                              \
    size_t Count = 1;                                                          \
    va_start(Rest, First);                                                     \
    for (Text Word = First; Word; Word = va_arg(Rest, Text))                   \
      ++Count;                                                                 \
    va_end(Rest);                                                              \
    char **Command = alloca(Count * sizeof(Text));                             \
    Command[0] = First;                                                        \
    va_start(Rest, First);                                                     \
    for (size_t I = 1; I != Count; ++I)                                        \
      Command[I] = va_arg(Rest, char *);                                       \
    Words Given = Environment;                                                 \
    va_end(Rest);                                                              \
    return Exec(Program, Command, Given);                                      \
  }
EXEC_LIST(execl, hook_execve, environ)
EXEC_LIST(execlp, hook_execvpe, environ)
EXEC_LIST(execle, hook_execve, va_arg(Rest, Words))

HOOK(int, execveat, int Folder, Text Program, Words Command, Words Environment,
     int Flags) {
  // The kernel calls a program that has no name /dev/fd/N.
  char Number[16];
  snprintf(Number, sizeof Number, "%d", Folder);
  Text Name = *Program ? basename(Program) : Number;
  note(EventLaunch, Name);
  notePath(EventLoad, Folder, Program);
  return noteResult(
      NEXT(execveat)(Folder, Program, Command, TRACED(Environment), Flags),
      Name);
}

REPLACE(int, fexecve, int File, Words Command, Words Environment) {
  return hook_execveat(File, "", Command, Environment, AT_EMPTY_PATH);
}

#define SPAWN(Name, Searches)                                                  \
  HOOK(int, Name, pid_t *Child, Text Program, void *Actions, void *Attributes, \
       Words Command, Words Environment) {                                     \
    noteLaunch(Program, Searches);                                             \
    return noteResult(NEXT(Name)(Child, Program, Actions, Attributes, Command, \
                                 TRACED(Environment)),                         \
                      Program);                                                \
  }
SPAWN(posix_spawn, false)
SPAWN(posix_spawnp, true)

// These pass on `environ`, which is swapped only if the test has emptied it of
// our variables.
#define SHELL(Type, Name, Arguments, ...)                                      \
  HOOK(Type, Name, __VA_ARGS__) {                                              \
    char **Own = environ, **Traced = (char **)TRACED(Own);                     \
    note(EventLaunch, "sh");                                                   \
    if (Traced == Own)                                                         \
      return NEXT(Name) Arguments;                                             \
    environ = Traced;                                                          \
    Type Result = NEXT(Name) Arguments;                                        \
    environ = Own;                                                             \
    return Result;                                                             \
  }
SHELL(int, system, (Command), Text Command)
SHELL(FILE *, popen, (Command, Mode), Text Command, Text Mode)

#define THREAD(Type, Name, Arguments, ...)                                     \
  HOOK(Type, Name, __VA_ARGS__) {                                              \
    note(EventThread, "");                                                     \
    return NEXT(Name) Arguments;                                               \
  }
THREAD(int, pthread_create, (A, B, C, D), void *A, void *B, void *C, void *D)
THREAD(int, thrd_create, (A, B, C), void *A, void *B, void *C)
// These run no fork handlers, so the child shares its parent's counters.
THREAD(pid_t, _Fork, (), void)

HOOK(int, clone, void *Function, char *Stack, int Flags, void *A, void *B,
     void *C, void *D) {
  note(EventThread, "");
  // GoogleTest gives a death test a page or two, too little for the hooks.
  const size_t Size = 1 << 20;
  char *Larger = Flags & CLONE_VM
                     ? MAP_FAILED
                     : mmap(NULL, Size, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (Larger == MAP_FAILED)
    return NEXT(clone)(Function, Stack, Flags, A, B, C, D);
  int Child = NEXT(clone)(Function, Larger + Size, Flags, A, B, C, D);
  munmap(Larger, Size);
  return Child;
}

/// Logs where the dynamic linker will look for \p Name on behalf of \p Caller.
__attribute__((noinline)) static void noteSearch(Text Name, void *Caller) {
  if (strchr(Name, '/')) {
    noteCandidate("", 0, Name, R_OK);
    return;
  }
  Dl_info Unused;
  void *Module = NULL;
  Dl_serinfo Size;
  if (!dladdr1(Caller, &Unused, &Module, RTLD_DL_LINKMAP) ||
      dlinfo(Module, RTLD_DI_SERINFOSIZE, &Size) != 0)
    return;
  Dl_serinfo *Search = alloca(Size.dls_size);
  *Search = Size;
  if (dlinfo(Module, RTLD_DI_SERINFO, Search) != 0)
    return;
  const Dl_serpath *Folder = Search->dls_serpath;
  for (unsigned Left = Search->dls_cnt; Left != 0; --Left, ++Folder)
    if (noteCandidate(Folder->dls_name, strlen(Folder->dls_name), Name, R_OK))
      return;
}

// dlopen() takes the search path from the module of its return address, so
// these must end in a tail call.
HOOK(void *, dlopen, Text Name, int Flags) {
  HasPlugins = true;
  if (Name)
    noteSearch(Name, __builtin_return_address(0));
  return NEXT(dlopen)(Name, Flags);
}

HOOK(void *, dlmopen, Lmid_t Space, Text Name, int Flags) {
  note(EventOpaque, "it used dlmopen, which loads a libc that is not traced");
  return NEXT(dlmopen)(Space, Name, Flags);
}

HOOK(int, dlclose, void *Library) {
  notePlugins();
  return NEXT(dlclose)(Library);
}

HOOK(void, _exit, int Status) {
  notePlugins();
  NEXT(_exit)(Status);
}
