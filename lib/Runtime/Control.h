// The far end of the control socket, for the supervisor and the fork server.

#ifndef CLANG_IMPACT_RUNTIME_CONTROL_H
#define CLANG_IMPACT_RUNTIME_CONTROL_H

#include "Protocol.h"
#include <signal.h>
#include <stdbool.h>

/// The words of the next request and a null pointer, in one block from
/// malloc(); null once Runner has hung up.
char **readRequest(int *Count);

void sendReply(struct Reply Sent);

/// Makes this process inherit its orphaned descendants, and blocks SIGCHLD.
/// Returns the descriptor for awaitTest(), and the mask that children are to
/// get back.
int watchChildren(sigset_t *Before);

uint64_t nanoseconds(void);

/// Waits for \p Test, started at \p Began, gives what it leaves running a
/// moment to finish, and replies. False if Runner hung up first.
bool awaitTest(int Watch, pid_t Test, uint64_t Began);

#endif
