// Where Clang's coverage counters do not tell what has run.

#ifndef CLANG_IMPACT_LIB_INDEX_COUNTERS_H
#define CLANG_IMPACT_LIB_INDEX_COUNTERS_H

namespace clang {
class ASTContext;
class FunctionDecl;
class Stmt;
} // namespace clang

namespace impact {

/// Whether \p Function can run, or do its work, without being counted.
bool runsUncounted(const clang::FunctionDecl *Function);

/// Whether \p S has a throw or another jump in an expression for which no code
/// may be made. Clang derives the counts of all that follows the jump from
/// counters that then never run.
bool hasUncountedJump(const clang::Stmt *S, const clang::ASTContext &Context);

} // namespace impact

#endif
