// Does what its arguments say, one after another. The functions without
// parameters mark what ran.

#include <arpa/inet.h>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

int inLibrary(void);
void marked(void) {}

/// The count of the second branch is that of the function less the first's.
int forks(void) {
  if (fork() == 0)
    _exit(0);
  else
    return wait(NULL);
}

static int visit(const char *Path, const struct stat *Status, int Kind) {
  return 0;
}

static int listFolder(const char *Path) {
  DIR *Folder = opendir(Path);
  return !Folder || !readdir(Folder);
}

static int useSocket(const char *Path, int Serves) {
  struct sockaddr_un Address = {.sun_family = AF_UNIX};
  strncpy(Address.sun_path, Path, sizeof Address.sun_path - 1);
  int Socket = socket(AF_UNIX, SOCK_STREAM, 0);
  if (!Serves)
    return connect(Socket, (struct sockaddr *)&Address, sizeof Address);
  return bind(Socket, (struct sockaddr *)&Address, sizeof Address) ||
         listen(Socket, 1);
}

static int runPlugin(const char *Name) {
  void *Plugin = dlopen(Name, RTLD_NOW);
  return !Plugin || ((int (*)(void))dlsym(Plugin, "inPlugin"))() ||
         dlclose(Plugin);
}

/// Leaves a process in a session of its own, and writes its id to \p Path.
static int leaveDaemon(const char *Path) {
  pid_t Child = fork();
  if (Child == 0) {
    setsid();
    pause();
  }
  FILE *File = fopen(Path, "w");
  return fprintf(File, "%d", Child) < 0 || fclose(File);
}

static int spawnBare(char *Program) {
  char *Command[] = {Program, "mark", NULL};
  pid_t Child = 0;
  int Status = 1;
  return posix_spawn(&Child, Program, NULL, NULL, Command, Command + 2) ||
         waitpid(Child, &Status, 0) < 0 || Status;
}

static long sharedBytes(void) {
  struct stat Log = {0};
  stat(getenv("CLANG_IMPACT_LOG"), &Log);
  return Log.st_blocks * 512;
}

/// Forks until some memory of the ended children is given back, while one child
/// lives on. Different code runs in each of the three kinds of process.
static int crowd(void) {
  int Gate[2];
  pipe(Gate);
  if (fork() == 0) {
    char Byte = 0;
    read(Gate[0], &Byte, 1);
    _exit(inLibrary());
  }
  int Shrank = 0;
  for (long Count = 0, Most = 0; !Shrank && Count != 20000; ++Count) {
    if (fork() == 0)
      _exit(Count == 0 ? marked(), 0 : 0);
    wait(NULL);
    long Now = sharedBytes();
    Shrank = Now < Most / 2;
    Most = Now > Most ? Now : Most;
  }
  write(Gate[1], "", 1);
  wait(NULL);
  return forks() < 0 || !Shrank;
}

/// Not 0 if it went wrong.
static int act(const char *Verb, char *Object) {
#define ON(Word, Action)                                                       \
  if (strcmp(Verb, Word) == 0)                                                 \
  return Action
  glob_t Found;
  struct stat Status;
  ON("mark", (marked(), 0));
  ON("library", inLibrary());
  ON("plugin", runPlugin(Object));
  ON("fork", forks() < 0);
  ON("crowd", crowd());
  ON("abort", (abort(), 0));
  ON("_exit", (_exit(0), 0));
  ON("kill", raise(SIGKILL));
  ON("exec", execlp(Object, Object, (char *)NULL));
  ON("spawn-bare", spawnBare(Object));
  ON("clearenv", clearenv());
  ON("system", system(Object));
  ON("daemon", leaveDaemon(Object));
  ON("open", (open(Object, O_RDONLY), 0));
  ON("fopen", !fopen(Object, "r"));
  ON("write", !fopen(Object, "w"));
  ON("append", !fopen(Object, "a"));
  ON("take", rename(Object, "taken"));
  ON("stat", stat(Object, &Status));
  ON("chdir", chdir(Object));
  ON("opendir", listFolder(Object));
  ON("glob", glob(Object, 0, NULL, &Found));
  ON("walk", ftw(Object, visit, 4));
  ON("serve", useSocket(Object, 1));
  ON("connect", useSocket(Object, 0));
  return 1;
}

int main(int Count, char **Words) {
  for (int I = 1; I != Count; ++I) {
    char *Verb = strsep(&Words[I], "=");
    if (act(Verb, Words[I]) != 0)
      return 1;
  }
  return 0;
}
