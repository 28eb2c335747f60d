// Why a test has to run.

#ifndef CLANG_IMPACT_PLAN_REASON_H
#define CLANG_IMPACT_PLAN_REASON_H

#include "clang-impact/Index/Facts.h"

namespace impact {

struct Reason {
  enum class Kind : uint8_t {
    /// The work tree differs from the baseline in a way that reaches the test.
    Change,
    /// The baseline does not know it.
    New,
    /// Its recording or its last result cannot vouch for it.
    Doubt,
    /// The settings ask for it.
    Request,
    /// A selected test needs it. This is then its only reason.
    Fixture,
  };

  Kind What = Kind::Change;
  /// How the test meets the first link of the chain, such as "runs". Without a
  /// chain it is the whole reason.
  std::string Lead;
  /// Each uses the next. They point into the indexes that were compared.
  std::vector<const Symbol *> Chain;
  /// What happened to the last link, such as "changed".
  std::string Fate;
  /// A short name for the change, alike for all the tests that it reaches.
  std::string Cause;
};

/// Such as: runs `tax` (price.cpp:2), which uses `TaxPercent` (rates.h:1),
/// which changed.
std::string describe(const Reason &Why);
/// The same, clause by clause.
std::vector<std::string> stepsOf(const Reason &Why);

/// Such as: the default argument of `scale` (scale.h:1).
std::string describe(const Symbol &S);

} // namespace impact

#endif
