#include "Startup.h"
#include "Registrations.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace impact {

StartupReader::Sequence StartupReader::read(const LinkedModule &Module) {
  Sequence Result;
  std::vector<Effect> Hooks;
  llvm::DenseSet<Digest> Seen;
  // The registrations so far that may use any variable, and that use each key.
  size_t Consulting = 0;
  llvm::DenseMap<Digest, size_t> Asking;
  for (UnitId Id : Module.Units)
    for (const Symbol *S : Summaries.of(*Whole.units()[Id]).Notable) {
      if (S->Purpose == Role::None)
        continue;
      // A library's header may put the same object into every unit, and then
      // does not care how many there are.
      bool Once = S->Bound != Binding::Local || S->isOutside();
      if (Once && !Seen.insert(S->Key).second)
        continue;
      if (S->Purpose == Role::Hook) {
        Hooks.push_back({S, Whole.units()[Id].get()});
      } else if (S->Purpose == Role::Registration) {
        Result.Registrations.push_back(S);
        Consulting += S->TestEffects != 0;
        for (Use Used : S->Pieces.front().Uses)
          ++Asking[Used.Key];
      } else {
        auto [Known, New] = IsContained.try_emplace(S);
        if (New)
          Known->second = Whole.selfContained(S).has_value();
        if (Known->second)
          Result.Contained.emplace_back(S, Result.Effects.size() + Consulting +
                                               Asking.lookup(S->Key));
        else
          Result.Effects.push_back({S, Whole.units()[Id].get()});
      }
    }
  llvm::sort(Hooks,
             [](Effect A, Effect B) { return A.What->Key < B.What->Key; });
  llvm::append_range(Result.Effects, Hooks);
  return Result;
}

/// The fingerprints of all that is local to its unit and that \p Start uses,
/// directly or not.
static std::vector<Digest> localCodeOf(StartupReader::Effect Start) {
  llvm::DenseMap<Digest, const Symbol *> Locals;
  for (const Shared<Symbol> &S : Start.Where->Symbols)
    if (S->Bound == Binding::Local && S->isFunctionOrVariable())
      Locals[S->Key] = S.get();
  std::vector<Digest> Code;
  llvm::SetVector<const Symbol *> Reached;
  Reached.insert(Start.What);
  for (size_t I = 0; I < Reached.size(); ++I)
    for (const Piece &Part : Reached[I]->Pieces) {
      Code.push_back(Part.Fingerprint);
      for (Use Used : Part.Uses)
        if (const Symbol *Local = Locals.lookup(Used.Key))
          Reached.insert(Local);
    }
  return Code;
}

/// Whether \p Was and \p Is are one initializer or hook. Units name their
/// statics alike, so an initializer is known by its code too. One that is
/// edited thus also counts as one that came.
static bool isSame(StartupReader::Effect Was, StartupReader::Effect Is) {
  const Symbol *A = Was.What, *B = Is.What;
  return A->Key == B->Key &&
         (A->Kind == SymbolKind::Function
              ? A->Bound != Binding::Local || A->File == B->File
              : A->Pieces[0].Fingerprint == B->Pieces[0].Fingerprint) &&
         (A->Bound != Binding::Local || A->isOutside() ||
          Was.Where->Output == Is.Where->Output ||
          localCodeOf(Was) == localCodeOf(Is));
}

/// Returns the objects of \p Old whose turn to be destroyed differs in \p New.
/// An object that a test has made point to another may use that one when it is
/// destroyed.
static std::vector<const Symbol *>
destroyedOutOfTurn(const StartupReader::Sequence &Old,
                   const StartupReader::Sequence &New) {
  auto ByName = [](const StartupReader::Sequence &Start) {
    llvm::MapVector<std::pair<Digest, StringRef>, const Symbol *> Found;
    for (const Symbol *S : llvm::make_first_range(Start.Contained))
      Found.insert({{S->Key, S->File}, S});
    return Found;
  };
  auto Was = ByName(Old), Is = ByName(New);
  Was.remove_if([&](const auto &Each) { return !Is.contains(Each.first); });
  Is.remove_if([&](const auto &Each) { return !Was.contains(Each.first); });
  std::vector<const Symbol *> Found;
  for (auto [Before, After] : llvm::zip_equal(Was, Is))
    if (Before.first != After.first &&
        Before.second->StartupHazard == Hazard::DependsOnUse)
      Found.push_back(Before.second);
  return Found;
}

void compareStartup(const StartupReader::Sequence &Old,
                    const StartupReader::Sequence &New,
                    const LinkedModule &Where, Difference &Result) {
  auto [Was, Is] = std::ranges::mismatch(Old.Effects, New.Effects, isSame);
  if (Was != Old.Effects.end() || Is != New.Effects.end()) {
    bool Went = Old.Effects.size() > New.Effects.size();
    Result.Modules.push_back(
        {ModuleChange::Kind::Startup, &Where, (Went ? Was : Is)->What});
  } else {
    llvm::DenseSet<std::pair<Digest, size_t>> Places;
    llvm::DenseSet<Digest> Kept;
    for (auto [S, After] : New.Contained) {
      Places.insert({S->Key, After});
      Kept.insert(S->Key);
    }
    llvm::SetVector<const Symbol *> Moved;
    for (auto [S, After] : Old.Contained)
      if (Kept.contains(S->Key) && !Places.contains({S->Key, After}))
        Moved.insert(S);
    Moved.set_union(destroyedOutOfTurn(Old, New));
    for (const Symbol *S : Moved)
      Result.Symbols.push_back(
          {SymbolChange::Kind::Reordered, S, nullptr, 0, &Where});
  }

  compareRegistrations(Old.Registrations, New.Registrations, Where, Result);
}

} // namespace impact
