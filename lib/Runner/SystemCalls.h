// The system calls that are traced, and what each of them means.

#ifndef CLANG_IMPACT_LIB_RUNNER_SYSTEMCALLS_H
#define CLANG_IMPACT_LIB_RUNNER_SYSTEMCALLS_H

#include "clang-impact/Runner/Access.h"
#include <linux/seccomp.h>

namespace impact {

class Sockets;

/// Returns a seccomp filter that has the traced calls wait for its listener.
StringRef tracingFilter(bool WithLinks);

/// Tells \p Hear what a call that has not yet been made will do.
void decodeCall(const seccomp_notif &Call, Sockets &Opened,
                const AccessListener &Hear);

} // namespace impact

#endif
