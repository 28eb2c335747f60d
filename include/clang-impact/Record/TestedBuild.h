// Reads the build that tests run in, where that is not the analysed one.

#ifndef CLANG_IMPACT_RECORD_TESTEDBUILD_H
#define CLANG_IMPACT_RECORD_TESTEDBUILD_H

#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

/// \p Commands are those of the work tree's units. \p Configuration is for a
/// tested folder that has several.
OtherBuild readTestedBuild(const Checkout &Space, const SelectionInput &In,
                           ArrayRef<CompileCommand> Commands,
                           StringRef Configuration);

} // namespace impact

#endif
