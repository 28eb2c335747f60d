#include "clang-impact/Support/FolderLock.h"
#include "llvm/Support/Errno.h"
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace impact {

FolderLock::FolderLock(StringRef Folder)
    : File(open(Folder.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

FolderLock::~FolderLock() { close(File); }

bool FolderLock::tryToTake() {
  return flock(File, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void FolderLock::take() {
  llvm::sys::RetryAfterSignal(-1, flock, File, LOCK_EX);
}

} // namespace impact
