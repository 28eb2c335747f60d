// The headers and functions that are known to put a position only into a
// failure message or a test's registration.

#ifndef CLANG_IMPACT_LIB_INDEX_REPORTING_H
#define CLANG_IMPACT_LIB_INDEX_REPORTING_H

#include "clang-impact/Support/LLVM.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace impact {

/// Whether the file at \p Path, which holds \p Text, is a header of a test
/// framework or has the assertions of the C or C++ library.
bool onlyReportsPositions(StringRef Path, StringRef Text, bool InProject);

/// Whether the positions that \p Function is given go nowhere else.
bool onlyReportsPositions(const clang::FunctionDecl *Function);

} // namespace impact

#endif
