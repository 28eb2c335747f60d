// Orders tests by applying the impact model to a baseline and a change.

#ifndef CLANG_IMPACT_RANK_RANKING_H
#define CLANG_IMPACT_RANK_RANKING_H

#include "clang-impact/Catalog/Catalog.h"
#include "clang-impact/Model/Model.h"
#include "clang-impact/Review/Gaps.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

struct RankedTest {
  const PlannedTest *Test = nullptr;
  const CatalogRow *Row = nullptr;
  Measures Measured;
  Levels Level;
  /// Under the refined model: how many changed places and nearby blocks the
  /// test meets, and whether it is new or has failed.
  size_t Places = 0, NearBlocks = 0;
  bool Suspect = false;
  /// Whether the test executed a changed line.
  bool RunsChange = false;
};

struct RankedFeature {
  std::string Name;
  std::vector<const PlannedTest *> Tests;
  Measures Measured;
  Levels Level;
};

/// The tests and the features, each in the order in which to run them.
struct Ranking {
  ModelKind Model = ModelKind::Paper;
  double Lambda = 0;
  ChangeSize Size;
  /// Under the refined model: how many changed places there are, and how many
  /// blocks near them.
  size_t Places = 0, NearBlocks = 0;
  std::vector<RankedTest> Tests;
  /// A feature without a name holds the tests that the catalog gives no
  /// feature.
  std::vector<RankedFeature> Features;
};

struct RankingRequest {
  const Baseline &Base;
  /// The classes of the work tree. This may be null under the refined model,
  /// which then gives no coupling factor and no size of the change.
  const ClassGraph *Graph;
  const Scope &Under;
  ArrayRef<PlacedChange> Changed;
  const Catalog &Known;
  /// The weight of the explicit level. It is empty for `auto`.
  std::optional<double> Lambda;
  bool WithFeatures = false;

  ModelKind Model = ModelKind::Paper;
  /// Only the refined model reads the members below. Hunks has the verdicts on
  /// Changed.
  const CodeDependents *Recorded = nullptr;
  ArrayRef<JudgedHunk> Hunks;
  /// The sorted ids of the tests that failed when they last ran here.
  ArrayRef<std::string> FailedLately;
};

/// Adds to \p Planned a selected test for each row of the catalog that matches
/// no test, so that the row shows in the results.
void addUnrecorded(Selection &Planned, const Catalog &Known);

/// Scores and orders all tests of \p Planned, whether selected or not.
Ranking rankTests(const Selection &Planned, const RankingRequest &Request);

/// Returns the ranked test for each index into Baseline::Tests, or null where
/// that test is gone.
std::vector<const RankedTest *> ranksOfRecorded(const Ranking &Ranked,
                                                const Baseline &Base);

/// Returns whether rankTests() needs the coverage of every test, for a request
/// with these members.
bool goesByLines(const ClassGraph *Graph, ArrayRef<JudgedHunk> Hunks);

} // namespace impact

#endif
