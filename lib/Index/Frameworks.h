// What the index knows of the test frameworks.

#ifndef CLANG_IMPACT_LIB_INDEX_FRAMEWORKS_H
#define CLANG_IMPACT_LIB_INDEX_FRAMEWORKS_H

namespace clang {
class Decl;
class FunctionDecl;
class MemberExpr;
} // namespace clang

namespace impact {

/// Whether a test framework's macros call \p Function to register tests.
bool registersTests(const clang::FunctionDecl *Function);

/// Whether \p D is part of a test framework, which may be vendored.
bool isInTestFramework(const clang::Decl *D);

/// Whether the project asks a framework by \p Member where a case or a failure
/// is.
bool asksForTestPosition(const clang::MemberExpr *Member);

/// Whether \p D belongs to a test framework or the standard library, whose use
/// while tests are registered is known to leave other tests alone.
bool isOfTestLibrary(const clang::Decl *D);

} // namespace impact

#endif
