// Linked into each instrumented executable and library. Under clang-impact it
// moves the module's counters into the shared file; otherwise it does nothing,
// unless LLVM_PROFILE_FILE asks for an ordinary profile.

#include "Log.h"
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

extern char CountersBegin[] OF_MODULE("__start___llvm_prf_cnts");
extern char CountersEnd[] OF_MODULE("__stop___llvm_prf_cnts");
/// Code compiled with -runtime-counter-relocation adds this to the address of
/// each counter.
extern intptr_t CounterBias OF_MODULE("__llvm_profile_counter_bias");
/// Defining this keeps out the part of compiler-rt that writes default.profraw.
int ProfileRuntime OF_MODULE("__llvm_profile_runtime") = 0;
void initializeProfile(void) __asm__("__llvm_profile_initialize");
/// Tells ThreadSanitizer that races on some memory are harmless. The function
/// is null if the program lacks that sanitizer.
void allowRaces(const char *File, int Line, void *Address, size_t Size,
                const char *Why) __asm__("AnnotateBenignRaceSized")
    __attribute__((weak, visibility("default")));

static struct LogHeader *Log;
static char LogPath[LogPathSize], ModulePath[PATH_MAX];
/// The lock that is held from before a fork until after it.
static pthread_mutex_t Forking = PTHREAD_MUTEX_INITIALIZER;
static uint64_t ChildOffset;

static size_t countersSize(void) { return CountersEnd - CountersBegin; }

/// Maps the counters at \p Offset of the shared file, and returns their address
/// or MAP_FAILED. If \p Locked is not null, this also tries to lock them, and
/// stores there whether it could.
static char *mapCounters(uint64_t Offset, char *Address, bool *Locked) {
  int File = openSharedFile(LogPath);
  struct flock Lock = {.l_type = F_WRLCK, .l_start = Offset, .l_len = 1};
  if (Locked)
    *Locked = syscall(SYS_fcntl, File, F_OFD_SETLK, &Lock) == 0;
  char *Mapped =
      mmap(Address, countersSize(), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_POPULATE | (Address ? MAP_FIXED : 0), File, Offset);
  syscall(SYS_close, File);
  return Mapped;
}

/// Copies the counters to a new place in the file. Returns its offset, or 0.
static uint64_t copyCounters(void) {
  size_t Size = countersSize(), Page = getpagesize();
  uint64_t Room = (Size + Page - 1) / Page * Page;
  uint64_t Offset =
      __atomic_fetch_add(&Log->CountersEnd, Room, __ATOMIC_RELAXED);
  // A write() would count against a limit that the test has set for its files.
  char *Copy = Offset + Room <= Log->FileSize ? mapCounters(Offset, NULL, NULL)
                                              : MAP_FAILED;
  if (Copy == MAP_FAILED)
    return 0;
  memcpy(Copy, CountersBegin + CounterBias, Size);
  munmap(Copy, Size);
  return Offset;
}

/// Counts from now on at \p Offset of the file: at \p Address, if there is one.
static void useCounters(uint64_t Offset, char *Address) {
  bool Locked = false;
  char *Mapped = Offset ? mapCounters(Offset, Address, &Locked) : MAP_FAILED;
  if (Mapped == MAP_FAILED) {
    Log->Lost = 1;
    return;
  }
  CounterBias = Mapped - CountersBegin;
  appendEvent(Log, Locked ? EventLockedCounters : EventCounters, ModulePath,
              Offset, countersSize());
}

// The count of many a block is a difference of counters, which is right only if
// a process has its own, complete ones. They are copied before the fork, since
// the parent goes on counting after it.
static void beforeFork(void) {
  int Saved = errno;
  pthread_mutex_lock(&Forking);
  ChildOffset = copyCounters();
  errno = Saved;
}

static void afterForkInParent(void) { pthread_mutex_unlock(&Forking); }

static void afterForkInChild(void) {
  // The functions on the stack have loaded the bias, so the address must stay.
  useCounters(ChildOffset, CountersBegin + CounterBias);
  pthread_mutex_unlock(&Forking);
}

/// Fills in ModulePath. It asks the kernel, which unlike the dynamic linker
/// knows an absolute path.
static void findModulePath(void) {
  FILE *Maps = fopen("/proc/self/maps", "re");
  if (!Maps)
    return;
  uintptr_t Code = (uintptr_t)&findModulePath;
  char Line[PATH_MAX + 128];
  while (fgets(Line, sizeof Line, Maps)) {
    char *Rest = Line, *Path = strchr(Line, '/');
    if (Path && strtoull(Rest, &Rest, 16) <= Code &&
        Code < strtoull(Rest + 1, NULL, 16)) {
      memcpy(ModulePath, Path, strcspn(Path, "\n") % sizeof ModulePath);
      break;
    }
  }
  fclose(Maps);
}

static void attach(void) {
  if (!countersSize() || !&CounterBias || CounterBias)
    return;
  findModulePath();
  useCounters(copyCounters(), NULL);
  if (CounterBias)
    pthread_atfork(beforeFork, afterForkInParent, afterForkInChild);
}

// What earlier constructors have counted is copied along.
__attribute__((constructor(101))) static void start(void) {
  int Saved = errno;
  Log = findLog(LogPath);
  if (Log)
    attach();
  else if (getenv("LLVM_PROFILE_FILE"))
    initializeProfile();
  // Threads count without locks.
  if (allowRaces && &CounterBias)
    allowRaces(__FILE__, __LINE__, CountersBegin + CounterBias, countersSize(),
               "counters of coverage");
  errno = Saved;
}
