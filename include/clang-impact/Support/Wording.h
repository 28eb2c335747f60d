// Numbers in messages.

#ifndef CLANG_IMPACT_SUPPORT_WORDING_H
#define CLANG_IMPACT_SUPPORT_WORDING_H

#include "clang-impact/Support/LLVM.h"
#include <string>

namespace impact {

/// Returns a duration in a unit that suits it, such as "12 ms", "3.4 s" or "2.5
/// h".
std::string formatSeconds(double Seconds);
/// Returns \p Count with its noun, such as "1 test" or "2 tests". The default
/// \p Plural adds an "s".
std::string counted(size_t Count, StringRef Noun, StringRef Plural = "");

} // namespace impact

#endif
