// Compares the tests that two versions of a module register.

#ifndef CLANG_IMPACT_LIB_GRAPH_REGISTRATIONS_H
#define CLANG_IMPACT_LIB_GRAPH_REGISTRATIONS_H

#include "clang-impact/Graph/Difference.h"

namespace impact {

void compareRegistrations(ArrayRef<const Symbol *> Old,
                          ArrayRef<const Symbol *> New,
                          const LinkedModule &Where, Difference &Result);

} // namespace impact

#endif
