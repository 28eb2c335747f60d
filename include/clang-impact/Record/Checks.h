// What must be built although no selected test may need it, to show that the
// work tree still compiles and links.

#ifndef CLANG_IMPACT_RECORD_CHECKS_H
#define CLANG_IMPACT_RECORD_CHECKS_H

#include "clang-impact/Record/Needs.h"

namespace impact {

struct BuildChecks {
  TargetSet Targets;
  /// Portable paths of object files.
  std::set<std::string> Objects;
};

/// Returns the targets and objects to build as checks, less what is already
/// part of \p Built, which is a closure. \p IsStrict tells the objects for
/// which a warning is an error.
BuildChecks findChecks(const SelectionInput &In, const Selection &Planned,
                       Needs &Needed, const TargetSet &Built,
                       function_ref<bool(StringRef)> IsStrict);

} // namespace impact

#endif
