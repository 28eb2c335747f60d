// Checks the fingerprints against the compiler over a project's commits.

#ifndef CLANG_IMPACT_TEST_GRAPH_HISTORY_H
#define CLANG_IMPACT_TEST_GRAPH_HISTORY_H

#include "Oracle.h"

namespace impact {

/// The program IRHistory, whose \p Arguments are SOURCE BUILD COMMITS
/// [GLOB...].
///
/// It checks out the last COMMITS of SOURCE in turn, configures BUILD again if
/// that is CMake's, and checks each unit whose command or inputs differ. With
/// globs, only the source files that they match are checked. Returns 0, or 1
/// after a miss, or 2 after an error.
int checkHistory(ArrayRef<std::string> Arguments, raw_ostream &Out,
                 ChangeFilter Filter = nullptr);

} // namespace impact

#endif
