// Files that tests have left in the build folder.

#ifndef CLANG_IMPACT_RECORD_LEFTOVERS_H
#define CLANG_IMPACT_RECORD_LEFTOVERS_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Support/Roots.h"

namespace impact {

/// Removes the files that were made by each test for which \p Replaces is true:
/// a test that is about to run, or is gone. A clean build would not have those
/// files, and a test could pass on an old one. \p Built shows what the build
/// makes, which stays.
void removeLeftovers(const Roots &Paths, ArrayRef<RecordedTest> Tests,
                     const BuildTrace &Built,
                     function_ref<bool(const RecordedTest &)> Replaces);

} // namespace impact

#endif
