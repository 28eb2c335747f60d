// Chooses the tests that fit into a given time.

#ifndef CLANG_IMPACT_RANK_BUDGET_H
#define CLANG_IMPACT_RANK_BUDGET_H

#include "clang-impact/Rank/Ranking.h"

namespace impact {

struct Budget {
  /// The limit in seconds, or as a percentage of the cost of all tests.
  double Amount = 0;
  bool IsPercent = false;
};

/// Reads a value of --budget, such as "90s", "20%" or "3d".
Expected<Budget> parseBudget(StringRef Text);

/// The tests that a budget admits, and what it gives up.
struct Spending {
  /// The budget and the cost of the admitted tests, both in seconds.
  double Limit = 0, Spent = 0;
  llvm::DenseSet<const PlannedTest *> Admitted;
  /// The selected tests that are not admitted, in order.
  std::vector<const RankedTest *> LeftOut;
  /// The changes that reach no admitted test.
  std::vector<Cause> Untested;
};

/// Admits tests in order, and passes over those that no longer fit. A test is
/// admitted only together with its fixtures and the tests that prepare files or
/// state for it. Each test costs its run and its maintenance.
Spending spend(Budget Given, const Selection &Planned, const Ranking &Ranked,
               bool OnlySelected);

/// A value of --budget, and what spend() admits of the selected tests for it.
struct BudgetStep {
  std::string Text;
  /// The cost of the admitted tests, in seconds.
  double Spent = 0;
  /// Has a bit for each index into Ranking::Tests.
  llvm::BitVector Admitted;
};

/// Returns growing budgets, from one that admits the first selected test to one
/// that admits them all. The first twenty go test by test, and each later one
/// goes about a twentieth further down the order.
std::vector<BudgetStep> budgetSteps(const Selection &Planned,
                                    const Ranking &Ranked);

} // namespace impact

#endif
