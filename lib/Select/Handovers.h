// Files that one test writes and a later one uses.

#ifndef CLANG_IMPACT_LIB_SELECT_HANDOVERS_H
#define CLANG_IMPACT_LIB_SELECT_HANDOVERS_H

#include "clang-impact/Select/Selection.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// Tells which test hands a file to which. Tests are indices into
/// Selection::Tests.
class Handovers {
public:
  explicit Handovers(ArrayRef<PlannedTest> Tests);

  /// The test from which \p Taker gets a file: one that sets it up, or else the
  /// last one before it that writes the file.
  std::optional<uint32_t> giverOf(const FileState &File, uint32_t Taker) const;
  /// Returns all handovers, with each pair of tests once. A test whose inputs
  /// are not known may take a file from any that it depends on.
  std::vector<Handover> all() const;

private:
  ArrayRef<PlannedTest> Tests;
  llvm::StringMap<std::vector<uint32_t>> Writers;
};

} // namespace impact

#endif
