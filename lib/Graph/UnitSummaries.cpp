#include "UnitSummaries.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

const UnitSummary &UnitSummaries::of(const UnitFacts &Unit) {
  auto [Place, IsNew] = Known.try_emplace(&Unit);
  UnitSummary &Own = Place->second;
  if (!IsNew)
    return Own;
  for (const Shared<Symbol> &S : Unit.Symbols) {
    if (S->Purpose != Role::None || S->ThreadBytes)
      Own.Notable.push_back(S.get());
    llvm::append_range(Own.Defined, S->ExternalNames);
    if (!S->Hidden)
      llvm::append_range(Own.Exported, S->ExternalNames);
  }
  sortUnique(Own.Defined);
  sortUnique(Own.Exported);
  return Own;
}

} // namespace impact
