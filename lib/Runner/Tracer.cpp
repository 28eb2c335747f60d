#include "Tracer.h"
#include "Sockets.h"
#include "SystemCalls.h"
#include "llvm/Support/Errno.h"
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace impact {

Tracer::Tracer(int Listener, AccessListener Hear)
    : Listener(Listener), Stop(eventfd(0, EFD_CLOEXEC)), Hear(std::move(Hear)),
      Server([this] { serve(); }) {}

Tracer::~Tracer() {
  eventfd_write(Stop, 1);
  Server.join();
  close(Stop);
  close(Listener);
}

void Tracer::between(function_ref<void()> Work) {
  std::lock_guard Guard(Lock);
  Work();
}

void Tracer::serve() {
  // Since Linux 6.6: a caller and this thread take turns on one processor.
  constexpr unsigned long SetFlags = SECCOMP_IOW(4, uint64_t), TakeTurns = 1;
  ioctl(Listener, SetFlags, TakeTurns);

  Sockets Opened;
  pollfd Sources[] = {{Listener, POLLIN, 0}, {Stop, POLLIN, 0}};
  while (llvm::sys::RetryAfterSignal(-1, poll, std::data(Sources), 2, -1) > 0 &&
         Sources[0].revents & POLLIN && !Sources[1].revents) {
    seccomp_notif Call = {};
    if (ioctl(Listener, SECCOMP_IOCTL_NOTIF_RECV, &Call) != 0)
      continue;
    between([&] {
      if (Hear)
        decodeCall(Call, Opened, Hear);
    });
    seccomp_notif_resp Answer = {.id = Call.id,
                                 .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    llvm::sys::RetryAfterSignal(-1, ioctl, Listener, SECCOMP_IOCTL_NOTIF_SEND,
                                &Answer);
  }
}

} // namespace impact
