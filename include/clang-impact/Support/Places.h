// Which of the paths that a process uses can be inputs, and what they are
// called.

#ifndef CLANG_IMPACT_SUPPORT_PLACES_H
#define CLANG_IMPACT_SUPPORT_PLACES_H

#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// Whether \p Path is \p Folder or below it.
bool isWithin(StringRef Path, StringRef Folder);

/// Whether a portable path is where a tool keeps a cache or a log for itself.
bool isToolCache(StringRef Portable);

/// Whether a portable path is in git's own folder.
bool isInGitFolder(StringRef Portable);

/// Gives portable names to the paths that processes use. It remembers its
/// answers, since they use the same paths over and over.
class Places {
public:
  explicit Places(const Roots &Paths);

  /// The portable path of an absolute one. A file of the repository outside the
  /// roots is named as in "../data/a.txt". Empty for a cache, and for what
  /// belongs to the machine, such as its name, its users or its temporary
  /// folder.
  const std::string &nameOf(StringRef Path);
  /// Returns Roots::identify() of \p Path, and remembers the answer.
  const std::string &identify(StringRef Path);

  const Roots &Paths;
  /// The top of the repository that holds the source root; empty if none does.
  const std::string Repository;

private:
  std::string findName(StringRef Path);
  bool isOfMachine(StringRef Path) const;

  /// Folders that only hold other things, and folders of caches.
  std::vector<std::string> Containers, Caches;
  llvm::StringMap<std::string> Names, Identities;
};

} // namespace impact

#endif
