// Reads the build that tests run in, where that is not the analysed one.

#ifndef CLANG_IMPACT_RECORD_TESTEDBUILD_H
#define CLANG_IMPACT_RECORD_TESTEDBUILD_H

#include "clang-impact/Build/BuildGraph.h"
#include "clang-impact/Record/Checkout.h"
#include "clang-impact/Select/Selection.h"

namespace impact {

struct TestedFolder {
  /// Reads the folder that tests run in. \p Configuration is for a folder that
  /// has several.
  TestedFolder(const Checkout &Space, StringRef Configuration);

  std::string Configuration;
  /// The folder's build graph, or nothing if its commands cannot be read.
  std::optional<BuildGraph> Graph;
};

/// Compares the tested build in \p Folder with the analysed one, and returns
/// how they differ. \p Commands are all those of the analysed folder, and
/// \p Units their facts. \p ReadSymbols gives the baseline all of its symbols,
/// if units must be compared with their texts in the tested build. Without it,
/// OtherBuild::Units stays empty.
Expected<OtherBuild>
readTestedBuild(const Checkout &Space, const SelectionInput &In,
                ArrayRef<CompileCommand> Commands, const Index &Units,
                const TestedFolder &Folder, function_ref<Error()> ReadSymbols);

} // namespace impact

#endif
