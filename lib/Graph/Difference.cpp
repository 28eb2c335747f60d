#include "clang-impact/Graph/Difference.h"
#include "Comparison.h"

namespace impact {

Difference compare(const Program &Old, const Program &New,
                   const PrebuiltByModule &Prebuilt) {
  Comparison Both(Old, New, Prebuilt);
  for (auto [Was, Is] : Both.Successor)
    if (Old.units()[Was] != New.units()[Is])
      compareUnits(Both, Was, Is);
  compareModules(Both);
  compareLoading(Both);
  comparePrebuiltUses(Both);
  findUnprovenStarts(Both);
  return std::move(Both.Result);
}

} // namespace impact
