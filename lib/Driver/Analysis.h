// The work tree against the baseline: the steps behind rank, select, run,
// explain and gaps.

#ifndef CLANG_IMPACT_LIB_DRIVER_ANALYSIS_H
#define CLANG_IMPACT_LIB_DRIVER_ANALYSIS_H

#include "Workspace.h"
#include "clang-impact/Plan/ChangedLines.h"
#include "clang-impact/Report/Report.h"

namespace impact {

/// Its members point into each other, so it stays where it is made.
class Analysis {
public:
  /// For Rank, a budget is spent on all tests, and else on the selected ones.
  /// For Judge, nothing is ranked. Examine has the class graph whatever the
  /// model and the format, and Page any features too.
  enum class Purpose { Rank, Report, Run, Judge, Examine, Page };

  /// Freeing a large one takes a tenth of the time that making it did.
  struct Deleter {
    void operator()(Analysis *Done) const {
      if (!Done->Space.Given.DisableFree)
        delete Done;
    }
  };
  using Owner = std::unique_ptr<Analysis, Deleter>;

  /// Opens the workspace, reads the baseline, selects and ranks.
  static Expected<Owner> of(const Options &Given, Console &Log,
                            Purpose For = Purpose::Report);
  static Expected<Owner> in(Workspace Space, Purpose For = Purpose::Report);

  /// Only selects, in a workspace that is up to date.
  static Expected<Owner> against(Workspace Space, Baseline Base, Index Units);

  /// A verdict for each hunk of Changed, or of another division of it.
  Expected<std::vector<JudgedHunk>> judge(ArrayRef<PlacedChange> Some) const;
  /// \p Hunks are those of Changed.
  Expected<std::vector<DiffFile>>
  judgeEachLine(ArrayRef<JudgedHunk> Hunks) const {
    return judgeLines(Changed, Hunks, [&](auto Some) { return judge(Some); });
  }
  Expected<Ranking> rankBy(ModelKind Model) const;

  /// By index into Baseline::Tests; null for a test that is gone.
  std::vector<const RankedTest *> ranksOfRecorded() const;
  RankingView view() const;
  /// For a format that has no room for it.
  void noteSummary() const;
  /// Whether \p Test is selected, and within any budget.
  bool takes(const PlannedTest &Test) const {
    return Spent ? Spent->Admitted.contains(&Test) : Test.selected();
  }

  Workspace Space;
  Baseline Base;
  Index Units;
  /// Empty if fingerprints cannot be compared.
  std::optional<Tracer> Changes;
  /// Empty if the test programs were not asked.
  std::optional<Suite> Live;
  Selection Planned;

  Catalog Known;
  /// The change that sets the order, and its part that is in scope.
  Change Scored;
  std::vector<PlacedChange> Changed;
  std::optional<ClassGraph> Graph;
  Ranking Ranked;
  std::optional<Spending> Spent;

private:
  explicit Analysis(Workspace Space) : Space(std::move(Space)) {}

  Error readOptions();
  Error loadRecorded(Purpose For);
  Error loadCovered(Purpose For);
  /// What select() needs besides the index, and so can be done during a parse.
  Error prepare(Purpose For);
  Error select(Purpose For);
  Error findChange();
  Error rank();
  Expected<Change> readGivenChange() const;
  void assumeOldLink();
  bool builds() const;
  bool isChangeGiven() const;
  void warnOfOtherBuild() const;

  ModelKind Model = ModelKind::Refined;
  bool WithClasses = false, WithFeatures = false;
  std::optional<double> Lambda;
  std::optional<Budget> Allowance;
  std::vector<Module> Modules;
  std::optional<std::vector<Entry>> Entries;
};

} // namespace impact

#endif
