// What the index knows of the test frameworks.

#ifndef CLANG_IMPACT_LIB_INDEX_FRAMEWORKS_H
#define CLANG_IMPACT_LIB_INDEX_FRAMEWORKS_H

namespace clang {
class FunctionDecl;
} // namespace clang

namespace impact {

/// Whether a test framework's macros call \p Function to register tests.
bool registersTests(const clang::FunctionDecl *Function);

/// Whether \p Function is part of a test framework, which may be vendored.
bool isInTestFramework(const clang::FunctionDecl *Function);

} // namespace impact

#endif
