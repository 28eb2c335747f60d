// A change in the terms of the baseline.

#ifndef CLANG_IMPACT_REVIEW_PLACEDCHANGE_H
#define CLANG_IMPACT_REVIEW_PLACEDCHANGE_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Diff/Change.h"
#include "clang-impact/Project/Settings.h"
#include <set>

namespace impact {

/// Returns the C and C++ files in scope that the units compile or include.
std::set<std::string> filesInScope(const Index &Units, const Scope &Under);

/// Returns how the work tree's files in scope differ from the baseline's.
/// \p Units are those of the work tree.
Expected<Change> findDrift(const Baseline &Base, const Index &Units,
                           const Scope &Under, FileReader Read);

/// A change with its old side in the baseline's terms.
struct PlacedChange {
  FileChange File;
  /// The baseline's name for the file, or the diff's if it has no such file.
  std::string Path;
  /// The edits that lead from the baseline's text to the old side of the
  /// change.
  std::vector<Edit> Since;
};

/// Returns the part of \p Diff that is in scope. \p Drift is the work tree
/// against the baseline, which tells what files were renamed before the diff's
/// old side.
Expected<std::vector<PlacedChange>>
placeChange(const Change &Diff, const Change &Drift, const Baseline &Base,
            const Index &Units, const Scope &Under);

} // namespace impact

#endif
