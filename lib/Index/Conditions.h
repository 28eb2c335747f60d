// Conditional directives that come out the same for every compiler on Linux.

#ifndef CLANG_IMPACT_LIB_INDEX_CONDITIONS_H
#define CLANG_IMPACT_LIB_INDEX_CONDITIONS_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// The directive that \p Text starts with, through any continued lines.
StringRef firstDirective(StringRef Text);

/// Whether \p Directive is like `#if 0` or `#ifdef _WIN32`.
bool neverHolds(StringRef Directive);
/// Whether it is like `#if 1` or `#ifndef _WIN32`.
bool alwaysHolds(StringRef Directive);

} // namespace impact

#endif
