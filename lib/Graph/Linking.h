// The linker's choice of archive members, worked out from the facts, so that it
// is known before anything is compiled.

#ifndef CLANG_IMPACT_LIB_GRAPH_LINKING_H
#define CLANG_IMPACT_LIB_GRAPH_LINKING_H

#include "clang-impact/Graph/Program.h"

namespace impact {

std::vector<LinkedModule> linkModules(const Index &Units,
                                      ArrayRef<Module> Modules,
                                      const UnreadLinks &Unread);

} // namespace impact

#endif
