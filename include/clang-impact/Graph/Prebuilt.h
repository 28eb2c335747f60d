// What prebuilt code asks of the project's link.

#ifndef CLANG_IMPACT_GRAPH_PREBUILT_H
#define CLANG_IMPACT_GRAPH_PREBUILT_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Binaries.h"

namespace impact {

/// Sets the Module::NeededByPrebuilt of each of \p Modules. A name in a link
/// flag counts as such a need.
void noteNeedsOfPrebuilt(llvm::MutableArrayRef<Module> Modules,
                         const Index &Units, const PrebuiltByModule &Prebuilt);

} // namespace impact

#endif
