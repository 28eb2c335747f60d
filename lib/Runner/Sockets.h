// The calls by which a process reaches another. Each tells of a channel that is
// served or connected to, by a name that is the same from both of its ends.

#ifndef CLANG_IMPACT_LIB_RUNNER_SOCKETS_H
#define CLANG_IMPACT_LIB_RUNNER_SOCKETS_H

#include "FileCalls.h"

namespace impact {

/// Decodes the calls on sockets. The socket of each call is its first argument.
class Sockets {
public:
  void bind(const FileCall &Call);
  void listen(const FileCall &Call);
  /// Tells of a call that connects or sends to the address at \p Address.
  void reach(const FileCall &Call, uint64_t Address, uint64_t Size);
  void send(const FileCall &Call);

private:
  void findPorts(const FileCall &Call);

  /// The processes and descriptors of sockets for which the kernel is to choose
  /// a port.
  std::vector<std::pair<pid_t, int>> Unnumbered;
};

} // namespace impact

#endif
