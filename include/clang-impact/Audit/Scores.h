// How the selection and the orders did on faults whose failures are known.

#ifndef CLANG_IMPACT_AUDIT_SCORES_H
#define CLANG_IMPACT_AUDIT_SCORES_H

#include "clang-impact/Rank/Ranking.h"

namespace impact {

/// What the tests made of a fault. The lists hold ids, sorted.
struct Truth {
  bool Compiles = false, Crashed = false, Hung = false;
  /// The tests that failed twice, and those that failed and then passed.
  std::vector<std::string> Failed, Flaky;
  /// The tests that were not run, because another had hung.
  std::vector<std::string> Unknown;
  /// The entries that could no longer list their cases. Their verdict stands
  /// for each of those.
  std::vector<std::string> WholeEntries;

  void fields(auto &Visit) {
    Visit(Compiles, Crashed, Hung, Failed, Flaky, Unknown, WholeEntries);
  }
};

inline constexpr llvm::StringLiteral OrderNames[] = {
    "declared", "random", "quickest first", "paper", "refined"};

/// The tests that an audit can judge, in each order of OrderNames.
struct Orders {
  /// Makes the orders. Both rankings must be of one selection. \p Unreliable
  /// tests are left out.
  Orders(const Ranking &Paper, const Ranking &Refined,
         ArrayRef<std::string> Unreliable, uint64_t Seed);

  /// Returns some tests whose result is unknown and matters. Once there is
  /// none, each order has a known first failure and every skipped test has been
  /// run.
  std::vector<std::string> undecided(const Truth &Known) const;

  std::vector<std::vector<const RankedTest *>> Lists;
};

/// Where an order meets its first failure. Times are shares of the suite's.
struct Placing {
  double Time = 0, FirstFails = 0, Apfdc = 0;

  void fields(auto &Visit) { Visit(Time, FirstFails, Apfdc); }
};

/// One fault, with all that the report needs.
struct Trial {
  enum class Result : uint8_t {
    NotCompiled,
    Undetected,
    Failed,
    Crashed,
    Hung
  };

  std::string Kind, Name;
  Result Ended = Result::NotCompiled;
  std::vector<std::string> Flaky;
  /// The tests that failed, and were not selected. This field and the following
  /// ones are set only for a fault that was detected.
  std::vector<std::string> Missed;
  double SelectedShare = 0;
  std::vector<Placing> Placings;

  bool detected() const {
    return Ended != Result::NotCompiled && Ended != Result::Undetected;
  }
  void fields(auto &Visit) {
    Visit(Kind, Name, Ended, Flaky, Missed, SelectedShare, Placings);
  }
};

/// Returns the trial of a fault, from what the tests made of it. \p Planned is
/// null if no test failed.
Trial score(std::string Kind, std::string Name, const Truth &Known,
            const Orders *Planned);

struct AuditResult {
  uint64_t Seed = 0;
  unsigned Hunks = 1;
  /// The tests that do not always pass without a fault.
  std::vector<std::string> Unreliable;
  std::vector<Trial> Trials;

  size_t detected() const;
  size_t missed() const;
  /// These two return means over the detected faults.
  double selectedShare() const;
  Placing placing(size_t Order) const;
};

} // namespace impact

#endif
