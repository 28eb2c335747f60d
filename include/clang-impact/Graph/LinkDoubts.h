// The modules that may no longer compile or link.

#ifndef CLANG_IMPACT_GRAPH_LINKDOUBTS_H
#define CLANG_IMPACT_GRAPH_LINKDOUBTS_H

#include "clang-impact/Graph/Program.h"

namespace impact {

/// The modules of \p New that are new, take other objects, or now have two
/// definitions of a name. One that lacks a definition is a ModuleChange.
std::vector<const LinkedModule *> findLinkDoubts(const Program &Old,
                                                 const Program &New);

} // namespace impact

#endif
