// Indexes a few lines of code.

#ifndef CLANG_IMPACT_TEST_INDEX_SNIPPETS_H
#define CLANG_IMPACT_TEST_INDEX_SNIPPETS_H

#include "Testing.h"
#include "clang-impact/Index/Index.h"

namespace impact {

/// Compiles \p File, which is below the source root, as C++20 or as C.
CompileCommand commandFor(const Roots &Paths, StringRef File,
                          std::vector<std::string> Flags = {});

/// The facts of one file with \p Code in it, which must parse.
Shared<UnitFacts> indexSnippet(StringRef Code, StringRef File = "a.cpp",
                               std::vector<std::string> Flags = {});

/// \p Code holds "«old|new»" for each edit. The result names the pieces of the
/// old version that have another fingerprint in the new one, as NAME.PIECE.
std::string edited(StringRef Code, const std::vector<std::string> &Flags = {});

} // namespace impact

#endif
