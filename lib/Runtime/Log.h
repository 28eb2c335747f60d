// The writing end of the shared file. Inline, because the object that is linked
// into the user's modules should add no symbols to them.
//
// Tests close descriptors, count them and mock open(), so no descriptor is kept
// and the system is called directly.

#ifndef CLANG_IMPACT_RUNTIME_LOG_H
#define CLANG_IMPACT_RUNTIME_LOG_H

#include "Protocol.h"
#include <fcntl.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LogPathSize = 64 };
/// How much of the log stays mapped. A test may limit its address space.
enum { WindowSize = 256 << 10 };

/// Declares a symbol that stays within its module. It is weak, since a module
/// may lack it, or be given one of our objects twice.
#define OF_MODULE(Name)                                                        \
  __asm__(Name) __attribute__((weak, visibility("hidden")))

static inline int openSharedFile(const char *Path) {
  return syscall(SYS_openat, AT_FDCWD, Path, O_RDWR | O_CLOEXEC);
}

static inline struct LogHeader *mapLog(const char *Path) {
  int File = openSharedFile(Path);
  if (File < 0)
    return NULL;
  uint64_t Magic = 0;
  void *Log = MAP_FAILED;
  // A process that outlives its recording may find any file at the path.
  if (syscall(SYS_pread64, File, &Magic, sizeof Magic, 0L) > 0 &&
      Magic == IMPACT_LOG_MAGIC)
    Log = mmap(NULL, WindowSize, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
  syscall(SYS_close, File);
  if (Log == MAP_FAILED)
    return NULL;
  madvise(Log, WindowSize, MADV_DONTDUMP);
  return Log;
}

static inline void appendEvent(struct LogHeader *Log, enum EventKind Kind,
                               const char *Text, uint64_t Offset,
                               uint64_t Length) {
  size_t TextSize = strlen(Text) + 1;
  uint32_t Size = (sizeof(struct Event) + TextSize + 7) & ~7U;
  uint64_t Begin = __atomic_fetch_add(&Log->EventsEnd, Size, __ATOMIC_RELAXED);
  uint64_t End = Begin + Size;
  // With an old size of 0, this makes a second mapping of the same file.
  char *View = End <= WindowSize     ? (char *)Log
               : End <= Log->LogSize ? mremap(Log, 0, End, MREMAP_MAYMOVE)
                                     : MAP_FAILED;
  if (View == MAP_FAILED) {
    Log->Lost = 1;
    return;
  }
  struct Event *Added = (struct Event *)(View + Begin);
  *Added = (struct Event){Size, EventUnfinished, Offset, Length};
  memcpy(Added + 1, Text, TextSize);
  __atomic_store_n(&Added->Kind, Kind, __ATOMIC_RELEASE);
  if (End > WindowSize)
    munmap(View, End);
}

/// Returns the id of the parent of \p Process, or 0.
static inline long parentOf(long Process) {
  char Text[256] = {0};
  snprintf(Text, sizeof Text, "/proc/%ld/stat", Process);
  long File = syscall(SYS_openat, AT_FDCWD, Text, O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return 0;
  long Size = syscall(SYS_read, File, Text, sizeof Text - 1);
  syscall(SYS_close, File);
  Text[Size < 0 ? 0 : Size] = '\0';
  // "ID (NAME) STATE PARENT ...", where NAME may hold anything.
  const char *NameEnd = strrchr(Text, ')');
  return NameEnd ? atol(NameEnd + strlen(") S ")) : 0;
}

/// Maps the log, if this process is being recorded. \p Path has LogPathSize
/// bytes, and gets the path of the shared file.
static inline struct LogHeader *findLog(char *Path) {
  const char Prefix[] = IMPACT_LOG_VARIABLE "=";
  for (char **Setting = environ; Setting && *Setting; ++Setting)
    if (strncmp(*Setting, Prefix, strlen(Prefix)) == 0) {
      snprintf(Path, LogPathSize, "%s", *Setting + strlen(Prefix));
      return mapLog(Path);
    }
  // A test may have cleared its environment, but has a supervisor above it.
  const char Name[] = "/memfd:" IMPACT_LOG_NAME " ";
  for (long Above = getppid(); Above > 1; Above = parentOf(Above)) {
    char Target[sizeof Name] = {0};
    snprintf(Path, LogPathSize, "/proc/%ld/fd/%d", Above, LogDescriptor);
    syscall(SYS_readlinkat, AT_FDCWD, Path, Target, sizeof Target - 1);
    if (strcmp(Target, Name) == 0)
      return mapLog(Path);
  }
  return NULL;
}

#endif
