// The size of a function's stack frame.

#ifndef CLANG_IMPACT_LIB_INDEX_FRAMES_H
#define CLANG_IMPACT_LIB_INDEX_FRAMES_H

#include <cstdint>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace impact {

/// Returns the bytes of the locals, temporaries and by-value arguments in
/// \p Function and in what is always inlined into it. A call reserves them all,
/// whichever branches it takes.
uint64_t frameBytes(const clang::FunctionDecl *Function);

} // namespace impact

#endif
