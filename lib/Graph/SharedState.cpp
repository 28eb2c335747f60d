#include "clang-impact/Graph/SharedState.h"

namespace impact {

static bool calls(const Symbol &User, Digest Function) {
  return llvm::any_of(User.Pieces, [&](const Piece &Part) {
    return llvm::binary_search(Part.Uses, Use{Function});
  });
}

StateGraph::StateGraph(const Program &Whole) : Whole(Whole) {
  std::vector<const Symbol *> Starts;
  for (const Symbol *S : Whole.symbols()) {
    if (S->Kind == SymbolKind::VTable)
      for (const Piece &Slot : S->Pieces)
        for (Use Final : Slot.Uses)
          Overriders[Slot.Fingerprint].insert(Final.Key);
    if (S->Purpose == Role::Hook || S->Purpose == Role::Initializer)
      Starts.push_back(S);
    Callbacks.set_union(S->State.Callbacks);
    if (S->isDefinedForOthers() && !S->Hidden && !S->isOutside() &&
        S->Purpose == Role::None && S->Key == exportedKey(S->unqualifiedName()))
      Exports.insert(S->Key);
  }
  reachable(Starts, AtStart);
  findAliases();

  for (const Symbol *S : Whole.symbols())
    for (StateSet Own = writtenBy(*S); const Symbol *Variable : Own.Variables)
      Written.insert(Variable);
  SymbolSet Judged;
  for (const Symbol *S : Whole.symbols()) {
    for (Digest Key : S->State.Caches)
      for (const Symbol *Cache : Whole.definitions(Key))
        if (Judged.insert(Cache).second && dependsOnState(*Cache))
          Latches.insert(Cache);
    if (Written.contains(S))
      for (Digest Class : S->State.Classes)
        Holders[Class].push_back(S);
  }
  for (const Symbol *S : Whole.symbols())
    if (!writtenBy(*S).empty())
      Writers.push_back(S);
}

/// Fills Aliases. A symbol that both writes and exposes a variable has lent it.
/// The way to it may be kept in any variable which that symbol or one of its
/// callees writes.
void StateGraph::findAliases() {
  decltype(Aliases) Found;
  for (const Symbol *S : Whole.symbols()) {
    std::vector<Digest> Keys;
    std::ranges::set_intersection(S->State.Writes, S->State.Exposes,
                                  std::back_inserter(Keys));
    if (Keys.empty())
      continue;
    StateSet Lent, Keepers = writtenBy(*S);
    SymbolSet Seen;
    addTargets(*S, Keys, Lent, Seen);
    for (const Symbol *Callee : usedBy(*S))
      Keepers.Variables.set_union(writtenBy(*Callee).Variables);
    for (const Symbol *Variable : Lent.Variables)
      for (const Symbol *Keeper : Keepers.Variables) {
        Found[Variable].insert(Keeper);
        Found[Keeper].insert(Variable);
      }
  }
  Aliases = std::move(Found);
}

ArrayRef<const Symbol *> StateGraph::usedBy(const Symbol &User) const {
  auto [Known, IsNew] = Uses.try_emplace(&User);
  if (!IsNew)
    return Known->second;
  llvm::SmallDenseSet<Digest, 16> Keys;
  for (const Piece &Part : User.Pieces)
    for (Use Used : Part.Uses)
      if (Keys.insert(Used.Key).second)
        for (const Symbol *S : Whole.definitions(Used.Key))
          if (Whole.canSee(&User, S))
            Known->second.push_back(S);
  return Known->second;
}

std::vector<const Symbol *> StateGraph::ledToBy(const Symbol &User) const {
  std::vector<const Symbol *> Found = usedBy(User);
  // An overrider or a callback need not be visible to its caller.
  auto Add = [&](Digest Key) {
    llvm::append_range(Found, Whole.definitions(Key));
  };
  for (Digest Virtual : User.State.Dispatches)
    llvm::for_each(Overriders.lookup(Virtual), Add);
  if (User.State.HoldsCode && isWritten(&User))
    llvm::for_each(Callbacks, Add);
  static const Digest LookUps[] = {exportedKey("dlsym"), exportedKey("dlvsym")};
  if (!Exports.empty() && (calls(User, LookUps[0]) || calls(User, LookUps[1])))
    llvm::for_each(Exports, Add);
  return Found;
}

std::vector<const Symbol *>
StateGraph::reachable(ArrayRef<const Symbol *> Roots, SymbolSet &Seen) const {
  std::vector<const Symbol *> Found;
  for (const Symbol *Root : Roots)
    if (Seen.insert(Root).second)
      Found.push_back(Root);
  for (size_t I = 0; I < Found.size(); ++I)
    for (const Symbol *S : ledToBy(*Found[I]))
      if (Seen.insert(S).second)
        Found.push_back(S);
  return Found;
}

/// Adds the variables that \p User reaches by writing to or through \p Keys.
void StateGraph::addTargets(const Symbol &User, ArrayRef<Digest> Keys,
                            StateSet &Into, SymbolSet &Seen) const {
  auto Add = [&](const Symbol *S) {
    if (!Seen.insert(S).second)
      return;
    if (S->Kind == SymbolKind::Variable)
      Into.Variables.insert(S);
    if (auto Known = Aliases.find(S); Known != Aliases.end())
      Into.Variables.set_union(Known->second);
    addTargets(*S, S->State.Exposes, Into, Seen);
  };
  for (Digest Key : Keys) {
    for (const Symbol *S : Whole.definitions(Key))
      if (Whole.canSee(&User, S))
        Add(S);
    for (Digest Overrider : Overriders.lookup(Key))
      llvm::for_each(Whole.definitions(Overrider), Add);
  }
}

bool StateGraph::dependsOnState(const Symbol &Cache) const {
  static const Digest GetEnv = exportedKey("getenv");
  llvm::SetVector<const Symbol *> Reached;
  Reached.insert(&Cache);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Symbol *S = Reached[I];
    if ((S != &Cache && Written.contains(S)) || calls(*S, GetEnv))
      return true;
    Reached.set_union(ledToBy(*S));
  }
  return false;
}

StateSet StateGraph::storedBy(const Symbol &S) const {
  StateSet Result;
  if (!S.State.FixedProcessWide)
    Result.ProcessWide = S.State.ProcessWide;
  SymbolSet Seen;
  addTargets(S, S.State.Writes, Result, Seen);
  for (Digest Key : S.State.Caches)
    for (const Symbol *Cache : Whole.definitions(Key))
      if (Latches.contains(Cache) && Whole.canSee(&S, Cache))
        Result.Variables.insert(Cache);
  return Result;
}

StateSet StateGraph::writtenBy(const Symbol &S) const {
  StateSet Result{storedBy(S).Variables, S.State.ProcessWide};
  SymbolSet Seen;
  addTargets(S, S.State.FixedWrites, Result, Seen);
  return Result;
}

StateSet StateGraph::disturbedBy(ArrayRef<const Symbol *> Changed,
                                 ArrayRef<const Symbol *> Reached) const {
  StateSet Result;
  SymbolSet Seen;
  for (const Symbol *S : Changed)
    addTargets(*S, S->State.Exposes, Result, Seen);
  for (const Symbol *S : Reached) {
    StateSet Own = writtenBy(*S);
    Result.Variables.set_union(Own.Variables);
    if (Result.ProcessWide.empty())
      Result.ProcessWide = Own.ProcessWide;
  }
  return Result;
}

StateSet StateGraph::holdingObjectsOf(const Symbol &Function) const {
  StateSet Result;
  if (Function.Kind == SymbolKind::Function)
    for (Digest Class : Function.State.Classes)
      Result.Variables.set_union(Holders.lookup(Class));
  return Result;
}

} // namespace impact
