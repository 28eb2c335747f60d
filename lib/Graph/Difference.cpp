#include "clang-impact/Graph/Difference.h"
#include "Comparison.h"

namespace impact {

Difference compare(const Program &Old, const Program &New) {
  Comparison Both(Old, New);
  for (auto [Was, Is] : Both.Successor)
    if (Old.units()[Was] != New.units()[Is])
      compareUnits(Both, Was, Is);
  compareModules(Both);
  return std::move(Both.Result);
}

} // namespace impact
