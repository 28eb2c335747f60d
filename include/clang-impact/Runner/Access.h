// What a traced process is about to do.

#ifndef CLANG_IMPACT_RUNNER_ACCESS_H
#define CLANG_IMPACT_RUNNER_ACCESS_H

#include "clang-impact/Support/LLVM.h"
#include <functional>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace impact {

/// A thread that waits in a system call.
struct Caller {
  /// Copies \p Size bytes at \p From in the thread's memory to \p To. Returns
  /// false, with errno set, unless all of them came.
  bool read(uint64_t From, void *To, size_t Size) const;
  std::optional<std::string> text(uint64_t From) const;
  /// Returns the target of one of the thread's links in /proc, such as "cwd",
  /// or "" if it cannot be read.
  std::string link(const Twine &Name) const;
  /// Whether the dynamic linker makes the call.
  bool isLoader() const;
  /// Returns the command of a call that starts a program.
  std::vector<std::string> command() const;

  pid_t Thread = 0;
  /// The addresses of the instruction that makes the call, and of that command.
  uint64_t Address = 0, Command = 0;
};

/// The ids of a thread's process and of the parent of that; 0 if it is gone.
struct Lineage {
  pid_t Process = 0, Parent = 0;
  /// When the process started, which tells it from a later one with its id.
  uint64_t Birth = 0;
};
Lineage lineageOf(pid_t Thread);

struct Access {
  enum class Kind : uint8_t {
    // For the kinds up to Append, the text is an absolute path.
    /// A program is started.
    Start,
    Read,
    List,
    /// The path is only looked at, or looked for in vain.
    Probe,
    /// A folder or a symbolic link is made.
    Make,
    /// Nothing of what was at the path is left.
    Replace,
    Change,
    Append,
    // For these two kinds, the text names a socket, a FIFO or shared memory.
    Serve,
    Connect,
    /// A second thread is started, or a process that shares its parent's
    /// counters.
    Thread,
    /// The text says why some uses of files may not be seen.
    Unseen,
  };

  bool writes() const {
    return What == Kind::Make || What == Kind::Replace ||
           What == Kind::Change || What == Kind::Append;
  }

  Kind What;
  StringRef Text;
  const Caller &By;
};

/// Hears of each access. It is called on a thread of its own, while the caller
/// waits.
using AccessListener = std::function<void(const Access &)>;

} // namespace impact

#endif
