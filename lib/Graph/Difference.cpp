// Compares two programs in three steps: each unit with its successor, each
// module's choice of definitions, and each module's start-up.

#include "clang-impact/Graph/Difference.h"
#include "Pieces.h"
#include "Startup.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace impact {

namespace {

using Kind = SymbolChange::Kind;

/// The flags that came and went, such as "with -O2, without -O0", or nothing.
std::string describeFlags(ArrayRef<std::string> Old,
                          ArrayRef<std::string> New) {
  if (Old == New)
    return "";
  std::vector<std::string> Words;
  for (const std::string &Flag : New)
    if (!llvm::is_contained(Old, Flag))
      Words.push_back("with " + Flag);
  for (const std::string &Flag : Old)
    if (!llvm::is_contained(New, Flag))
      Words.push_back("without " + Flag);
  return Words.empty() ? "with flags in another order"
                       : llvm::join(Words, ", ");
}

std::string describeCompilation(const UnitFacts &Old, const UnitFacts &New) {
  return Old.Compiler != New.Compiler
             ? "by " + New.Compiler
             : describeFlags(Old.CodeFlags, New.CodeFlags);
}

class Comparison {
public:
  Comparison(const Program &Old, const Program &New)
      : Old(Old), New(New), OldStartup(Old), NewStartup(New) {}

  Difference run() {
    pairUnits();
    for (auto [Was, Is] : Successor)
      if (Old.units()[Was] != New.units()[Is])
        compareUnits(Was, Is);

    llvm::StringMap<const LinkedModule *> Modules;
    for (const LinkedModule &Is : New.modules())
      Modules[Is.Recipe.Path] = &Is;
    for (const LinkedModule &Was : Old.modules())
      if (const LinkedModule *Is = Modules.lookup(Was.Recipe.Path))
        compareModules(Was, *Is);
      else
        Result.Modules.push_back({ModuleChange::Kind::Removed, &Was});
    return std::move(Result);
  }

private:
  /// By object file, and what is left by source file.
  void pairUnits() {
    for (bool ByOutput : {true, false}) {
      auto Name = [&](const UnitFacts &U) {
        return std::pair<StringRef, StringRef>(
            U.File, ByOutput ? StringRef(U.Output) : "");
      };
      std::multimap<std::pair<StringRef, StringRef>, UnitId> Free;
      for (auto [Id, U] : llvm::enumerate(New.units()))
        if (!Predecessor.contains(Id))
          Free.emplace(Name(*U), Id);
      for (auto [Id, U] : llvm::enumerate(Old.units())) {
        auto Match = Free.lower_bound(Name(*U));
        if (Successor.contains(Id) || Match == Free.end() ||
            Match->first != Name(*U))
          continue;
        Successor[Id] = Match->second;
        Predecessor[Match->second] = Id;
        Free.erase(Match);
      }
    }
  }

  void note(SymbolChange Change) {
    auto Place = [&](const LinkedModule *Only) {
      return std::tuple(Change.Old ? Change.Old : Change.New, Change.Piece,
                        Only);
    };
    if (!Noted.contains(Place(nullptr)) &&
        Noted.insert(Place(Change.Only)).second)
      Result.Symbols.push_back(std::move(Change));
  }

  void compareSymbols(Kind What, const Symbol *Was, const Symbol *Is,
                      const LinkedModule *Only) {
    if (Was == Is || haveSameCode(*Was, *Is))
      return;
    for (uint32_t Piece : changedPieces(*Was, *Is))
      note({What, Was, Is, Piece, Only});
  }

  void compareUnits(UnitId WasId, UnitId IsId) {
    const UnitFacts &Was = *Old.units()[WasId], &Is = *New.units()[IsId];
    for (const Shared<Symbol> &S : Was.Symbols)
      if (const Symbol *Now = New.definitionIn(IsId, S->Key))
        compareSymbols(Kind::Edited, S.get(), Now, nullptr);

    // Marking a library's inline functions or a type would reach other units.
    auto NoteCode = [&](Kind What, const std::string &Detail, auto Wanted) {
      for (const Shared<Symbol> &S : Was.Symbols)
        if (S->isFunctionOrVariable() && Wanted(*S))
          note({What, S.get(), nullptr, 0, nullptr, Detail});
    };
    if (std::string How = describeCompilation(Was, Is); !How.empty())
      NoteCode(Kind::Recompiled, Is.File + " is now compiled " + How,
               [](const Symbol &S) { return S.Emitted || !S.isOutside(); });

    llvm::StringMap<Digest> Skipped;
    for (const Shared<FileFacts> &File : Is.Files)
      Skipped[File->Path] = File->Skipped;
    for (const Shared<FileFacts> &File : Was.Files)
      if (auto Now = Skipped.find(File->Path);
          Now != Skipped.end() && Now->second != File->Skipped)
        NoteCode(Kind::SkippedText, File->Path, [&](const Symbol &S) {
          return S.Emitted || S.File == File->Path || S.File == Was.File;
        });
  }

  void compareModules(const LinkedModule &Was, const LinkedModule &Is) {
    auto Note = [&](ModuleChange::Kind What, std::string Detail) {
      Result.Modules.push_back({What, &Was, nullptr, std::move(Detail)});
    };
    if (std::string How = describeFlags(Was.Recipe.Flags, Is.Recipe.Flags);
        !How.empty())
      Note(ModuleChange::Kind::LinkFlags, How);

    auto Prebuilt = [](const LinkedModule &M) {
      std::vector<std::pair<Digest, std::string>> Inputs;
      for (const LinkInput &Input : M.Recipe.Inputs)
        if (Input.What == LinkInput::Kind::Prebuilt)
          Inputs.emplace_back(Input.Content, Input.Content ? "" : Input.Path);
      return Inputs;
    };
    if (Prebuilt(Was) != Prebuilt(Is))
      Note(ModuleChange::Kind::Prebuilt, changedLibrary(Was.Recipe, Is.Recipe));

    for (auto [Whole, Module] : {std::pair(&New, &Is), std::pair(&Old, &Was)})
      for (UnitId Id : Module->Units)
        if (const UnitFacts &U = *Whole->units()[Id]; !U.Failure.empty())
          return Note(ModuleChange::Kind::Unanalysable, U.Failure);

    if (const UnitFacts *Moved = changedModule(Was, Is))
      Note(ModuleChange::Kind::LinkFlags,
           "with " + Moved->File + " in another module");
    compareBindings(Was, Is);
    compareRoots(Was, Is);
    compareStartup(OldStartup.read(Was), NewStartup.read(Is), Was, Result);
    // A shared library that came or went has a start-up too.
    auto Loads = [](const LinkedModule &M, StartupReader &Reader) {
      return Reader.read(
          {{}, {M.Visible.begin() + M.Units.size(), M.Visible.end()}});
    };
    if (sharedLibraries(Was.Recipe) != sharedLibraries(Is.Recipe))
      compareStartup(Loads(Was, OldStartup), Loads(Is, NewStartup), Was,
                     Result);
  }

  /// A unit that has gone into a shared library or come out of one. Modules do
  /// not share what is hidden, and start up in another order.
  const UnitFacts *changedModule(const LinkedModule &Was,
                                 const LinkedModule &Is) const {
    llvm::DenseMap<UnitId, bool> IsOwn;
    for (auto [Rank, Id] : llvm::enumerate(Is.Visible))
      IsOwn[Id] = Rank < Is.Units.size();
    for (auto [Rank, Id] : llvm::enumerate(Was.Visible))
      if (auto Next = Successor.find(Id);
          Next != Successor.end() && IsOwn.contains(Next->second) &&
          IsOwn[Next->second] != (Rank < Was.Units.size()))
        return New.units()[Next->second].get();
    return nullptr;
  }

  /// Nothing uses an initializer, so nothing else shows that one has left its
  /// unit. A test may keep its name while its registration does not.
  void compareRoots(const LinkedModule &Was, const LinkedModule &Is) {
    llvm::DenseSet<UnitId> Linked(Is.Units.begin(), Is.Units.end());
    for (UnitId Id : Was.Units) {
      auto Next = Successor.find(Id);
      bool Stays = Next != Successor.end() && Linked.contains(Next->second);
      if (Stays && Old.units()[Id] == New.units()[Next->second])
        continue;
      for (const Shared<Symbol> &S : Old.units()[Id]->Symbols) {
        if (!S->runsOnLoading() || S->isOutside() ||
            (Stays && New.definitionIn(Next->second, S->Key)))
          continue;
        bool Found = false;
        for (const Symbol *Now : New.definitions(S->Key))
          for (UnitId Home : New.unitsOf(Now))
            if (Linked.contains(Home)) {
              Found = true;
              compareMoved({S.get(), Id}, {Now, Home}, Kind::Edited, Was);
            }
        if (!Found && S->Purpose == Role::Registration)
          note({Kind::Removed, S.get(), nullptr, 0, &Was});
      }
    }
  }

  static std::vector<std::string> sharedLibraries(const Module &M) {
    std::vector<std::string> Paths;
    for (const LinkInput &Input : M.Inputs)
      if (Input.What == LinkInput::Kind::Shared)
        Paths.push_back(Input.Path);
    return Paths;
  }

  static std::string changedLibrary(const Module &Was, const Module &Is) {
    for (auto [One, Other] : {std::pair(&Is, &Was), std::pair(&Was, &Is)})
      for (const LinkInput &Input : One->Inputs)
        if (Input.What == LinkInput::Kind::Prebuilt &&
            !llvm::is_contained(Other->Inputs, Input))
          return Input.Path;
    return "their order";
  }

  struct Definition {
    const Symbol *What;
    UnitId Where;
  };
  using Ranks = llvm::DenseMap<UnitId, size_t>;

  /// The definitions among which the linker chooses, in its order.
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

  void compareBindings(const LinkedModule &Was, const LinkedModule &Is) {
    Ranks OldRanks, NewRanks;
    for (auto [Rank, Id] : llvm::enumerate(Was.Visible))
      OldRanks[Id] = Rank;
    for (auto [Rank, Id] : llvm::enumerate(Is.Visible))
      NewRanks[Id] = Rank;

    // The units that are the same in both, and in the same order, bind alike.
    llvm::DenseSet<const UnitFacts *> Settled;
    size_t Last = 0;
    for (UnitId Id : Was.Visible) {
      auto Next = Successor.find(Id);
      if (Next == Successor.end() || !NewRanks.contains(Next->second) ||
          Old.units()[Id] != New.units()[Next->second] ||
          NewRanks[Next->second] < Last)
        continue;
      Last = NewRanks[Next->second];
      Settled.insert(Old.units()[Id].get());
    }
    std::vector<Digest> Keys;
    for (auto [Whole, Module] : {std::pair(&Old, &Was), std::pair(&New, &Is)})
      for (UnitId Id : Module->Visible)
        if (const UnitFacts &U = *Whole->units()[Id]; !Settled.contains(&U))
          for (const Shared<Symbol> &S : U.Symbols)
            if (S->Bound != Binding::Local)
              Keys.push_back(S->Key);
    sortUnique(Keys);

    for (Digest Key : Keys)
      compareBinding(bind(Old, OldRanks, Key), bind(New, NewRanks, Key), Was);
  }

  void compareBinding(ArrayRef<Definition> Was, ArrayRef<Definition> Is,
                      const LinkedModule &Where) {
    if (Was.empty()) {
      // An inline function of a library is defined wherever it is first used.
      if (!Is.empty() && (Is[0].What->isDefinedForOthers() ||
                          !(Is[0].What->isOutside() || Is[0].What->Uncounted)))
        note({Kind::Defined, nullptr, Is[0].What, 0, &Where});
      return;
    }
    // The same candidates in the same order give the same choice.
    bool Alike = std::ranges::equal(Was, Is, [&](Definition A, Definition B) {
      return A.What->Bound == B.What->Bound &&
             (isSuccessor(A.Where, B.Where) || haveSameCode(*A.What, *B.What));
    });
    for (auto [I, A] : llvm::enumerate(Was)) {
      if (Is.empty() && A.What->isDefinedForOthers())
        note({Kind::Removed, A.What, nullptr, 0, &Where});
      for (Definition B : Alike ? Is.slice(I, 1) : Is)
        if (!isSuccessor(A.Where, B.Where))
          compareMoved(
              A, B, Was.size() + Is.size() == 2 ? Kind::Edited : Kind::Rebound,
              Where);
    }
  }

  bool isSuccessor(UnitId Was, UnitId Is) const {
    auto Next = Successor.find(Was);
    return Next != Successor.end() && Next->second == Is;
  }

  /// Compares definitions in different units, and what is local to those.
  void compareMoved(Definition Was, Definition Is, Kind What,
                    const LinkedModule &Where) {
    if (!Moved.insert({Was.What, Was.Where, Is.Where, &Where}).second)
      return;
    compareSymbols(What, Was.What, Is.What, &Where);
    const UnitFacts &To = *New.units()[Is.Where];
    if (std::string How = describeCompilation(*Old.units()[Was.Where], To);
        !How.empty() && Was.What->Emitted)
      note({Kind::Recompiled, Was.What, Is.What, 0, &Where,
            "its new unit " + To.File + " is compiled " + How});

    Digest Key = Was.What->Key;
    if (Was.What->Bound == Binding::Local && Was.What->Mutable &&
        ((Successor.contains(Was.Where) &&
          New.definitionIn(Successor[Was.Where], Key)) ||
         (Predecessor.contains(Is.Where) &&
          Old.definitionIn(Predecessor[Is.Where], Key))) &&
        !Was.What->isOutside())
      note({Kind::Rebound, Was.What, Is.What, 0, &Where});

    for (const Piece &Part : Was.What->Pieces)
      for (Use Used : Part.Uses) {
        const Symbol *From = Old.definitionIn(Was.Where, Used.Key);
        if (!From || From->Bound != Binding::Local)
          continue;
        if (const Symbol *Now = New.definitionIn(Is.Where, Used.Key))
          compareMoved({From, Was.Where}, {Now, Is.Where}, What, Where);
      }
  }

  const Program &Old, &New;
  StartupReader OldStartup, NewStartup;
  std::map<UnitId, UnitId> Successor, Predecessor;
  llvm::DenseSet<std::tuple<const Symbol *, uint32_t, const LinkedModule *>>
      Noted;
  llvm::DenseSet<
      std::tuple<const Symbol *, UnitId, UnitId, const LinkedModule *>>
      Moved;
  Difference Result;
};

} // namespace

Difference compare(const Program &Old, const Program &New) {
  return Comparison(Old, New).run();
}

} // namespace impact
