// One run of Clang's front end.

#ifndef CLANG_IMPACT_LIB_INDEX_PARSE_H
#define CLANG_IMPACT_LIB_INDEX_PARSE_H

#include "FileCache.h"
#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Compilation.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace impact {

/// Fills in the failure, inputs, files, classes and symbols of \p Result.
void parseUnit(const CompileCommand &Command, FileCache &Files,
               UnitFacts &Result);

/// Does what parseUnit() does for a unit that is not C or C++, which is known
/// only by its text.
void scanAssemblyUnit(const CompileCommand &Command, FileCache &Files,
                      UnitFacts &Result);

using ConsumerFactory = function_ref<std::unique_ptr<clang::ASTConsumer>(
    clang::CompilerInstance &)>;

/// Gives the AST of a unit to a consumer, and returns the first error.
std::string consumeUnit(const CompileCommand &Command, FileCache &Files,
                        ConsumerFactory Make);

/// Writes the C++20 module that a unit provides to \p Output, and adds what
/// that is made from to \p Inputs.
void precompileModule(const CompileCommand &Command, FileCache &Files,
                      StringRef Output, std::vector<Shared<UnitInput>> &Inputs);

/// Returns the digestFrontEnd() of the parse that parseUnit() would make.
Digest digestFrontEnd(const CompileCommand &Command, FileCache &Files);

/// Calls \p Work for each number below \p Count, on threads that can parse.
void inParallel(size_t Count, unsigned Jobs, function_ref<void(size_t)> Work);

/// Returns a digest of the folders in which Clang finds system headers on this
/// machine.
Digest digestSystemIncludes();

} // namespace impact

#endif
