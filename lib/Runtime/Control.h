// The far end of the control socket, for the supervisor and the fork server.
// Inline, because the fork server should add no symbols to the user's modules.

#ifndef CLANG_IMPACT_RUNTIME_CONTROL_H
#define CLANG_IMPACT_RUNTIME_CONTROL_H

#include "Protocol.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { GraceMilliseconds = 1000 };

static inline bool receive(void *Bytes, size_t Size) {
  for (char *Next = Bytes, *End = Next + Size; Next != End;) {
    ssize_t Got = TEMP_FAILURE_RETRY(read(ControlDescriptor, Next, End - Next));
    if (Got <= 0)
      return false;
    Next += Got;
  }
  return true;
}

/// Returns the words of the next request and a null pointer, in one block from
/// malloc(); null once Runner has hung up.
static inline char **readRequest(int *Count) {
  uint32_t Size = 0;
  if (!receive(&Size, sizeof Size))
    return NULL;
  // There are no more words than bytes.
  char **Words = malloc((Size + 1) * sizeof(char *) + Size);
  char *Text = Words ? (char *)(Words + Size + 1) : NULL;
  if (!Text || !receive(Text, Size)) {
    free(Words);
    return NULL;
  }
  *Count = 0;
  for (char *Word = Text; Word != Text + Size; Word += strlen(Word) + 1)
    Words[(*Count)++] = Word;
  Words[*Count] = NULL;
  return Words;
}

static inline void sendReply(struct Reply Sent) {
  send(ControlDescriptor, &Sent, sizeof Sent, MSG_NOSIGNAL);
}

/// Makes this process inherit its orphaned descendants, and blocks SIGCHLD.
/// Returns the descriptor for awaitTest(), and the mask that children are to
/// get back.
static inline int watchChildren(sigset_t *Before) {
  prctl(PR_SET_CHILD_SUBREAPER, 1L);
  sigset_t Signals;
  sigemptyset(&Signals);
  sigaddset(&Signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &Signals, Before);
  return signalfd(-1, &Signals, SFD_CLOEXEC | SFD_NONBLOCK);
}

static inline uint64_t nanoseconds(void) {
  struct timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * UINT64_C(1000000000) + Now.tv_nsec;
}

/// Waits for \p Test, started at \p Began, gives what it leaves running a
/// moment to finish, and replies. Returns false if Runner hung up first.
static inline bool awaitTest(int Watch, pid_t Test, uint64_t Began) {
  struct Reply Ended = {.Kind = ReplyEnded};
  for (int Patience = -1;;) {
    struct pollfd Sources[] = {{ControlDescriptor, POLLRDHUP, 0},
                               {Watch, POLLIN, 0}};
    if (TEMP_FAILURE_RETRY(poll(Sources, 2, Patience)) < 0 ||
        Sources[0].revents)
      return false;
    struct signalfd_siginfo Signal;
    while (read(Watch, &Signal, sizeof Signal) > 0) {
    }

    int Status = 0;
    pid_t Child = 0;
    while ((Child = waitpid(-1, &Status, WNOHANG | __WALL)) > 0)
      if (Child == Test) {
        Ended.Status = Status;
        Ended.Nanoseconds = nanoseconds() - Began;
      }
    if (!Ended.Nanoseconds)
      continue;
    Ended.Leftovers = Child == 0;
    Patience = GraceMilliseconds -
               (int)((nanoseconds() - Began - Ended.Nanoseconds) / 1000000);
    if (!Ended.Leftovers || Patience <= 0) {
      sendReply(Ended);
      return true;
    }
  }
}

#endif
