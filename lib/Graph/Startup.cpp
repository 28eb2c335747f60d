#include "Startup.h"
#include "Registrations.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

StartupReader::Sequence StartupReader::read(const LinkedModule &Module) {
  Sequence Result;
  std::vector<const Symbol *> Hooks;
  llvm::DenseSet<Digest> Seen;
  for (UnitId Id : Module.Units)
    for (const Shared<Symbol> &S : Whole.units()[Id]->Symbols) {
      if (S->Purpose == Role::None)
        continue;
      // A library's header may put the same object into every unit, and then
      // does not care how many there are.
      bool Once = S->Bound != Binding::Local || S->isOutside();
      if (Once && !Seen.insert(S->Key).second)
        continue;
      if (S->Purpose == Role::Hook) {
        Hooks.push_back(S.get());
      } else if (S->Purpose == Role::Registration) {
        Result.Registrations.push_back(S.get());
      } else {
        auto [Known, New] = IsContained.try_emplace(S.get());
        if (New)
          Known->second = Whole.selfContained(S.get()).has_value();
        if (Known->second)
          Result.Contained.emplace_back(S.get(), Result.Effects.size());
        else
          Result.Effects.push_back(S.get());
      }
    }
  llvm::sort(Hooks, [](auto *A, auto *B) { return A->Key < B->Key; });
  llvm::append_range(Result.Effects, Hooks);
  return Result;
}

/// Units name their statics alike, so an initializer is known by its code too.
/// One that is edited thus also counts as one that came.
static bool isSame(const Symbol *A, const Symbol *B) {
  return A->Key == B->Key &&
         (A->Kind == SymbolKind::Function
              ? A->Bound != Binding::Local || A->File == B->File
              : A->Pieces[0].Fingerprint == B->Pieces[0].Fingerprint);
}

void compareStartup(const StartupReader::Sequence &Old,
                    const StartupReader::Sequence &New,
                    const LinkedModule &Where, Difference &Result) {
  auto [Was, Is] = std::ranges::mismatch(Old.Effects, New.Effects, isSame);
  if (Was != Old.Effects.end() || Is != New.Effects.end()) {
    bool Went = Old.Effects.size() > New.Effects.size();
    Result.Modules.push_back(
        {ModuleChange::Kind::Startup, &Where, Went ? *Was : *Is});
  } else {
    llvm::DenseSet<std::pair<Digest, size_t>> Places;
    llvm::DenseSet<Digest> Kept;
    for (auto [S, After] : New.Contained) {
      Places.insert({S->Key, After});
      Kept.insert(S->Key);
    }
    for (auto [S, After] : Old.Contained)
      if (Kept.contains(S->Key) && !Places.contains({S->Key, After}))
        Result.Symbols.push_back(
            {SymbolChange::Kind::Reordered, S, nullptr, 0, &Where});
  }

  compareRegistrations(Old.Registrations, New.Registrations, Where, Result);
}

} // namespace impact
