#include "Tracer.h"
#include "Log.h"
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>

extern struct Hooked HooksBegin[] __asm__("__start_impact_hooks");
extern struct Hooked HooksEnd[] __asm__("__stop_impact_hooks");

static struct LogHeader *Log;
static char LogSetting[sizeof IMPACT_LOG_VARIABLE + LogPathSize];
static const char *TracerPath;
static bool SideEffects;

void *findNext(struct Hooked *Function) {
  if (Function->Next)
    return Function->Next;
  // Before glibc 2.36, dlsym() gives the oldest version of a function.
  static const char *const Versions[][2] = {
      {"realpath", "GLIBC_2.3"},     {"nftw", "GLIBC_2.3.3"},
      {"nftw64", "GLIBC_2.3.3"},     {"glob", "GLIBC_2.27"},
      {"glob64", "GLIBC_2.27"},      {"posix_spawn", "GLIBC_2.15"},
      {"posix_spawnp", "GLIBC_2.15"}};
  void *Next = dlsym(RTLD_NEXT, Function->Name);
  for (size_t I = 0; I != sizeof Versions / sizeof *Versions; ++I)
    if (strcmp(Versions[I][0], Function->Name) == 0) {
      void *Newer = dlvsym(RTLD_NEXT, Function->Name, Versions[I][1]);
      // A sanitizer's library or another preloaded one keeps its turn.
      Dl_info Old, New;
      if (Newer && dladdr(Next, &Old) && dladdr(Newer, &New) &&
          Old.dli_fbase == New.dli_fbase)
        Next = Newer;
    }
  return Function->Next = Next;
}

/// The constructors of other libraries run before ours, so this is on demand.
static struct LogHeader *attach(void) {
  static bool Tried;
  if (Tried || !environ)
    return Log;
  Tried = true;
  const char *Path = getenv(IMPACT_LOG_VARIABLE);
  Dl_info Self;
  if (Path && dladdr(&Log, &Self) && (Log = mapLog(Path))) {
    snprintf(LogSetting, sizeof LogSetting, IMPACT_LOG_VARIABLE "=%s", Path);
    TracerPath = Self.dli_fname;
  }
  return Log;
}

const char *logSetting(void) { return attach() ? LogSetting : NULL; }
const char *tracerPath(void) { return TracerPath; }
bool hadSideEffects(void) { return SideEffects; }

/// Keeps a loop over the same few files from filling the log.
static bool isRepeat(enum EventKind Kind, const char *Text) {
  static uint64_t Recent[4096];
  uint64_t Hash = 0xcbf29ce484222325 + Kind; // FNV-1a
  for (; *Text; ++Text)
    Hash = (Hash ^ (unsigned char)*Text) * 0x100000001b3;
  Hash += (uint64_t)Kind << 56;
  uint64_t *Slot = &Recent[(Hash ^ Hash >> 32) % 4096];
  return __atomic_exchange_n(Slot, Hash, __ATOMIC_RELAXED) == Hash;
}

void note(enum EventKind Kind, const char *Text) {
  int Saved = errno;
  bool Counted =
      Kind == EventLaunch || Kind == EventLaunchFailed || Kind == EventStart;
  if (Kind >= EventReplace && Kind != EventStart)
    SideEffects = true;
  if (attach() && (Counted || !isRepeat(Kind, Text)))
    appendEvent(Log, Kind, Text, 0, 0);
  errno = Saved;
}

static bool startsWith(const char *Text, const char *Prefix) {
  return strncmp(Text, Prefix, strlen(Prefix)) == 0;
}

static size_t pathOfFolder(int Folder, char *Path) {
  if (Folder == AT_FDCWD) {
    long Size = syscall(SYS_getcwd, Path, (size_t)PATH_MAX);
    return Size > 0 ? Size - 1 : 0;
  }
  char Link[32];
  snprintf(Link, sizeof Link, "/proc/self/fd/%d", Folder);
  return readLink(Link, Path);
}

/// Not inline, so that its buffer takes no stack from an absolute path.
__attribute__((noinline)) static void
noteRelativePath(enum EventKind Kind, int Folder, const char *Path) {
  int Saved = errno;
  char Whole[PATH_MAX];
  size_t Length = pathOfFolder(Folder, Whole), Rest = strlen(Path);
  if (Length + Rest + 2 > sizeof Whole) {
    note(EventOpaque, "it used a path that is too long to trace");
  } else if (Length && *Whole == '/') {
    Whole[Length] = '/';
    memcpy(Whole + Length + (Rest != 0), Path, Rest + 1);
    note(Kind, Whole);
  }
  errno = Saved;
}

/// Whether \p Path is a link in /proc to a file that a process has loaded.
static bool leadsToImage(const char *Path) {
  return startsWith(Path, "/proc/") &&
         (strcmp(strrchr(Path, '/'), "/exe") == 0 ||
          strstr(Path, "/map_files/"));
}

/// Not inline, so that its buffer takes no stack from other paths.
__attribute__((noinline)) static void noteImageRead(const char *Link) {
  int Saved = errno;
  char Target[PATH_MAX];
  if (readLink(Link, Target))
    note(EventRead, Target);
  else
    note(EventOpaque, "it read a program through /proc that cannot be named");
  errno = Saved;
}

void notePath(enum EventKind Kind, int Folder, const char *Path) {
  if (Path && Kind == EventRead && leadsToImage(Path))
    noteImageRead(Path);
  if (!Path || startsWith(Path, "/proc/") || startsWith(Path, "/sys/") ||
      (startsWith(Path, "/dev/") && !startsWith(Path, "/dev/shm/")))
    return;
  if (*Path == '/')
    note(Kind, Path);
  else
    noteRelativePath(Kind, Folder, Path);
}

bool noteCandidate(const char *Folder, int Length, const char *Name, int Mode) {
  size_t Size = strlen(Name) + 1;
  if (Length + Size > PATH_MAX)
    return false;
  int Saved = errno;
  char Path[Length + 1 + Size];
  memcpy(Path, Folder, Length);
  Path[Length] = '/';
  memcpy(Path + Length + (Length != 0), Name, Size);
  bool Found = syscall(SYS_faccessat, AT_FDCWD, Path, Mode) == 0;
  notePath(Found ? EventLoad : EventProbe, AT_FDCWD, Path);
  errno = Saved;
  return Found;
}

static bool isGo(const struct dl_phdr_info *Object) {
  for (int I = 0; I != Object->dlpi_phnum; ++I) {
    const ElfW(Phdr) *Segment = &Object->dlpi_phdr[I];
    if (Segment->p_type != PT_NOTE)
      continue;
    // The end of the header of the note that holds a Go build id.
    static const char Mark[] = "\4\0\0\0Go\0";
    if (memmem((const char *)(Object->dlpi_addr + Segment->p_vaddr),
               Segment->p_filesz, Mark, sizeof Mark))
      return true;
  }
  return false;
}

static int noteObject(struct dl_phdr_info *Object, size_t Size, void *Unused) {
  if (strchr(Object->dlpi_name, '/') && Object->dlpi_name != TracerPath)
    notePath(EventLoad, AT_FDCWD, Object->dlpi_name);
  if (isGo(Object))
    note(EventOpaque, "it ran Go code, which opens files without libc");
  return 0;
}

void noteLoaded(void) { dl_iterate_phdr(noteObject, NULL); }

static void beforeFork(void) { SideEffects = true; }

__attribute__((constructor)) static void start(void) {
  int Saved = errno;
  // Later, dlsym() might not be safe, or wipe out a pending dlerror().
  for (struct Hooked *Function = HooksBegin; Function != HooksEnd; ++Function)
    findNext(Function);
  dlerror();
  pthread_atfork(beforeFork, NULL, NULL);

  // For a script these two differ.
  const char *Started = (const char *)getauxval(AT_EXECFN);
  char Executable[PATH_MAX];
  note(EventStart, basename(Started));
  notePath(EventLoad, AT_FDCWD, Started);
  if (readLink("/proc/self/exe", Executable))
    note(EventLoad, Executable);
  noteLoaded();
  errno = Saved;
}
