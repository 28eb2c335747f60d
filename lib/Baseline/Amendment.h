// What a new baseline takes over from an earlier one without decoding it.
//
// The large tables, of facts, functions and coverage, are copied row by row and
// only grow. Their items therefore keep their positions, and what refers to
// them stays right without being read.

#ifndef CLANG_IMPACT_LIB_BASELINE_AMENDMENT_H
#define CLANG_IMPACT_LIB_BASELINE_AMENDMENT_H

#include "Draft.h"
#include "MapUnion.h"
#include "clang-impact/Baseline/Excerpt.h"

namespace impact {

/// The stored items that a new baseline takes over. An amendment that has not
/// been started takes over nothing.
class Amendment {
public:
  /// Copies the large tables of \p Earlier into \p Into, and fills in the
  /// members below for the baseline \p New.
  Error start(Excerpt &Earlier, const Baseline &New, Draft &Into);

  struct UnreadUnit {
    /// The unit's item of the table `units`.
    std::string Bytes;
    /// The positions of the unit's functions.
    std::vector<uint32_t> Functions;
  };
  llvm::DenseMap<const UnitFacts *, UnreadUnit> Units;
  /// The links of the unread modules, as positions in the new units.
  UnreadLinks Links;
  /// By the id of each test whose blocks are unread, their position.
  llvm::StringMap<uint32_t> Coverage;
  /// The binaries that the tests with unread blocks load.
  FunctionsByBinary Binaries;
  std::vector<Digest> Clashes;
  std::vector<TableSize> WholeSizes;

  /// The earlier map as far as it has been read, followed by the functions that
  /// only the new one has.
  std::optional<CoverageMap> Map;
  /// Where the new map's functions and blocks are in Map.
  MapPlacement Placed;

private:
  Error takeUnits(Excerpt &Earlier, const Baseline &New, Draft &Into);
  Error takeTests(Excerpt &Earlier, const Baseline &New, Draft &Into);
  Error takeFunctions(Excerpt &Earlier, const Baseline &New, Draft &Into);
};

} // namespace impact

#endif
