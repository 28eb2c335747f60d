// One run of Clang's front end.

#ifndef CLANG_IMPACT_LIB_INDEX_PARSE_H
#define CLANG_IMPACT_LIB_INDEX_PARSE_H

#include "FileCache.h"
#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Compilation.h"

namespace impact {

/// Fills in the failure, inputs, files, classes and symbols of \p Result.
void parseUnit(const CompileCommand &Command, FileCache &Files,
               UnitFacts &Result);

/// The same for a unit that is not C or C++, which is known only by its text.
void scanAssemblyUnit(const CompileCommand &Command, FileCache &Files,
                      UnitFacts &Result);

/// Of the folders in which Clang finds system headers on this machine.
Digest digestSystemIncludes();

} // namespace impact

#endif
