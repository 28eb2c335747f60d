// The targets that tests need, by what they were seen to use.

#ifndef CLANG_IMPACT_RECORD_NEEDS_H
#define CLANG_IMPACT_RECORD_NEEDS_H

#include "clang-impact/Record/Outline.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

/// Finds the targets that files and tests need. Where it cannot tell, the
/// answer holds DefaultTarget. It is for one thread at a time.
class Needs {
public:
  /// \p Targets and \p Base must outlive this object.
  Needs(const ProjectTargets &Targets, const Baseline &Base);

  /// Whether the baseline says what each target makes.
  bool isKnown() const {
    return !Targets.Graph.empty() && !Base.Build.Products.empty();
  }

  /// Returns the target that makes a portable path, and those that made what
  /// its steps read, whether or not the build declares that.
  const TargetSet &ofFile(StringRef Path);
  /// Returns the targets that ofFile() gives for all that the build makes in a
  /// folder.
  const TargetSet &ofFolder(StringRef Path);
  /// Returns the targets that the recorded cases of \p Program have used. The
  /// program needs those to list its cases.
  const TargetSet &ofCases(StringRef Program);
  /// Adds to ofCases() the targets that are named by the commands with which
  /// harnesses list their cases.
  void addListers(ArrayRef<Entry> Entries, const Roots &Paths);
  /// Returns the targets that \p Test needs. \p Source is the test's entry in
  /// the folder of \p Paths, if it is known. \p IsWatched says that a use of
  /// anything else would be noticed.
  TargetSet ofTest(const PlannedTest &Test, const Entry *Source,
                   const Roots &Paths, bool IsWatched);

  /// The portable paths of all that \p Names make.
  llvm::StringSet<> outputsOf(const TargetSet &Names) const;

  const ProjectTargets &Targets;

private:
  void addRecorded(const RecordedTest &Test, TargetSet &Into);
  TargetSet helpers() const;

  const Baseline &Base;
  /// For each path, the name of the target that makes it, and the outputs that
  /// it was made from.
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
