// Why one test has to run.

#ifndef CLANG_IMPACT_SELECT_REASON_H
#define CLANG_IMPACT_SELECT_REASON_H

#include "clang-impact/Select/Cause.h"

namespace impact {

struct Reason {
  /// How a test meets what changed.
  enum class Relation : uint8_t {
    /// The cause is about the test itself, or about all tests.
    None,
    Runs,
    RunsAllOf,
    Loads,
    StartsUpWith,
    IsRegisteredBy,
    LooksUp,
    SharesWithPrebuilt,
    Reads,
    Lists,
    LooksFor,
    Follows,
  };

  Cause Why;
  Relation How = Relation::None;
  /// The module, file or entry that the test meets, unless there is a chain.
  std::string Object;
  /// The test meets the first symbol, and each uses the next.
  std::vector<const Symbol *> Chain;
};

/// Puts a reason into words, such as: runs `tax` (price.cpp:2), which uses
/// `TaxPercent` (rates.h:1), which changed.
std::string describe(const Reason &Given);

/// Returns what describe() says, clause by clause.
std::vector<std::string> stepsOf(const Reason &Given);

} // namespace impact

#endif
