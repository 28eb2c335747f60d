// The compiler that a folder gets if the user names none.

#ifndef CLANG_IMPACT_LIB_BUILD_OURCLANG_H
#define CLANG_IMPACT_LIB_BUILD_OURCLANG_H

#include "clang-impact/Support/Files.h"

namespace impact {

/// The versions whose coverage can be read.
constexpr unsigned OldestClang = 14, NewestClang = 23;

inline std::string ourClang(bool IsCXX) {
  return joinPath(IMPACT_LLVM_TOOLS, IsCXX ? "clang++" : "clang");
}

} // namespace impact

#endif
