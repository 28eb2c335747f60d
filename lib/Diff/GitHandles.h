// libgit2's objects, with owners.

#ifndef CLANG_IMPACT_LIB_DIFF_GITHANDLES_H
#define CLANG_IMPACT_LIB_DIFF_GITHANDLES_H

#include "clang-impact/Support/LLVM.h"
#include <git2.h>

namespace impact {

template <class T, void (*Free)(T *)> class Owned {
public:
  Owned() = default;
  Owned(const Owned &) = delete;
  ~Owned() { Free(Pointer); }

  operator T *() const { return Pointer; }
  T **out() { return &Pointer; }

private:
  T *Pointer = nullptr;
};

using Repository = Owned<git_repository, git_repository_free>;
using Object = Owned<git_object, git_object_free>;
using Tree = Owned<git_tree, git_tree_free>;

inline void startGit() {
  [[maybe_unused]] static int Once = git_libgit2_init();
}

/// Opens the repository that holds \p Folder. Returns whether that worked.
inline bool openRepository(Repository &Opened, StringRef Folder) {
  startGit();
  return git_repository_open_ext(Opened.out(), Folder.str().c_str(),
                                 GIT_REPOSITORY_OPEN_CROSS_FS, nullptr) == 0;
}

} // namespace impact

#endif
