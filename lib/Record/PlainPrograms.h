// The programs whose start-up is the same for every case of GoogleTest, right
// up to the point at which that picks the cases to run.

#ifndef CLANG_IMPACT_LIB_RECORD_PLAINPROGRAMS_H
#define CLANG_IMPACT_LIB_RECORD_PLAINPROGRAMS_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Links.h"
#include "clang-impact/Support/Roots.h"

namespace impact {

/// Returns the sorted paths for RunOptions::PlainPrograms. The main() of such a
/// program only starts GoogleTest, and no other code asks that for its filter
/// or its command.
std::vector<std::string> plainPrograms(const Roots &Paths, const Index &Units,
                                       ArrayRef<Module> Modules);

} // namespace impact

#endif
