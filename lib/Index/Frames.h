// The size of a function's stack frame.

#ifndef CLANG_IMPACT_LIB_INDEX_FRAMES_H
#define CLANG_IMPACT_LIB_INDEX_FRAMES_H

#include <cstdint>

namespace clang {
class ASTContext;
class Stmt;
} // namespace clang

namespace impact {

/// The bytes of the locals, temporaries and by-value arguments in \p Body. A
/// call of the function reserves them all, whichever branches it takes.
uint64_t frameBytes(const clang::Stmt *Body, const clang::ASTContext &Context);

} // namespace impact

#endif
