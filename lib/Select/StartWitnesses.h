// An initializer that writes only its own object concerns only the users of
// that, provided that its module is seen to start and to exit.

#ifndef CLANG_IMPACT_LIB_SELECT_STARTWITNESSES_H
#define CLANG_IMPACT_LIB_SELECT_STARTWITNESSES_H

#include "Resources.h"

namespace impact {

struct WitnessChoice {
  std::vector<StartWitness> Witnesses;
  /// The witnesses that no change has selected, and the modules that have none.
  ChangedResources Changed;
};

/// Chooses a witness for each module whose start is unproven. \p Tests have the
/// reasons that the detectors gave them.
WitnessChoice chooseWitnesses(const SelectionInput &In,
                              ArrayRef<PlannedTest> Tests);

} // namespace impact

#endif
