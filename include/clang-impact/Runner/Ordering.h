// An order between tests that their entries do not declare.

#ifndef CLANG_IMPACT_RUNNER_ORDERING_H
#define CLANG_IMPACT_RUNNER_ORDERING_H

#include "clang-impact/Runner/Entry.h"

namespace impact {

struct Precedence {
  const TestInfo &First, &Second;
};

/// Makes the first test of each of \p Pairs run before its second, unless the
/// entries demand the opposite. \p Order holds the ids of the tests to run, and
/// gains any first test that it lacks.
void imposeOrder(ArrayRef<Precedence> Pairs, std::vector<Entry> &Entries,
                 std::vector<std::string> &Order);

} // namespace impact

#endif
