// Finds the initializers that concern only their own object, and yet may end
// every process: they can throw, crash or hang.

#include "Comparison.h"

namespace impact {

static bool mayFail(const Symbol &S) {
  return S.Purpose == Role::Initializer && S.StartupHazard != Hazard::None;
}

void findUnprovenStarts(Comparison &Both) {
  llvm::DenseSet<const Symbol *> Changed;
  llvm::DenseSet<Digest> Defined;
  for (const SymbolChange &Change : Both.Result.Symbols)
    if (Change.Old)
      Changed.insert(Change.Old);
    else
      Defined.insert(Change.New->Key);

  // Whether a symbol is self-contained, and runs and reads nothing that
  // changed.
  llvm::DenseMap<const Symbol *, bool> Known;
  auto IsProven = [&](const Symbol *S) {
    auto [Place, IsNew] = Known.try_emplace(S, false);
    if (!IsNew)
      return Place->second;
    if (auto Runs = Both.Old.selfContained(S))
      Place->second = llvm::none_of(*Runs, [&](const Symbol *Used) {
        return Changed.contains(Used) || Defined.contains(Used->Key);
      });
    return Place->second;
  };

  for (auto [Was, Is] : Both.Modules) {
    if (Both.haveSameUnits(*Was, *Is))
      continue;
    // Units name their statics alike, so each old one vouches for one new one.
    std::map<std::pair<Digest, Digest>, unsigned> Proven;
    for (UnitId Id : Was->Units)
      for (const Symbol *S : Both.notableIn(Both.Old, Id))
        if (mayFail(*S) && IsProven(S))
          ++Proven[{S->Key, S->Pieces[0].Fingerprint}];
    for (UnitId Id : Is->Units)
      for (const Symbol *S : Both.notableIn(Both.New, Id)) {
        if (!mayFail(*S))
          continue;
        unsigned &Left = Proven[{S->Key, S->Pieces[0].Fingerprint}];
        if (Left > 0)
          Left -= S->Bound == Binding::Local;
        else if (Both.New.selfContained(S))
          Both.Result.Starts.push_back({Was, S});
      }
  }
}

} // namespace impact
