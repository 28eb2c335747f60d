// The facts behind the class graph.

#ifndef CLANG_IMPACT_LIB_INDEX_CLASSREFS_H
#define CLANG_IMPACT_LIB_INDEX_CLASSREFS_H

#include "FilesRead.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace impact {

/// Returns the project's classes that a unit defines or has code of. On the way
/// it notes in \p Functions the lines of every function that is written in the
/// project.
std::vector<Shared<ClassFacts>> findClasses(clang::ASTContext &Context,
                                            SourceView &View,
                                            FunctionLines &Functions);

} // namespace impact

#endif
