// What the linker's flags are known to leave alone.

#ifndef CLANG_IMPACT_LIB_GRAPH_LINKFLAGS_H
#define CLANG_IMPACT_LIB_GRAPH_LINKFLAGS_H

#include "clang-impact/Project/Links.h"

namespace impact {

/// Whether a module that is linked with \p Flag exports all that it would
/// without.
bool leavesExportsAlone(StringRef Flag);

/// Whether it makes no difference to \p Flag which object holds a definition.
/// It does to `--wrap`, which spares the references within one object.
bool treatsObjectsAlike(StringRef Flag);

/// Whether the linker leaves out the code of \p Linked that nothing uses.
bool dropsUnusedCode(const Module &Linked);

} // namespace impact

#endif
