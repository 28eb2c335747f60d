// A quick part of the selection.

#ifndef CLANG_IMPACT_SELECT_FIRSTLOOK_H
#define CLANG_IMPACT_SELECT_FIRSTLOOK_H

#include "clang-impact/Select/Selection.h"

namespace impact {

/// As selectTests(), less the cases that are selected only for the state that
/// they share.
Selection selectAtFirstLook(const SelectionInput &In);

} // namespace impact

#endif
