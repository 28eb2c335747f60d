// The steps from two versions to a review and an order, which commands share.

#ifndef CLANG_IMPACT_LIB_DRIVER_STEPS_H
#define CLANG_IMPACT_LIB_DRIVER_STEPS_H

#include "Versions.h"
#include "clang-impact/Report/Report.h"
#include "clang-impact/Review/ChangedLines.h"

namespace impact {

/// The change that sets the order, with a verdict for each of its hunks.
struct ReviewedChange {
  Change Whole;
  /// The part of the change that is in scope.
  std::vector<PlacedChange> Placed;
  std::vector<JudgedHunk> Hunks;
  /// The first file in scope that differs from the baseline's, if any does.
  std::string FirstEdited;
};

/// Judges the change that the query names, or else the one since the baseline.
Expected<ReviewedChange> reviewChange(const Query &Asked, const Versions &Both);

/// Fails or warns if the verdicts on \p Changed would hide edits, as those on
/// an empty diff do. It is for the commands that tell what is untested.
Error checkReview(const Query &Asked, const ReviewedChange &Changed);

/// Lays out \p Changed as a diff, unless checkReview() fails.
Expected<std::vector<DiffFile>> reviewLines(const Query &Asked,
                                            const Versions &Both,
                                            const ReviewedChange &Changed);

/// Returns the selection, with a test added for each row of the catalog that
/// matches none. It frees the build folder for other commands, unless
/// \p KeepLock.
Expected<Selection> chooseTests(Query &Asked, Versions &Both,
                                bool KeepLock = false);

/// Loads the versions for `select` and `explain`, which --quick may leave
/// inexact.
Expected<OwnedVersions> loadForSelection(Query &Asked, Listing Cases);

/// All that is known of a change before its tests are put in order.
struct Assessment {
  OwnedVersions Both;
  Selection Planned;
  ReviewedChange Changed;
  ClassGraph Graph;
};

/// Chooses the tests for \p Loaded and reviews its change, or passes on the
/// error of loading it. \p KeepLock is that of chooseTests().
Expected<Assessment> assess(Query &Asked, Expected<OwnedVersions> Loaded,
                            bool KeepLock = false);

/// What a ranking has besides the order.
struct RankingExtras {
  /// With a class graph, the refined model gives COF and the size of the change
  /// too.
  const ClassGraph *Graph = nullptr;
  bool Features = false;
};

Expected<Ranking> orderTests(const Query &Asked, const Versions &Both,
                             const Selection &Planned,
                             const ReviewedChange &Changed,
                             RankingExtras Extras = {});

/// Ranks the tests of \p Planned, with the extras that the query's format
/// shows.
Expected<Ranking> orderTests(const Query &Asked, const Versions &Both,
                             const Selection &Planned);

/// Returns what the reports show of a ranking. With \p OnlySelected, the view
/// lists only the selected tests, and any budget is spent on those alone.
RankingView viewOf(const Query &Asked, const Versions &Both,
                   const Selection &Planned, const Ranking &Ranked,
                   bool OnlySelected);

/// Says how much is selected, for a format that has no room for it.
void noteSummary(const RankingView &View, Console &Log);

} // namespace impact

#endif
