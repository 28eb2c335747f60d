// The calls that read, list, look for and write files.

#include "Tracer.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/// A call that failed has only shown whether the path is there.
static void noteUse(bool Done, enum EventKind Kind, int Folder,
                    const char *Path) {
  // An empty path stands for the descriptor, whose opening has been logged.
  if ((Done || errno != EFAULT) && Path && *Path)
    notePath(Done ? Kind : EventProbe, Folder, Path);
}

static void noteOpenFlags(int Folder, const char *Path, int Flags) {
  if (Flags & (O_PATH | O_DIRECTORY)) {
    notePath(EventProbe, Folder, Path);
    return;
  }
  if (Flags & O_TRUNC || (Flags & O_CREAT && Flags & O_EXCL)) {
    notePath(EventReplace, Folder, Path);
    return;
  }
  if ((Flags & O_ACCMODE) != O_WRONLY)
    notePath(EventRead, Folder, Path);
  if ((Flags & O_ACCMODE) != O_RDONLY || Flags & O_CREAT)
    notePath(Flags & O_APPEND ? EventAppend : EventChange, Folder, Path);
}

static void noteOpen(int File, int Folder, const char *Path, int Flags) {
  struct stat Status;
  if (File < 0 || Flags & O_PATH || fstat(File, &Status) != 0 ||
      S_ISDIR(Status.st_mode))
    noteUse(File >= 0, EventProbe, Folder, Path);
  else if (S_ISFIFO(Status.st_mode))
    notePath(EventConnect, Folder, Path);
  else
    noteOpenFlags(Folder, Path, Flags);
}

static void noteStream(FILE *Stream, const char *Path, const char *Mode) {
  int Flags = strchr(Mode, '+') ? O_RDWR : *Mode == 'r' ? O_RDONLY : O_WRONLY;
  Flags |= *Mode == 'w' ? O_TRUNC : *Mode == 'a' ? O_APPEND : 0;
  noteOpen(Stream ? fileno(Stream) : -1, AT_FDCWD, Path, Flags);
}

#define OPEN(Name, Folder, Arguments, ...)                                     \
  HOOK(int, Name, __VA_ARGS__, int Flags, ...) {                               \
    va_list Rest;                                                              \
    va_start(Rest, Flags);                                                     \
    bool Creates = Flags & O_CREAT || (Flags & O_TMPFILE) == O_TMPFILE;        \
    mode_t Mode = Creates ? va_arg(Rest, mode_t) : 0;                          \
    va_end(Rest);                                                              \
    int File = NEXT(Name)(UNWRAP Arguments, Flags, Mode);                      \
    noteOpen(File, Folder, Path, Flags);                                       \
    return File;                                                               \
  }

/// For a function that takes a path, and returns less than 0 if it fails.
#define USE(Type, Name, Kind, Parameters, Arguments)                           \
  AFTER(Type, Name, Parameters, Arguments,                                     \
        noteUse(Result >= 0, Kind, AT_FDCWD, Path))
#define USE_AT(Type, Name, Kind, Parameters, Arguments)                        \
  AFTER(Type, Name, Parameters, Arguments,                                     \
        noteUse(Result >= 0, Kind, Folder, Path))

typedef const char *Text;

/// Has glob() reach the file system through the hooks.
static int globThroughHooks(int (*Glob)(Text, int, void *, glob_t *),
                            Text Pattern, int Flags, void *OnError,
                            glob_t *Found) {
  if (Flags & GLOB_ALTDIRFUNC)
    return Glob(Pattern, Flags, OnError, Found);
  Found->gl_opendir = (void *(*)(Text))opendir;
  Found->gl_readdir = (struct dirent * (*)(void *)) readdir;
  Found->gl_closedir = (void (*)(void *))(void (*)(void))closedir;
  Found->gl_stat = stat;
  Found->gl_lstat = lstat;
  int Result = Glob(Pattern, Flags | GLOB_ALTDIRFUNC, OnError, Found);
  Found->gl_flags &= ~GLOB_ALTDIRFUNC;
  return Result;
}

// The functions that have a twin for large files. Those that start with two
// underscores are called by fortified programs and by those built for glibc
// 2.32 and older.
#define WITH_TWINS(S)                                                          \
  OPEN(open##S, AT_FDCWD, (Path), Text Path)                                   \
  OPEN(openat##S, Folder, (Folder, Path), int Folder, Text Path)               \
  AFTER(int, __open##S##_2, (Text Path, int Flags), (Path, Flags),             \
        noteOpen(Result, AT_FDCWD, Path, Flags))                               \
  AFTER(int, __openat##S##_2, (int Folder, Text Path, int Flags),              \
        (Folder, Path, Flags), noteOpen(Result, Folder, Path, Flags))          \
  AFTER(FILE *, fopen##S, (Text Path, Text Mode), (Path, Mode),                \
        noteStream(Result, Path, Mode))                                        \
  AFTER(FILE *, freopen##S, (Text Path, Text Mode, FILE * Old),                \
        (Path, Mode, Old), noteStream(Result, Path, Mode))                     \
  USE(int, creat##S, EventReplace, (Text Path, mode_t A), (Path, A))           \
  USE(int, truncate##S, EventChange, (Text Path, off##S##_t A), (Path, A))     \
  USE(int, mkstemp##S, EventReplace, (char *Path), (Path))                     \
  USE(int, mkostemp##S, EventReplace, (char *Path, int A), (Path, A))          \
  USE(int, mkstemps##S, EventReplace, (char *Path, int A), (Path, A))          \
  USE(int, mkostemps##S, EventReplace, (char *Path, int A, int B),             \
      (Path, A, B))                                                            \
  USE(int, stat##S, EventProbe, (Text Path, void *A), (Path, A))               \
  USE(int, lstat##S, EventProbe, (Text Path, void *A), (Path, A))              \
  USE_AT(int, fstatat##S, EventProbe, (int Folder, Text Path, void *A, int B), \
         (Folder, Path, A, B))                                                 \
  REPLACE(int, __xstat##S, int Version, Text Path, void *A) {                  \
    return hook_stat##S(Path, A);                                              \
  }                                                                            \
  REPLACE(int, __lxstat##S, int Version, Text Path, void *A) {                 \
    return hook_lstat##S(Path, A);                                             \
  }                                                                            \
  REPLACE(int, __fxstatat##S, int Version, int Folder, Text Path, void *A,     \
          int B) {                                                             \
    return hook_fstatat##S(Folder, Path, A, B);                                \
  }                                                                            \
  USE(int, scandir##S, EventList, (Text Path, void *A, void *B, void *C),      \
      (Path, A, B, C))                                                         \
  USE_AT(int, scandirat##S, EventList,                                         \
         (int Folder, Text Path, void *A, void *B, void *C),                   \
         (Folder, Path, A, B, C))                                              \
  HOOK(int, glob##S, Text Pattern, int Flags, void *OnError, glob_t *Found) {  \
    return globThroughHooks(NEXT(glob##S), Pattern, Flags, OnError, Found);    \
  }                                                                            \
  AFTER(int, ftw##S, (Text Path, void *A, int B), (Path, A, B),                \
        notePath(EventListTree, AT_FDCWD, Path))                               \
  AFTER(int, nftw##S, (Text Path, void *A, int B, int C), (Path, A, B, C),     \
        notePath(EventListTree, AT_FDCWD, Path))                               \
  AFTER(void *, fts##S##_open, (Text * Paths, int A, void *B), (Paths, A, B),  \
        while (*Paths) notePath(EventListTree, AT_FDCWD, *Paths++))

WITH_TWINS()
WITH_TWINS(64)

USE(int, access, EventProbe, (Text Path, int A), (Path, A))
USE(int, eaccess, EventProbe, (Text Path, int A), (Path, A))
USE(int, euidaccess, EventProbe, (Text Path, int A), (Path, A))
USE(ssize_t, readlink, EventProbe, (Text Path, char *A, size_t B), (Path, A, B))
USE_AT(ssize_t, readlinkat, EventProbe,
       (int Folder, Text Path, char *A, size_t B), (Folder, Path, A, B))
USE_AT(int, faccessat, EventProbe, (int Folder, Text Path, int A, int B),
       (Folder, Path, A, B))
USE_AT(int, statx, EventProbe,
       (int Folder, Text Path, int A, unsigned B, void *C),
       (Folder, Path, A, B, C))
AFTER(char *, realpath, (Text Path, char *A), (Path, A),
      noteUse(Result, EventProbe, AT_FDCWD, Path))
AFTER(char *, __realpath_chk, (Text Path, char *A, size_t B), (Path, A, B),
      noteUse(Result, EventProbe, AT_FDCWD, Path))
AFTER(char *, canonicalize_file_name, (Text Path), (Path),
      noteUse(Result, EventProbe, AT_FDCWD, Path))
AFTER(int, chdir, (Text Path), (Path),
      noteUse(Result == 0, EventProbe, AT_FDCWD, Result == 0 ? "." : Path))

AFTER(DIR *, opendir, (Text Path), (Path),
      noteUse(Result, EventList, AT_FDCWD, Path))
AFTER(DIR *, fdopendir, (int Folder), (Folder), notePath(EventList, Folder, ""))
AFTER(ssize_t, getdents64, (int Folder, void *A, size_t B), (Folder, A, B),
      notePath(EventList, Folder, ""))
// gettext() opens its catalogs inside libc.
AFTER(char *, bindtextdomain, (Text Domain, Text Path), (Domain, Path),
      notePath(EventReadTree, AT_FDCWD, Path))
AFTER(int, posix_spawn_file_actions_addopen,
      (void *Actions, int File, Text Path, int Flags, mode_t Mode),
      (Actions, File, Path, Flags, Mode), noteOpenFlags(AT_FDCWD, Path, Flags))

USE(int, mkdir, EventReplace, (Text Path, mode_t A), (Path, A))
USE(int, rmdir, EventReplace, (Text Path), (Path))
USE(int, unlink, EventReplace, (Text Path), (Path))
USE(int, remove, EventReplace, (Text Path), (Path))
USE(int, chmod, EventChange, (Text Path, mode_t A), (Path, A))
USE(int, mkfifo, EventServe, (Text Path, mode_t A), (Path, A))
USE_AT(int, mkdirat, EventReplace, (int Folder, Text Path, mode_t A),
       (Folder, Path, A))
USE_AT(int, unlinkat, EventReplace, (int Folder, Text Path, int A),
       (Folder, Path, A))
USE_AT(int, fchmodat, EventChange, (int Folder, Text Path, mode_t A, int B),
       (Folder, Path, A, B))
USE_AT(int, mkfifoat, EventServe, (int Folder, Text Path, mode_t A),
       (Folder, Path, A))
AFTER(char *, mkdtemp, (char *Path), (Path),
      noteUse(Result, EventReplace, AT_FDCWD, Path))

/// The bytes of \p Old can now be read under a name that the test has made.
static void noteLink(int Result, int OldFolder, Text Old, int NewFolder,
                     Text New) {
  noteUse(Result == 0, EventRead, OldFolder, Old);
  noteUse(Result == 0, EventReplace, NewFolder, New);
}

static void noteRename(int Result, int OldFolder, Text Old, int NewFolder,
                       Text New) {
  noteLink(Result, OldFolder, Old, NewFolder, New);
  noteUse(Result == 0, EventReplace, OldFolder, Old);
}

/// Reading a symbolic link reads its target, so it counts as only changed.
static void noteSymlink(int Result, Text Target, int Folder, Text Path) {
  noteUse(Result == 0, EventChange, Folder, Path);
  // The link may be gone by the time that Runner would resolve it.
  char Whole[2 * PATH_MAX];
  if (Result != 0)
    return;
  int Length = *Target == '/' ? 0 : basename(Path) - Path;
  snprintf(Whole, sizeof Whole, "%.*s%s", Length, Path, Target);
  notePath(EventReadTree, Folder, Whole);
}

AFTER(int, link, (Text Old, Text New), (Old, New),
      noteLink(Result, AT_FDCWD, Old, AT_FDCWD, New))
AFTER(int, linkat, (int From, Text Old, int To, Text New, int A),
      (From, Old, To, New, A), noteLink(Result, From, Old, To, New))
AFTER(int, rename, (Text Old, Text New), (Old, New),
      noteRename(Result, AT_FDCWD, Old, AT_FDCWD, New))
AFTER(int, renameat, (int From, Text Old, int To, Text New),
      (From, Old, To, New), noteRename(Result, From, Old, To, New))
AFTER(int, renameat2, (int From, Text Old, int To, Text New, unsigned A),
      (From, Old, To, New, A), noteRename(Result, From, Old, To, New))
AFTER(int, symlink, (Text Target, Text Path), (Target, Path),
      noteSymlink(Result, Target, AT_FDCWD, Path))
AFTER(int, symlinkat, (Text Target, int Folder, Text Path),
      (Target, Folder, Path), noteSymlink(Result, Target, Folder, Path))

HOOK(long, syscall, long Number, long A, long B, long C, long D, long E,
     long F) {
  long Result = NEXT(syscall)(Number, A, B, C, D, E, F);
  switch (Number) {
#ifdef SYS_open
  case SYS_open:
    noteOpen(Result, AT_FDCWD, (Text)A, B);
    break;
#endif
  case SYS_openat:
    noteOpen(Result, A, (Text)B, C);
    break;
  case SYS_openat2:
    noteOpen(Result, A, (Text)B, Result < 0 ? 0 : *(const uint64_t *)C);
    break;
  case SYS_statx:
  case SYS_newfstatat:
    noteUse(Result == 0, EventProbe, A, (Text)B);
    break;
  case SYS_getdents64:
    notePath(EventList, A, "");
    break;
  case SYS_io_uring_setup:
    if (Result >= 0)
      note(EventOpaque, "it used io_uring, which opens files without libc");
    break;
  default:
    break;
  }
  return Result;
}
