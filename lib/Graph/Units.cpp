// Compares a unit with its successor.

#include "Comparison.h"

namespace impact {

using Kind = SymbolChange::Kind;

void compareUnits(Comparison &Both, UnitId WasId, UnitId IsId) {
  const UnitFacts &Was = *Both.Old.units()[WasId],
                  &Is = *Both.New.units()[IsId];
  for (const Shared<Symbol> &S : Was.Symbols)
    if (const Symbol *Now = Both.New.definitionIn(IsId, S->Key))
      Both.compareSymbols(Kind::Edited, S.get(), Now, nullptr);

  std::string How = describeCompilation(Was, Is);
  if (How.empty())
    return;
  // Marking a library's inline functions or a type would reach other units.
  for (const Shared<Symbol> &S : Was.Symbols)
    if (S->isFunctionOrVariable() && (S->Emitted || !S->isOutside()))
      Both.note({Kind::Recompiled, S.get(), nullptr, 0, nullptr,
                 Is.File + " is now compiled " + How});
}

} // namespace impact
