#include "Succession.h"

namespace impact {

static std::vector<llvm::BitVector> viewersIn(const Program &Version,
                                              const Program &Was) {
  llvm::StringMap<unsigned> Numbers;
  for (auto [Number, M] : llvm::enumerate(Was.modules()))
    Numbers[M.Recipe.Path] = Number;
  std::vector Viewers(Version.units().size(),
                      llvm::BitVector(Was.modules().size()));
  for (const LinkedModule &M : Version.modules())
    if (auto Known = Numbers.find(M.Recipe.Path); Known != Numbers.end())
      for (UnitId Unit : M.Visible)
        Viewers[Unit].set(Known->second);
  return Viewers;
}

Succession::Succession(const Program &Was, const Program &Is)
    : Was(Was), Is(Is), OldViewers(viewersIn(Was, Was)),
      NewViewers(viewersIn(Is, Was)) {}

std::vector<const Symbol *> Succession::successorsOf(const Symbol *Old) const {
  ArrayRef<const Symbol *> All = Is.definitions(Old->Key);
  if (All.size() < 2)
    return All;
  auto InUnits = [&](function_ref<bool(UnitId)> IsNear) {
    std::vector<const Symbol *> Near;
    llvm::copy_if(All, std::back_inserter(Near), [&](const Symbol *New) {
      return llvm::any_of(Is.unitsOf(New), IsNear);
    });
    return Near;
  };
  std::vector<const Symbol *> Near;
  // The copy of an inline function that is linked may come from any unit.
  if (Old->Bound == Binding::Local || Old->Bound == Binding::Strong)
    Near = InUnits([&](UnitId To) {
      return llvm::any_of(Was.unitsOf(Old), [&](UnitId From) {
        return Was.units()[From]->Output == Is.units()[To]->Output;
      });
    });
  if (!Near.empty())
    return Near;
  llvm::BitVector Viewers;
  for (UnitId From : Was.unitsOf(Old))
    Viewers |= OldViewers[From];
  Near = InUnits([&](UnitId To) { return NewViewers[To].anyCommon(Viewers); });
  return Near.empty() ? All.vec() : Near;
}

} // namespace impact
