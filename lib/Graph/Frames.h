// When a change in one branch concerns every call of its function.

#ifndef CLANG_IMPACT_LIB_GRAPH_FRAMES_H
#define CLANG_IMPACT_LIB_GRAPH_FRAMES_H

#include "clang-impact/Index/Facts.h"

namespace impact {

/// Whether a function's stack frame has grown by enough to overflow a stack.
bool outgrowsFrame(const Symbol &Old, const Symbol &New);

} // namespace impact

#endif
