// Reads the build that tests run in, where that is not the analysed one.

#ifndef CLANG_IMPACT_RECORD_TESTEDBUILD_H
#define CLANG_IMPACT_RECORD_TESTEDBUILD_H

#include "clang-impact/Build/BuildGraph.h"
#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

struct TestedFolder {
  /// \p Configuration is for a folder that has several.
  TestedFolder(const Checkout &Space, StringRef Configuration);

  std::string Configuration;
  /// Nothing if its commands cannot be read.
  std::optional<BuildGraph> Graph;
};

/// \p Commands are all those of the analysed folder. OtherBuild::Units is empty
/// unless \p WithTexts.
OtherBuild readTestedBuild(const Checkout &Space, const SelectionInput &In,
                           ArrayRef<CompileCommand> Commands,
                           const TestedFolder &Folder, bool WithTexts);

} // namespace impact

#endif
