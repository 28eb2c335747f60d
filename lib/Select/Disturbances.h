// The cases that another case of their process can break, through state that it
// leaves behind.

#ifndef CLANG_IMPACT_LIB_SELECT_DISTURBANCES_H
#define CLANG_IMPACT_LIB_SELECT_DISTURBANCES_H

#include "clang-impact/Select/Selection.h"

namespace impact {

/// What shared state adds to a selection. Tests are indices into
/// Selection::Tests.
struct Disturbances {
  /// The cases that must run because of shared state, each list with its cause.
  std::vector<std::pair<std::vector<uint32_t>, Cause>> Selected;
  /// These become Selection::Together and Selection::Unread.
  std::vector<std::vector<uint32_t>> Together;
  std::vector<std::string> Unread;
};

/// Finds the cases that must run because of shared state. \p Tests have the
/// reasons that the detectors gave them.
Disturbances findDisturbances(const SelectionInput &In,
                              ArrayRef<PlannedTest> Tests);

} // namespace impact

#endif
