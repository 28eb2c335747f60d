// Compares the definitions to which the names of a module bind.

#include "Comparison.h"
#include "LinkFlags.h"
#include "Pieces.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {
namespace {

using Kind = SymbolChange::Kind;

class BindingComparison {
public:
  explicit BindingComparison(Comparison &Both) : Both(Both) {}

  void compareNames(const LinkedModule &Was, const LinkedModule &Is) {
    Ranks OldRanks, NewRanks;
    for (auto [Rank, Id] : llvm::enumerate(Was.Visible))
      OldRanks[Id] = Rank;
    for (auto [Rank, Id] : llvm::enumerate(Is.Visible))
      NewRanks[Id] = Rank;

    // The units that are the same in both, and in the same order, bind alike.
    llvm::DenseSet<const UnitFacts *> Settled;
    size_t Last = 0;
    for (UnitId Id : Was.Visible) {
      auto Next = Both.Successor.find(Id);
      if (Next == Both.Successor.end() || !NewRanks.contains(Next->second) ||
          Both.Old.units()[Id] != Both.New.units()[Next->second] ||
          NewRanks[Next->second] < Last)
        continue;
      Last = NewRanks[Next->second];
      Settled.insert(Both.Old.units()[Id].get());
    }
    std::vector<Digest> Keys;
    for (auto [Whole, Module] :
         {std::pair(&Both.Old, &Was), std::pair(&Both.New, &Is)})
      for (UnitId Id : Module->Visible)
        if (const UnitFacts &U = *Whole->units()[Id]; !Settled.contains(&U))
          for (const Shared<Symbol> &S : U.Symbols)
            if (S->Bound != Binding::Local)
              Keys.push_back(S->Key);
    sortUnique(Keys);

    for (Digest Key : Keys)
      compareBinding(bind(Both.Old, OldRanks, Key),
                     bind(Both.New, NewRanks, Key), Was);
  }

  /// Compares the initializers and registrations that have left their units.
  /// Nothing uses an initializer, so nothing else shows that. A test may keep
  /// its name while its registration does not.
  void compareRoots(const LinkedModule &Was, const LinkedModule &Is) {
    llvm::DenseSet<UnitId> Linked(Is.Units.begin(), Is.Units.end());
    for (UnitId Id : Was.Units) {
      auto Next = Both.Successor.find(Id);
      bool Stays =
          Next != Both.Successor.end() && Linked.contains(Next->second);
      if (Stays && Both.Old.units()[Id] == Both.New.units()[Next->second])
        continue;
      for (const Shared<Symbol> &S : Both.Old.units()[Id]->Symbols) {
        if (!S->runsOnLoading() || S->isOutside() ||
            (Stays && Both.New.definitionIn(Next->second, S->Key)))
          continue;
        bool Found = false;
        for (const Symbol *Now : Both.New.definitions(S->Key))
          for (UnitId Home : Both.New.unitsOf(Now))
            if (Linked.contains(Home)) {
              Found = true;
              compareMoved({S.get(), Id}, {Now, Home}, Kind::Edited, Was);
            }
        if (!Found && S->Purpose == Role::Registration)
          Both.note({Kind::Removed, S.get(), nullptr, 0, &Was});
      }
    }
  }

private:
  struct Definition {
    const Symbol *What;
    UnitId Where;
  };
  using Ranks = llvm::DenseMap<UnitId, size_t>;

  /// Returns the definitions of \p Key among which the linker chooses, in its
  /// order.
  static std::vector<Definition> bind(const Program &Whole,
                                      const Ranks &Visible, Digest Key) {
    std::vector<Definition> Found;
    for (const Symbol *S : Whole.definitions(Key))
      for (UnitId Id : Whole.unitsOf(S))
        if (S->Bound != Binding::Local && Visible.contains(Id))
          Found.push_back({S, Id});
    llvm::sort(Found, [&](Definition A, Definition B) {
      return Visible.lookup(A.Where) < Visible.lookup(B.Where);
    });
    // One unit for each distinct piece of code is enough.
    std::vector<Definition> Distinct;
    for (Definition D : Found)
      if (llvm::none_of(Distinct, [&](Definition Seen) {
            return D.What->Bound == Seen.What->Bound &&
                   D.What->Bound == Binding::Inline &&
                   haveSameCode(*D.What, *Seen.What);
          }))
        Distinct.push_back(D);
    return Distinct;
  }

  void compareBinding(ArrayRef<Definition> Was, ArrayRef<Definition> Is,
                      const LinkedModule &Where) {
    if (Was.empty()) {
      // An inline function of a library is defined wherever it is first used.
      if (!Is.empty() && (Is[0].What->isDefinedForOthers() ||
                          !(Is[0].What->isOutside() || Is[0].What->Uncounted)))
        Both.note({Kind::Defined, nullptr, Is[0].What, 0, &Where});
      return;
    }
    // The same candidates in the same order give the same choice.
    bool Alike = std::ranges::equal(Was, Is, [&](Definition A, Definition B) {
      return A.What->Bound == B.What->Bound &&
             (Both.isSuccessor(A.Where, B.Where) ||
              haveSameCode(*A.What, *B.What));
    });
    for (auto [I, A] : llvm::enumerate(Was)) {
      // An inline function is there to be looked up only while it is called.
      bool MayVanish = A.What->Key == exportedKey(A.What->unqualifiedName()) &&
                       llvm::none_of(Is, [](Definition B) {
                         return B.What->isDefinedForOthers();
                       });
      if ((Is.empty() || MayVanish) && A.What->isDefinedForOthers())
        Both.note({Kind::Removed, A.What, nullptr, 0, &Where});
      for (Definition B : Alike ? Is.slice(I, 1) : Is)
        if (!Both.isSuccessor(A.Where, B.Where))
          compareMoved(
              A, B, Was.size() + Is.size() == 2 ? Kind::Edited : Kind::Rebound,
              Where);
    }
  }

  /// Compares definitions in different units, and what is local to those.
  void compareMoved(Definition Was, Definition Is, Kind What,
                    const LinkedModule &Where) {
    if (!Moved.insert({Was.What, Was.Where, Is.Where, &Where}).second)
      return;
    Both.compareSymbols(What, Was.What, Is.What, &Where);
    const UnitFacts &To = *Both.New.units()[Is.Where];
    if (std::string How = describeCompilation(*Both.Old.units()[Was.Where], To);
        !How.empty() && Was.What->Emitted)
      Both.note({Kind::Recompiled, Was.What, Is.What, 0, &Where,
                 "its new unit " + To.File + " is compiled " + How});
    if (auto Flag = llvm::find_if_not(Where.Recipe.Flags, treatsObjectsAlike);
        Flag != Where.Recipe.Flags.end() && Was.What->Emitted &&
        !Was.What->runsOnLoading())
      Both.noteShape(Where, "is linked with " + *Flag + ", and now has `" +
                                Was.What->Name + "` from another object");

    if (Was.What->Mutable && hasOtherSharers(Was, Is))
      Both.note({Kind::Rebound, Was.What, Is.What, 0, &Where});

    for (auto [Index, Part] : llvm::enumerate(Was.What->Pieces))
      for (Use Used : Part.Uses) {
        Definition From{Both.Old.definitionIn(Was.Where, Used.Key), Was.Where},
            Now{Both.New.definitionIn(Is.Where, Used.Key), Is.Where};
        if (!From.What || From.What->Bound != Binding::Local || !Now.What)
          continue;
        compareMoved(From, Now, What, Where);
        // Each copy has an address of its own, on which an inline function may
        // not depend.
        if (Was.What->Bound != Binding::Inline && !From.What->Mutable &&
            hasOtherSharers(From, Now))
          Both.note({Kind::Recompiled, Was.What, Is.What,
                     static_cast<uint32_t>(Index), &Where,
                     "its new unit " + To.File + " has its own copy of `" +
                         From.What->Name + "`"});
      }
  }

  /// Whether something local to its unit was shared with other code before the
  /// move, or is after it.
  bool hasOtherSharers(Definition Was, Definition Is) const {
    const Symbol &S = *Was.What;
    auto Next = Both.Successor.find(Was.Where),
         Previous = Both.Predecessor.find(Is.Where);
    return S.Bound == Binding::Local && S.isFunctionOrVariable() &&
           !S.isOutside() &&
           ((Next != Both.Successor.end() &&
             Both.New.definitionIn(Next->second, S.Key)) ||
            (Previous != Both.Predecessor.end() &&
             Both.Old.definitionIn(Previous->second, S.Key)));
  }

  Comparison &Both;
  llvm::DenseSet<
      std::tuple<const Symbol *, UnitId, UnitId, const LinkedModule *>>
      Moved;
};

} // namespace

void compareBindings(Comparison &Both, const LinkedModule &Was,
                     const LinkedModule &Is) {
  BindingComparison Bindings(Both);
  Bindings.compareNames(Was, Is);
  Bindings.compareRoots(Was, Is);
}

} // namespace impact
