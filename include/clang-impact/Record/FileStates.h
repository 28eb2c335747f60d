// The state of files and folders as tests and the build see them.

#ifndef CLANG_IMPACT_RECORD_FILESTATES_H
#define CLANG_IMPACT_RECORD_FILESTATES_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Record/Checkout.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

class FileStates {
public:
  /// What the tests of \p Base write is left out of listings, so that a folder
  /// is the same before they have run and after.
  FileStates(const Checkout &Space, const Baseline &Base);

  FileState observe(StringRef Path, FileState::Kind What);
  std::vector<FileState> observeBytes(ArrayRef<std::string> Paths);
  bool isOutput(StringRef Path) const { return Outputs.contains(Path); }

private:
  Digest list(const std::string &Folder) const;
  StringRef originOf(const std::string &Copy) const;

  Roots Paths;
  ArrayRef<Module> Modules;
  llvm::StringSet<> Outputs;
  std::map<std::pair<std::string, FileState::Kind>, Digest> Known;
};

} // namespace impact

#endif
