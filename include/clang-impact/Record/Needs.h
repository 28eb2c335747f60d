// The targets that tests need, by what they were seen to use.

#ifndef CLANG_IMPACT_RECORD_NEEDS_H
#define CLANG_IMPACT_RECORD_NEEDS_H

#include "clang-impact/Record/Outline.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

/// Where it cannot tell, the answer holds DefaultTarget. It is for one thread
/// at a time.
class Needs {
public:
  /// Both must outlive it.
  Needs(const ProjectTargets &Targets, const Baseline &Base);

  /// Whether the baseline says what each target makes.
  bool isKnown() const {
    return !Targets.Graph.empty() && !Base.Build.Products.empty();
  }

  /// The target that makes a portable path, and those that made what its steps
  /// read, whether or not the build declares that.
  const TargetSet &ofFile(StringRef Path);
  /// The same for all that the build makes in a folder.
  const TargetSet &ofFolder(StringRef Path);
  /// What the recorded cases of a program have used. It needs that to list
  /// them.
  const TargetSet &ofCases(StringRef Program);
  /// Adds to that what the commands name with which harnesses list their cases.
  void addListers(ArrayRef<Entry> Entries, const Roots &Paths);
  /// \p Source is the test's entry in the folder of \p Paths, if it is known.
  /// \p IsWatched says that a use of anything else would be noticed.
  TargetSet ofTest(const PlannedTest &Test, const Entry *Source,
                   const Roots &Paths, bool IsWatched);

  /// The portable paths of all that \p Names make.
  llvm::StringSet<> outputsOf(const TargetSet &Names) const;

  const ProjectTargets &Targets;

private:
  void addRecorded(const RecordedTest &Test, TargetSet &Into);
  TargetSet helpers() const;

  const Baseline &Base;
  /// By path, the name of its target, and the outputs that it was made from.
  std::map<StringRef, StringRef> Makers;
  llvm::StringMap<std::vector<StringRef>> Sources;
  llvm::StringMap<std::vector<const RecordedTest *>> Cases;
  llvm::StringMap<TargetSet> OfFiles, OfFolders, OfPrograms;
};

inline void add(TargetSet &Into, const TargetSet &More) {
  Into.insert(More.begin(), More.end());
}

} // namespace impact

#endif
