// A quick part of the selection.

#ifndef CLANG_IMPACT_SELECT_FIRSTLOOK_H
#define CLANG_IMPACT_SELECT_FIRSTLOOK_H

#include "clang-impact/Select/Selection.h"

namespace impact {

/// Does what selectTests() does, but leaves out the cases that are selected
/// only for the state that they share.
Selection selectAtFirstLook(const SelectionInput &In);

} // namespace impact

#endif
