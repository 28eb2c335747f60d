// The preloaded library: hooks on libc that log what a process depends on.
//
// A hook may run in a signal handler or after vfork(), so it takes no lock and
// allocates nothing. Calls inside libc bypass the hooks, which is why fopen()
// needs one as well as open().

#ifndef CLANG_IMPACT_RUNTIME_TRACER_H
#define CLANG_IMPACT_RUNTIME_TRACER_H

#include "Protocol.h"
#include <stdbool.h>

struct Hooked {
  const char *Name;
  void *Next;
};

void *findNext(struct Hooked *Function);

/// Starts the definition of a function that takes the place of libc's \p Name.
/// Its name in C is another, so that libc's declaration, with its promises that
/// pointers are not null, does not apply.
#define REPLACE(Result, Name, ...)                                             \
  __attribute__((visibility("default"))) Result hook_##Name(                   \
      __VA_ARGS__) __asm__(#Name);                                             \
  Result hook_##Name(__VA_ARGS__)

/// As REPLACE, for a function that goes on to call NEXT(Name).
#define HOOK(Result, Name, ...)                                                \
  __attribute__((section("impact_hooks"),                                      \
                 used)) static struct Hooked hooked_##Name = {#Name, 0};       \
  REPLACE(Result, Name, __VA_ARGS__)

#define NEXT(Name) ((__typeof__(&hook_##Name))findNext(&hooked_##Name))

/// Defines a hook that calls on, and then runs \p Note, which sees `Result`.
#define AFTER(Type, Name, Parameters, Arguments, Note)                         \
  HOOK(Type, Name, UNWRAP Parameters) {                                        \
    Type Result = NEXT(Name) Arguments;                                        \
    Note;                                                                      \
    return Result;                                                             \
  }
#define UNWRAP(...) __VA_ARGS__

// None of these changes errno.

/// Logs an event, unless this process is known to have done so before.
void note(enum EventKind Kind, const char *Text);
/// Logs \p Path, which may be relative to the descriptor \p Folder.
void notePath(enum EventKind Kind, int Folder, const char *Path);
/// Logs the executable and the libraries that are loaded.
void noteLoaded(void);
/// Logs the file \p Name in the \p Length bytes of \p Folder, as a search for a
/// program or a library does. True if it is there with the access \p Mode.
bool noteCandidate(const char *Folder, int Length, const char *Name, int Mode);

/// The entry of the environment that names the log; null if there is no log.
const char *logSetting(void);
/// The path by which this library was preloaded.
const char *tracerPath(void);
/// Whether this process has done what reaches beyond its own memory.
bool hadSideEffects(void);

#endif
