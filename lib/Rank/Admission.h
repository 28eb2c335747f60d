// The one rule by which a budget admits tests.

#ifndef CLANG_IMPACT_LIB_RANK_ADMISSION_H
#define CLANG_IMPACT_LIB_RANK_ADMISSION_H

#include "clang-impact/Rank/Ranking.h"

namespace impact {

/// Tells which tests fit into a limit. It knows each test by its index into
/// Ranking::Tests.
class Admission {
public:
  /// With \p OnlySelected, a test that need not run is never admitted.
  Admission(const Selection &Planned, const Ranking &Ranked, bool OnlySelected);

  struct Outcome {
    llvm::BitVector Admitted;
    /// The cost so far in seconds, after each test that was admitted for its
    /// own sake. It includes the tests that came along with that one.
    std::vector<double> Totals;

    double spent() const { return Totals.empty() ? 0 : Totals.back(); }
  };

  /// Admits tests in order while their costs fit into \p Seconds.
  Outcome admit(double Seconds) const;

private:
  ArrayRef<RankedTest> Tests;
  /// The tests that may be admitted for their own sake, in order.
  std::vector<uint32_t> Candidates;
  /// For each test, the tests that it cannot run without.
  std::vector<llvm::SmallVector<uint32_t, 2>> Needs;
};

} // namespace impact

#endif
