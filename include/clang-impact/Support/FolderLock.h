// Keeps two commands from working in one folder at once.

#ifndef CLANG_IMPACT_SUPPORT_FOLDERLOCK_H
#define CLANG_IMPACT_SUPPORT_FOLDERLOCK_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// An exclusive lock on a folder. The lock is on the folder itself, so it
/// leaves no file, and it ends with the process. LLVM's locks need a file that
/// can be written.
class FolderLock {
public:
  /// Opens \p Folder without locking it. If there is no such folder, taking the
  /// lock does nothing.
  explicit FolderLock(StringRef Folder);
  FolderLock(const FolderLock &) = delete;
  ~FolderLock();

  /// Takes the lock without waiting. Returns false if another process has it.
  bool tryToTake();
  void take();

private:
  int File;
};

} // namespace impact

#endif
