// The impact model applied to a baseline and a change.

#ifndef CLANG_IMPACT_PLAN_RANKING_H
#define CLANG_IMPACT_PLAN_RANKING_H

#include "clang-impact/Catalog/Catalog.h"
#include "clang-impact/Diff/Change.h"
#include "clang-impact/Model/Model.h"
#include "clang-impact/Plan/Selection.h"
#include <set>

namespace impact {

/// The C and C++ files in scope that the units compile or include.
std::set<std::string> filesInScope(const Index &Units, const Scope &Under);

/// A change with its old side in the baseline's terms.
struct PlacedChange {
  FileChange File;
  /// The baseline's name for the file, or the diff's if it has no such file.
  std::string Path;
  /// From the baseline's text to the old side of the change.
  std::vector<Edit> Since;
};

/// The part of \p Diff that is in scope. \p Drift is the work tree against the
/// baseline, which tells what files were renamed before the diff's old side.
Expected<std::vector<PlacedChange>>
placeChange(const Change &Diff, const Change &Drift, const Baseline &Base,
            const Index &Units, const Scope &Under);

struct RankedTest {
  const PlannedTest *Test = nullptr;
  const CatalogRow *Row = nullptr;
  Measures Measured;
  Levels Level;
};

struct RankedFeature {
  std::string Name;
  std::vector<const PlannedTest *> Tests;
  Measures Measured;
  Levels Level;
};

/// Both lists are in the order in which to run them.
struct Ranking {
  double Lambda = 0;
  ChangeSize Size;
  std::vector<RankedTest> Tests;
  /// Tests that the catalog gives no feature are in one without a name.
  std::vector<RankedFeature> Features;
};

struct RankingRequest {
  const Baseline &Base;
  /// Of the version under test.
  const ClassGraph &Graph;
  const Scope &Under;
  ArrayRef<PlacedChange> Changed;
  const Catalog &Known;
  /// Nothing stands for `auto`.
  std::optional<double> Lambda;
  bool WithFeatures = false;
};

/// Adds to \p Planned a selected test for each row of the catalog that matches
/// none, so that it is not lost.
void addUnrecorded(Selection &Planned, const Catalog &Known);

Ranking rankTests(const Selection &Planned, const RankingRequest &Request);

} // namespace impact

#endif
