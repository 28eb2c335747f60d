// The modules that may no longer compile or link.

#ifndef CLANG_IMPACT_GRAPH_LINKDOUBTS_H
#define CLANG_IMPACT_GRAPH_LINKDOUBTS_H

#include "clang-impact/Graph/Program.h"

namespace impact {

/// Returns the modules of \p New that are new, take other objects or objects
/// with other flags, now have two definitions of a name, or may have code that
/// a shared library cannot hold. A module that lacks a definition is reported
/// as a ModuleChange instead. \p IsShared tells the paths of shared libraries
/// and plugins.
std::vector<const LinkedModule *>
findLinkDoubts(const Program &Old, const Program &New,
               function_ref<bool(StringRef)> IsShared);

/// Returns \p Paths, and the paths of the modules that link one of them,
/// directly or not. What a shared library lacks shows only when a program is
/// linked with it.
std::vector<StringRef> withLinkingModules(const Program &Whole,
                                          ArrayRef<std::string> Paths);

} // namespace impact

#endif
