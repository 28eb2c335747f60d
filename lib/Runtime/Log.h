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
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LogPathSize = 64 };

static inline int openSharedFile(const char *Path) {
  return syscall(SYS_openat, AT_FDCWD, Path, O_RDWR | O_CLOEXEC);
}

static inline struct LogHeader *mapLog(const char *Path) {
  int File = strlen(Path) < LogPathSize ? openSharedFile(Path) : -1;
  if (File < 0)
    return NULL;
  uint64_t Magic = 0;
  void *Log = MAP_FAILED;
  // A process that outlives its recording may find any file at the path.
  if (syscall(SYS_pread64, File, &Magic, sizeof Magic, 0L) > 0 &&
      Magic == IMPACT_LOG_MAGIC)
    Log = mmap(NULL, IMPACT_LOG_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, File,
               0);
  syscall(SYS_close, File);
  if (Log == MAP_FAILED)
    return NULL;
  madvise(Log, IMPACT_LOG_SIZE, MADV_DONTDUMP);
  return Log;
}

static inline void appendEvent(struct LogHeader *Log, enum EventKind Kind,
                               const char *Text, uint64_t Offset,
                               uint64_t Length) {
  size_t TextSize = strlen(Text) + 1;
  uint32_t Size = (sizeof(struct Event) + TextSize + 7) & ~7U;
  uint64_t Begin = __atomic_fetch_add(&Log->EventsEnd, Size, __ATOMIC_RELAXED);
  if (Begin + Size > IMPACT_LOG_SIZE) {
    Log->Lost = 1;
    return;
  }
  struct Event *Added = (struct Event *)((char *)Log + Begin);
  *Added = (struct Event){Size, EventUnfinished, Offset, Length};
  memcpy(Added + 1, Text, TextSize);
  __atomic_store_n(&Added->Kind, Kind, __ATOMIC_RELEASE);
}

/// Puts the target of the symbolic link \p Link into \p Target, which has
/// PATH_MAX bytes. Returns its length, or 0.
static inline size_t readLink(const char *Link, char *Target) {
  long Length =
      syscall(SYS_readlinkat, AT_FDCWD, Link, Target, (size_t)PATH_MAX - 1);
  Length = Length < 0 ? 0 : Length;
  Target[Length] = '\0';
  return Length;
}

#endif
