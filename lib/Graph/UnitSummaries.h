// What the comparison of a module needs of each of its units.
//
// A unit can be in hundreds of modules and have thousands of symbols, of which
// few matter to the module as a whole. They are picked out once for each unit.

#ifndef CLANG_IMPACT_LIB_GRAPH_UNITSUMMARIES_H
#define CLANG_IMPACT_LIB_GRAPH_UNITSUMMARIES_H

#include "clang-impact/Index/Facts.h"
#include <unordered_map>

namespace impact {

struct UnitSummary {
  /// The symbols that have a role or are thread-local, in the unit's order.
  std::vector<const Symbol *> Notable;
  /// The external names that the unit defines, and those of them that other
  /// modules may see. Both are sorted.
  std::vector<Digest> Defined, Exported;
};

class UnitSummaries {
public:
  /// Returns the summary of \p Unit, which must outlive this object.
  const UnitSummary &of(const UnitFacts &Unit);

private:
  std::unordered_map<const UnitFacts *, UnitSummary> Known;
};

} // namespace impact

#endif
