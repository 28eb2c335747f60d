// The impact model applied to a baseline and a change.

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
  /// The sizes and the flag of its Contact, under the refined model.
  size_t Places = 0, NearBlocks = 0;
  bool Suspect = false;
  /// Whether it executed a changed line.
  bool RunsChange = false;
};

struct RankedFeature {
  std::string Name;
  std::vector<const PlannedTest *> Tests;
  Measures Measured;
  Levels Level;
};

/// Both lists are in the order in which to run them.
struct Ranking {
  ModelKind Model = ModelKind::Paper;
  double Lambda = 0;
  ChangeSize Size;
  /// The sizes of the refined model's Weights.
  size_t Places = 0, NearBlocks = 0;
  std::vector<RankedTest> Tests;
  /// Tests that the catalog gives no feature are in one without a name.
  std::vector<RankedFeature> Features;
};

struct RankingRequest {
  const Baseline &Base;
  /// Of the version under test. The refined model does without, and then gives
  /// no COF and no size of the change.
  const ClassGraph *Graph;
  const Scope &Under;
  ArrayRef<PlacedChange> Changed;
  const Catalog &Known;
  /// Nothing stands for `auto`.
  std::optional<double> Lambda;
  bool WithFeatures = false;

  ModelKind Model = ModelKind::Paper;
  /// The rest is for the refined model. The hunks are those of Changed.
  const CodeDependents *Recorded = nullptr;
  ArrayRef<JudgedHunk> Hunks;
  /// Sorted ids.
  ArrayRef<std::string> FailedLately;
};

/// Adds to \p Planned a selected test for each row of the catalog that matches
/// none, so that it is not lost.
void addUnrecorded(Selection &Planned, const Catalog &Known);

Ranking rankTests(const Selection &Planned, const RankingRequest &Request);

/// By index into Baseline::Tests; null for a test that is gone.
std::vector<const RankedTest *> ranksOfRecorded(const Ranking &Ranked,
                                                const Baseline &Base);

/// Whether a request with these members needs the lines of all tests.
bool goesByLines(const ClassGraph *Graph, ArrayRef<JudgedHunk> Hunks);

} // namespace impact

#endif
