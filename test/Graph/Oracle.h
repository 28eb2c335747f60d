// Checks the fingerprints against the compiler: whatever differs in the
// unoptimized IR of a unit must be reported. IR.cpp has the exceptions.

#ifndef CLANG_IMPACT_TEST_GRAPH_ORACLE_H
#define CLANG_IMPACT_TEST_GRAPH_ORACLE_H

#include "IR.h"
#include "clang-impact/Graph/Difference.h"
#include "clang-impact/Project/Compilation.h"

namespace impact {

/// One version of a unit, as the index and as the compiler see it.
struct UnitVersion {
  Shared<UnitFacts> Facts;
  IRModule IR;
};

/// Nothing if the unit did not parse or does not compile.
std::optional<UnitVersion> compileVersion(const CompileCommand &Command,
                                          Shared<UnitFacts> Facts);

/// Counts of the functions with coverage and the globals of old versions.
struct OracleResult {
  size_t Compared = 0;
  /// Those whose IR differs.
  size_t ChangedFunctions = 0, ChangedGlobals = 0;
  /// Those that are reported although their IR is the same.
  size_t Surplus = 0;
  /// A description of each that differs and is not reported, and of each
  /// function that Clang counts and the index does not know.
  std::vector<std::string> Misses;

  size_t changed() const { return ChangedFunctions + ChangedGlobals; }
};

/// Takes changes out of what compare() found, to show that a miss is noticed.
using ChangeFilter = void (*)(Difference &Found);

/// Links each version as a program of its own, and holds what compare() and
/// UseGraph::reach() report against the IR.
OracleResult checkAgainstIR(const UnitVersion &Old, const UnitVersion &New,
                            ChangeFilter Filter = nullptr);

} // namespace impact

#endif
