// What the kernel cannot show: the linker sends each instrumented module's
// calls of a few functions of libc here.

#include "Log.h"
#include <errno.h>
#include <stdbool.h>

/// Whether \p Text was seen lately. This keeps a loop that asks for the same
/// few names from filling the log.
static bool isRepeat(const char *Text) {
  static uint64_t Recent[256];
  uint64_t Hash = 0xcbf29ce484222325; // FNV-1a
  for (; *Text; ++Text)
    Hash = (Hash ^ (unsigned char)*Text) * 0x100000001b3;
  uint64_t *Slot = &Recent[(Hash ^ Hash >> 32) % 256];
  return __atomic_exchange_n(Slot, Hash, __ATOMIC_RELAXED) == Hash;
}

/// Appends an event to the log, unless it is a repeat. Constructors may call
/// this before ours has run, so it finds the log itself.
static void note(enum EventKind Kind, const char *Text) {
  static struct LogHeader *Log;
  static bool Tried;
  int Saved = errno;
  if (!__atomic_load_n(&Tried, __ATOMIC_ACQUIRE)) {
    char Path[LogPathSize];
    __atomic_store_n(&Log, findLog(Path), __ATOMIC_RELAXED);
    __atomic_store_n(&Tried, true, __ATOMIC_RELEASE);
  }
  if (Log && Text && !isRepeat(Text))
    appendEvent(Log, Kind, Text, 0, 0);
  errno = Saved;
}

#define WRAP(Result, Name, ...)                                                \
  Result real_##Name(__VA_ARGS__) __asm__("__real_" #Name);                    \
  Result wrap_##Name(__VA_ARGS__) OF_MODULE("__wrap_" #Name);                  \
  Result wrap_##Name(__VA_ARGS__)

/// Tells the fork server of a call of getenv(). It is defined in ForkServer.c.
void serveLate(const char *Variable) OF_MODULE("__clang_impact_serve_late");

WRAP(char *, getenv, const char *Name) {
  if (serveLate)
    serveLate(Name);
  note(EventVariable, Name);
  return real_getenv(Name);
}

WRAP(char *, secure_getenv, const char *Name) {
  note(EventVariable, Name);
  return real_secure_getenv(Name);
}

WRAP(char *, setlocale, int Category, const char *Locale) {
  static const char *const Names[] = {
      "LANG",        "LC_ALL",      "LC_COLLATE", "LC_CTYPE",
      "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME"};
  if (Locale && !*Locale)
    for (size_t I = 0; I != sizeof Names / sizeof *Names; ++I)
      note(EventVariable, Names[I]);
  return real_setlocale(Category, Locale);
}

// To the kernel it is a fork(), but it runs no handler.
WRAP(pid_t, _Fork, void) {
  note(EventSharedCounters, "");
  return real__Fork();
}
