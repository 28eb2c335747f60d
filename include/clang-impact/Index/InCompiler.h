// The index from inside another program's front end: the build's compiler, or
// clang-tidy.

#ifndef CLANG_IMPACT_INDEX_INCOMPILER_H
#define CLANG_IMPACT_INDEX_INCOMPILER_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Support/Roots.h"

namespace clang {
class ASTConsumer;
class ASTContext;
class CompilerInstance;
} // namespace clang

namespace impact {

/// Lets indexWhileCompiling() find \p Paths from an object file of their build.
Error announceRoots(const Roots &Paths);

/// Returns a consumer that leaves the unit's facts where buildIndex() looks for
/// them. It does nothing where they would be of no use, and never fails the
/// build.
std::unique_ptr<clang::ASTConsumer>
indexWhileCompiling(clang::CompilerInstance &Compiler);

/// Returns what a unit shows of the classes below \p Paths.
std::vector<Shared<ClassFacts>> findClasses(clang::ASTContext &Context,
                                            const Roots &Paths);

} // namespace impact

#endif
