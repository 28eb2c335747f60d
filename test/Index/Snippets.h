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
Shared<UnitFacts> indexSnippet(StringRef Code, StringRef File = "a.cpp");

} // namespace impact

#endif
