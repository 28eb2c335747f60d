// The facts of the unit that a front end is about to parse, be it ours or the
// build's compiler.

#ifndef CLANG_IMPACT_LIB_INDEX_CONSUMER_H
#define CLANG_IMPACT_LIB_INDEX_CONSUMER_H

#include "FileCache.h"
#include "clang-impact/Index/InCompiler.h"

namespace impact {

/// Fills in the inputs, files, classes and symbols of \p Result.
std::unique_ptr<clang::ASTConsumer>
gatherFacts(clang::CompilerInstance &Compiler, FileCache &Files,
            bool Instrumented, UnitFacts &Result);

/// Returns a digest of everything but the inputs that decides what
/// gatherFacts() finds. Two front ends may agree on it although their command
/// lines differ.
Digest digestFrontEnd(clang::CompilerInstance &Compiler, const Roots &Paths,
                      bool Instrumented);

/// Notes in \p Inputs the paths on which the run of \p Compiler depends, and
/// gathers no other facts.
void watchInputs(clang::CompilerInstance &Compiler, FileCache &Files,
                 std::vector<Shared<UnitInput>> &Inputs);

} // namespace impact

#endif
