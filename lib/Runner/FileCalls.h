// What a system call will do to the files that it names. The kernel tells of a
// call before it is made, so the outcome is worked out from what is there.

#ifndef CLANG_IMPACT_LIB_RUNNER_FILECALLS_H
#define CLANG_IMPACT_LIB_RUNNER_FILECALLS_H

#include "clang-impact/Runner/Access.h"
#include <linux/types.h>
#include <sys/stat.h>

namespace impact {

/// One system call, and the listener that is told of its effects. Paths are
/// absolute. An empty one names nothing, and is passed over.
struct FileCall {
  /// Stands for the number of a folder's argument, if the call has none.
  static constexpr int WorkingFolder = -1;

  /// The path in the argument \p Path, from the folder in the argument
  /// \p Folder.
  std::string path(int Folder, int Path) const;
  std::string resolve(int Folder, StringRef Spelled) const;
  /// The path of the open file in an argument.
  std::string descriptor(int Argument) const;

  void tell(Access::Kind What, StringRef Text) const;
  void probe(const std::string &Path) const { tell(Access::Kind::Probe, Path); }
  void open(const std::string &Path, uint64_t Flags) const;
  /// Tells of a call that fails if there is something at \p Path.
  void make(Access::Kind What, const std::string &Path) const;
  /// Tells of a call that fails if there is nothing at \p Path.
  void alter(Access::Kind What, const std::string &Path) const;
  void link(const std::string &From, const std::string &To, bool Moves) const;
  void start(const std::string &Program) const;

  const Caller &By;
  const __u64 *Arguments;
  const AccessListener &Hear;
};

} // namespace impact

#endif
