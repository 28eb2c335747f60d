#include "Slots.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

using Kind = SlotFact::Kind;

static bool hasNumber(const SlotFact &Fact) {
  return Fact.What == Kind::Holds || Fact.What == Kind::Calls;
}

static bool hasSlot(const Symbol &S, const SlotFact &Wanted) {
  return llvm::any_of(S.Slots, [&](const SlotFact &Fact) {
    return Fact.Method == Wanted.Method && Fact.Number == Wanted.Number;
  });
}

/// Whether the slot of \p Fact has moved in \p Is. A slot that is gone counts,
/// but a call that is gone does not, since that has changed its piece.
static bool hasMoved(const SlotFact &Fact, const Symbol &Is) {
  return hasNumber(Fact) && !hasSlot(Is, Fact) &&
         (Fact.What == Kind::Holds ||
          llvm::any_of(Is.Slots, [&](const SlotFact &Now) {
            return Now.Method == Fact.Method;
          }));
}

static bool loadsLibraries(const Symbol &S) {
  return llvm::any_of(S.Pieces, [](const Piece &Part) {
    return llvm::any_of(Part.Uses, [](Use Used) {
      return Used.Key == exportedKey("dlopen") ||
             Used.Key == exportedKey("dlmopen");
    });
  });
}

/// Whether \p Input may have been compiled against the project's headers.
static bool mayKnowProject(const LinkInput &Input) {
  if (Input.What != LinkInput::Kind::Prebuilt)
    return false;
  StringRef Name = Input.Path;
  Name = Name.substr(Name.rfind('/') + 1).split('.').first;
  if (!Name.consume_front("lib"))
    Name.consume_front("-l");
  return !Name.starts_with("boost_") &&
         !llvm::is_contained({"gtest", "gtest_main", "gmock", "gmock_main",
                              "Catch2", "Catch2Main", "Catch2WithMain", "c",
                              "m", "dl", "rt", "pthread", "atomic", "stdc++",
                              "stdc++fs", "c++", "z"},
                             Name);
}

void SlotComparison::gather() {
  if (std::exchange(Gathered, true))
    return;
  for (const Symbol *S : New.symbols()) {
    if (!S->Slots.empty())
      WithSlots.push_back(S);
    if (loadsLibraries(*S))
      Loaders.push_back(S);
    for (const SlotFact &Fact : S->Slots)
      if (Fact.What == Kind::Holds)
        Held.insert({Fact.Method, Fact.Number});
  }
}

/// Whether \p Other, of the new program, may be the other end of \p Moved and
/// go by the number that this had.
bool SlotComparison::assumesOldNumber(const SlotFact &Other,
                                      const SlotFact &Moved, const Symbol &Was,
                                      const Symbol &Is) const {
  if (Other.What == Kind::Imitates)
    return true;
  if (Other.What == Kind::Reinterprets)
    return llvm::any_of(Was.Slots, [&](const SlotFact &Fact) {
      return hasNumber(Fact) && Fact.Class == Other.Class;
    });
  if (Other.What == Moved.What || Other.Number != Moved.Number)
    return false;
  if (Other.What == Kind::Holds)
    return Other.Name == Moved.Name;
  // A frozen copy of a class has the same names in it, or no vtable of its own.
  return !hasSlot(Is, Other) && (Other.Name == Moved.Name ||
                                 !Held.contains({Other.Method, Other.Number}));
}

llvm::DenseSet<UnitId> SlotComparison::unitsAssuming(const SlotFact &Moved,
                                                     const Symbol &Was,
                                                     const Symbol &Is) const {
  llvm::DenseSet<UnitId> Units;
  auto Add = [&](const Symbol *S) {
    Units.insert(New.unitsOf(S).begin(), New.unitsOf(S).end());
  };
  llvm::for_each(Loaders, Add);
  for (const Symbol *S : WithSlots)
    if (llvm::any_of(S->Slots, [&](const SlotFact &Other) {
          return assumesOldNumber(Other, Moved, Was, Is);
        }))
      Add(S);
  // A call that no vtable of the project answers goes to a foreign one.
  if (Moved.What == Kind::Calls &&
      llvm::any_of(Is.Slots, [&](const SlotFact &Now) {
        return Now.Method == Moved.Method &&
               !Held.contains({Now.Method, Now.Number});
      }))
    Add(&Is);
  return Units;
}

std::vector<SymbolChange> SlotComparison::compare(const Symbol &Was,
                                                  const Symbol &Is) {
  std::vector<SymbolChange> Changes;
  if (Was.Slots == Is.Slots)
    return Changes;
  for (const SlotFact &Fact : Was.Slots) {
    if (!hasMoved(Fact, Is))
      continue;
    gather();
    llvm::DenseSet<UnitId> Units = unitsAssuming(Fact, Was, Is);
    llvm::StringSet<> Doubtful;
    for (const LinkedModule &M : New.modules())
      if (llvm::any_of(M.Recipe.Inputs, mayKnowProject) ||
          llvm::any_of(M.Visible,
                       [&](UnitId Id) { return Units.contains(Id); }))
        Doubtful.insert(M.Recipe.Path);
    for (const LinkedModule &M : Old.modules())
      if (Doubtful.contains(M.Recipe.Path))
        Changes.push_back(
            {SymbolChange::Kind::SlotMoved, &Was, &Is, Fact.Piece, &M});
  }
  return Changes;
}

} // namespace impact
