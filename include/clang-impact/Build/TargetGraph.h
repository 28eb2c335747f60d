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
  /// A test names them.
  TargetSet Needed;
  /// A test may use them, or may be that they do not build.
  TargetSet Wanted;
};

class TargetGraph {
public:
  /// It is empty for a build whose targets are not known.
  explicit TargetGraph(std::vector<Target> All = {});

  ArrayRef<Target> all() const { return Targets; }
  bool empty() const { return Targets.empty(); }
  /// These three give null if there is none.
  const Target *find(StringRef Name) const;
  /// The target that compiles or links the file at a portable path.
  const Target *makerOf(StringRef Path) const;
  /// The target whose cases \p Test stands for until it is built.
  const Target *behindPlaceholder(const Entry &Test) const;

  /// \p Names and all that they depend on. DefaultTarget is spelled out.
  TargetSet closure(const TargetSet &Names) const;
  /// The targets whose files the command or the properties of \p Test name.
  TargetSet namedBy(const Entry &Test, const Roots &Paths) const;
  /// \p Entries is called only if the default target leaves out a file.
  Expected<ExtraTargets>
  findExtras(function_ref<Expected<std::vector<Entry>>()> Entries,
             const Roots &Paths) const;

private:
  std::vector<Target> Targets;
  /// Positions in Targets.
  llvm::StringMap<size_t> ByName, ByOutput;
};

} // namespace impact

#endif
