// Answers the system calls that a seccomp filter holds up.

#ifndef CLANG_IMPACT_LIB_RUNNER_TRACER_H
#define CLANG_IMPACT_LIB_RUNNER_TRACER_H

#include "clang-impact/Runner/Access.h"
#include <mutex>
#include <thread>

namespace impact {

class Tracer {
public:
  /// Takes over \p Listener, the descriptor of the filter.
  Tracer(int Listener, AccessListener Hear);
  Tracer(const Tracer &) = delete;
  ~Tracer();

  /// Runs \p Work at a time at which no call is being heard.
  void between(function_ref<void()> Work);
  /// Lets all further calls through unheard.
  void mute() {
    between([&] { Hear = nullptr; });
  }

private:
  void serve();

  int Listener, Stop;
  AccessListener Hear;
  std::mutex Lock;
  std::thread Server;
};

} // namespace impact

#endif
