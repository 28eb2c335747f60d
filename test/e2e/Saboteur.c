// Preloaded into clang-impact alone. With SABOTAGE=kill the process dies at its
// SABOTAGE_AT-th write, rename or removal of a file. With SABOTAGE=fill every
// write from that one on finds the disk full. It says when it strikes.

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_long Left;
static bool Kills;

__attribute__((constructor)) static void readPlan(void) {
  Left = atol(getenv("SABOTAGE_AT"));
  Kills = *getenv("SABOTAGE") == 'k';
  unsetenv("LD_PRELOAD");
}

static bool strikes(void) {
  long Now = --Left;
  if (Now == 0)
    fputs("SABOTAGED\n", stderr);
  if (Now <= 0 && Kills)
    kill(getpid(), SIGKILL);
  return Now <= 0;
}

static bool isFull(int File) {
  struct stat Status;
  if (fstat(File, &Status) != 0 || !S_ISREG(Status.st_mode) || !strikes())
    return false;
  errno = ENOSPC;
  return true;
}

#define REAL(Name) ((__typeof__(&Name))dlsym(RTLD_NEXT, #Name))

ssize_t write(int File, const void *Data, size_t Size) {
  return isFull(File) ? -1 : REAL(write)(File, Data, Size);
}

ssize_t pwrite64(int File, const void *Data, size_t Size, off64_t At) {
  return isFull(File) ? -1 : REAL(pwrite64)(File, Data, Size, At);
}

int rename(const char *From, const char *To) {
  if (Kills)
    strikes();
  return REAL(rename)(From, To);
}

int remove(const char *Path) {
  if (Kills)
    strikes();
  return REAL(remove)(Path);
}
