// The tests that there is time for.

#ifndef CLANG_IMPACT_RANK_BUDGET_H
#define CLANG_IMPACT_RANK_BUDGET_H

#include "clang-impact/Rank/Ranking.h"

namespace impact {

struct Budget {
  /// Seconds, or a percentage of the cost of all tests.
  double Amount = 0;
  bool IsPercent = false;
};

/// Such as "90s", "20%" or "3d". An error is as from parseCost().
Expected<Budget> parseBudget(StringRef Text);

/// What became of a budget.
struct Spending {
  /// In seconds.
  double Limit = 0, Spent = 0;
  llvm::DenseSet<const PlannedTest *> Admitted;
  /// The selected tests that are not admitted, in order.
  std::vector<const RankedTest *> LeftOut;
  /// The changes that reach only such tests.
  std::vector<Cause> Untested;
};

/// Admits tests in order, each with its fixtures, and passes over those that no
/// longer fit. A test costs its run and its maintenance.
Spending spend(Budget Given, const Selection &Planned, const Ranking &Ranked,
               bool OnlySelected);

} // namespace impact

#endif
