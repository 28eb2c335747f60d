// The targets of a build, and those that tests name.

#ifndef CLANG_IMPACT_BUILD_TARGETGRAPH_H
#define CLANG_IMPACT_BUILD_TARGETGRAPH_H

#include "clang-impact/Project/Targets.h"
#include "clang-impact/Runner/Entry.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace impact {

/// Names of targets.
using TargetSet = std::set<std::string, std::less<>>;

/// Targets that the default one leaves out.
struct ExtraTargets {
  /// The targets that a test names.
  TargetSet Needed;
  /// The targets that a test may use, and that need not build.
  TargetSet Wanted;
};

class TargetGraph {
public:
  /// Makes the graph of \p All, which is empty for a build whose targets are
  /// not known.
  explicit TargetGraph(std::vector<Target> All = {});

  ArrayRef<Target> all() const { return Targets; }
  bool empty() const { return Targets.empty(); }
  /// The target called \p Name. This function and the next two return null if
  /// there is no such target.
  const Target *find(StringRef Name) const;
  /// The target that compiles or links the file at a portable path.
  const Target *makerOf(StringRef Path) const;
  /// The target whose cases \p Test stands for until it is built.
  const Target *behindPlaceholder(const Entry &Test) const;

  /// Returns \p Names and all that they depend on. DefaultTarget is replaced by
  /// the targets that it stands for.
  TargetSet closure(const TargetSet &Names) const;
  /// The targets whose files the command or the properties of \p Test name.
  TargetSet namedBy(const Entry &Test, const Roots &Paths) const;
  /// Returns the targets that tests use and that the default one leaves out.
  /// \p Entries is called only if the default target leaves out a file.
  Expected<ExtraTargets>
  findExtras(function_ref<Expected<std::vector<Entry>>()> Entries,
             const Roots &Paths) const;

private:
  std::vector<Target> Targets;
  /// The positions in Targets, by name and by the portable path of each output.
  llvm::StringMap<size_t> ByName, ByOutput;
};

} // namespace impact

#endif
