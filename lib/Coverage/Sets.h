// Vectors that stand for sets.

#ifndef CLANG_IMPACT_LIB_COVERAGE_SETS_H
#define CLANG_IMPACT_LIB_COVERAGE_SETS_H

#include <algorithm>
#include <vector>

namespace impact {

/// Leaves \p Values ascending and without repeats. They often are in order.
template <class T> void makeSet(std::vector<T> &Values) {
  if (!std::is_sorted(Values.begin(), Values.end()))
    std::sort(Values.begin(), Values.end());
  Values.erase(std::unique(Values.begin(), Values.end()), Values.end());
}

} // namespace impact

#endif
