// What depends on the outputs of the steps of the build.

#ifndef CLANG_IMPACT_LIB_SELECT_OUTPUTUSERS_H
#define CLANG_IMPACT_LIB_SELECT_OUTPUTUSERS_H

#include "Resources.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace impact {

class OutputUsers {
public:
  OutputUsers(const SelectionInput &In, ArrayRef<PlannedTest> Tests);

  /// Notes the users of \p Path. What the build has made afresh is compared by
  /// other detectors, unless it is machine code.
  void add(StringRef Path, const Cause &Why, ChangedResources &Found) const;
  bool isMachineCode(StringRef Path) const { return Linkers.contains(Path); }

  /// The outputs of the steps that read \p Path, directly or not. With \p As,
  /// the first step must have found the path like that.
  llvm::SetVector<StringRef> madeFrom(StringRef Path,
                                      const FileState *As = nullptr) const;

private:
  const SelectionInput &In;
  llvm::StringMap<llvm::SetVector<const LinkedModule *>> Linkers, Includers;
  llvm::StringMap<std::set<FileState>> Read;
  llvm::StringMap<std::vector<const BuildStep *>> Steps;
};

} // namespace impact

#endif
