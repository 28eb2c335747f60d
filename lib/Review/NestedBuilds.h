// The tests that compile the project's files in a build of their own.

#ifndef CLANG_IMPACT_LIB_REVIEW_NESTEDBUILDS_H
#define CLANG_IMPACT_LIB_REVIEW_NESTEDBUILDS_H

#include "VersionPair.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// Such a build has neither coverage nor an index. The baseline tells which
/// files it read, and what it may call is told from the names in those.
class NestedBuilds {
public:
  /// The other version of \p Versions must be the work tree.
  explicit NestedBuilds(VersionPair &Versions);

  /// Returns the tests whose nested build may run a line of the work tree.
  TestSet testsReaching(StringRef Path, uint32_t Line);

private:
  struct Build {
    uint32_t Test = 0;
    /// The C and C++ files of the project that the test read.
    std::vector<StringRef> Files;
    /// The names that its programs may use. It is filled in on first use.
    std::optional<llvm::StringSet<>> Used;
  };

  llvm::StringSet<> findUsedNames(ArrayRef<StringRef> Files);

  VersionPair &Versions;
  std::vector<Build> Builds;
};

} // namespace impact

#endif
