#include "clang-impact/Diff/Tracking.h"
#include "GitHandles.h"
#include "clang-impact/Diff/Change.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>

namespace impact {

void followRepository(StringRef Folder, std::vector<std::string> &Files) {
  Repository Opened;
  Owned<git_index, git_index_free> Tracked;
  if (!openRepository(Opened, Folder) ||
      git_repository_index(Tracked.out(), Opened) != 0)
    return;
  std::string Way = pathInRepository(Folder);
  auto IsIgnored = [&](const std::string &Name) {
    int Ignored = 0;
    git_ignore_path_is_ignored(&Ignored, Opened, (Way + Name).c_str());
    return Ignored != 0;
  };
  if (!Way.empty() && IsIgnored(""))
    return;
  llvm::erase_if(Files, IsIgnored);
  for (size_t I = 0; const auto *Entry = git_index_get_byindex(Tracked, I); ++I)
    if (Entry->mode != GIT_FILEMODE_COMMIT)
      Files.push_back(
          std::filesystem::path(Entry->path).lexically_relative(Way));
}

Digest checkedOutRevision(StringRef Folder) {
  Repository Opened;
  Owned<git_index, git_index_free> Tracked;
  if (!openRepository(Opened, Folder) ||
      git_repository_index(Tracked.out(), Opened) != 0)
    return 0;
  Hasher State;
  if (git_oid Head; git_reference_name_to_id(&Head, Opened, "HEAD") == 0)
    State.add(git_oid_tostr_s(&Head));
  for (size_t I = 0; const auto *Entry = git_index_get_byindex(Tracked, I); ++I)
    State.add(Entry->path).add(git_oid_tostr_s(&Entry->id));
  return State.digest();
}

} // namespace impact
