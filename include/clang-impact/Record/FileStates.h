// The state of files and folders as tests and the build see them.

#ifndef CLANG_IMPACT_RECORD_FILESTATES_H
#define CLANG_IMPACT_RECORD_FILESTATES_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Build/Surroundings.h"
#include "clang-impact/Record/Checkout.h"

namespace impact {

class FileStates {
public:
  /// Makes an observer of files. What the tests of \p Base write is left out of
  /// listings, so that a folder is the same before they have run and after.
  /// \p Paths are those of \p Space or of its tests.
  FileStates(const Checkout &Space, const Roots &Paths, const Baseline &Base);

  FileState observe(StringRef Path, FileState::Kind What);
  std::vector<FileState> observeBytes(ArrayRef<std::string> Paths);
  bool isOutput(StringRef Path) const { return Now.Hidden.contains(Path); }

  /// Returns the states of the files of the repository, less our own.
  std::vector<FileState> observeRepository();
  /// Returns the sorted paths of the repository's files that are not as in the
  /// baseline.
  const std::vector<std::string> &changedFiles();

private:
  StringRef originOf(const std::string &Copy) const;

  const Baseline &Base;
  Surroundings Now;
  std::string BaselinePath;
  std::optional<std::vector<std::string>> Changed;
  std::map<std::pair<std::string, FileState::Kind>, Digest> Known;
};

} // namespace impact

#endif
