// The modules that may no longer compile or link.

#ifndef CLANG_IMPACT_GRAPH_LINKDOUBTS_H
#define CLANG_IMPACT_GRAPH_LINKDOUBTS_H

#include "clang-impact/Graph/Program.h"

namespace impact {

/// Returns the modules of \p New that are new, take other objects, or now have
/// two definitions of a name. A module that lacks a definition is reported as a
/// ModuleChange instead.
std::vector<const LinkedModule *> findLinkDoubts(const Program &Old,
                                                 const Program &New);

} // namespace impact

#endif
