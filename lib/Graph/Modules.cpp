// Compares what concerns every process that loads a module.

#include "Comparison.h"
#include "Frames.h"
#include "Startup.h"
#include "clang-impact/Index/TestPositions.h"

namespace impact {

/// Returns a unit that has gone into a shared library or come out of one, or
/// null. Modules do not share what is hidden, and start up in another order.
static const UnitFacts *changedModule(const Comparison &Both,
                                      const LinkedModule &Was,
                                      const LinkedModule &Is) {
  llvm::DenseMap<UnitId, bool> IsOwn;
  for (auto [Rank, Id] : llvm::enumerate(Is.Visible))
    IsOwn[Id] = Rank < Is.Units.size();
  for (auto [Rank, Id] : llvm::enumerate(Was.Visible))
    if (auto Next = Both.Successor.find(Id);
        Next != Both.Successor.end() && IsOwn.contains(Next->second) &&
        IsOwn[Next->second] != (Rank < Was.Units.size()))
      return Both.New.units()[Next->second].get();
  return nullptr;
}

static std::string changedLibrary(const Module &Was, const Module &Is) {
  for (auto [One, Other] : {std::pair(&Is, &Was), std::pair(&Was, &Is)})
    for (const LinkInput &Input : One->Inputs)
      if (Input.What == LinkInput::Kind::Prebuilt &&
          !llvm::is_contained(Other->Inputs, Input))
        return Input.Path;
  return "their order";
}

static uint64_t threadBytes(Comparison &Both, const Program &Whole,
                            const LinkedModule &Module) {
  uint64_t Bytes = 0;
  llvm::DenseSet<Digest> Seen;
  for (UnitId Id : Module.Units)
    for (const Symbol *S : Both.notableIn(Whole, Id))
      if (S->ThreadBytes &&
          (S->Bound == Binding::Local || Seen.insert(S->Key).second))
        Bytes += S->ThreadBytes;
  return Bytes;
}

/// Notes a module whose thread-local variables have grown much. They take room
/// from the stack of every thread, or from the little that the loader keeps for
/// plugins, whether or not they are used.
static void compareThreadStorage(Comparison &Both, const LinkedModule &Was,
                                 const LinkedModule &Is) {
  if (!Both.haveSameUnits(Was, Is) &&
      threadBytes(Both, Both.New, Is) >=
          threadBytes(Both, Both.Old, Was) + LargeGrowth)
    Both.noteShape(Was, "needs more room for its thread-local variables");
}

/// Notes the code that asks a framework for the position of a test, since any
/// edit of a unit with tests may have moved one.
static void comparePositions(Comparison &Both, const LinkedModule &Was,
                             const LinkedModule &Is) {
  auto UnitsWithTests = [&](const Program &Whole, const LinkedModule &Module) {
    std::vector<const UnitFacts *> Found;
    for (UnitId Id : Module.Visible)
      if (llvm::any_of(Both.notableIn(Whole, Id), [](const Symbol *S) {
            return S->Purpose == Role::Registration;
          }))
        Found.push_back(Whole.units()[Id].get());
    return Found;
  };
  if (Both.haveSameUnits(Was, Is) ||
      UnitsWithTests(Both.Old, Was) == UnitsWithTests(Both.New, Is))
    return;
  Use Asking = useOfTestPositions();
  for (UnitId Id : Was.Visible)
    for (const Shared<Symbol> &S : Both.Old.units()[Id]->Symbols)
      for (auto [Index, Part] : llvm::enumerate(S->Pieces))
        if (llvm::binary_search(Part.Uses, Asking))
          Both.note({SymbolChange::Kind::Recompiled, S.get(), nullptr,
                     static_cast<uint32_t>(Index), &Was,
                     "the position of a test may have moved"});
}

static void compareModule(Comparison &Both, const LinkedModule &Was,
                          const LinkedModule &Is, StartupReader &OldStartup,
                          StartupReader &NewStartup) {
  auto Note = [&](ModuleChange::Kind What, std::string Detail) {
    Both.Result.Modules.push_back({What, &Was, nullptr, std::move(Detail)});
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

  for (auto [Whole, Module] :
       {std::pair(&Both.New, &Is), std::pair(&Both.Old, &Was)})
    for (UnitId Id : Module->Units)
      if (const UnitFacts &U = *Whole->units()[Id]; !U.Failure.empty())
        return Note(ModuleChange::Kind::Unanalysable, U.Failure);

  for (UnitId Id : Is.Units)
    if (const UnitFacts &U = *Both.New.units()[Id]; U.Unparsed)
      return Note(ModuleChange::Kind::Unparsed, U.File);

  if (const UnitFacts *Moved = changedModule(Both, Was, Is))
    Note(ModuleChange::Kind::LinkFlags,
         "with " + Moved->File + " in another module");
  compareResidues(Both, Was, Is);
  compareThreadStorage(Both, Was, Is);
  compareBindings(Both, Was, Is);
  comparePositions(Both, Was, Is);
  compareStartup(OldStartup.read(Was), NewStartup.read(Is), Was, Both.Result);
  // A shared library that came or went has a start-up too.
  auto Loads = [](const LinkedModule &M, StartupReader &Reader) {
    return Reader.read(
        {{}, {M.Visible.begin() + M.Units.size(), M.Visible.end()}});
  };
  if (sharedLibraries(Was.Recipe) != sharedLibraries(Is.Recipe))
    compareStartup(Loads(Was, OldStartup), Loads(Is, NewStartup), Was,
                   Both.Result);
}

void compareModules(Comparison &Both) {
  StartupReader OldStartup(Both.Old, Both.Summaries),
      NewStartup(Both.New, Both.Summaries);
  for (auto [Was, Is] : Both.Modules)
    compareModule(Both, *Was, *Is, OldStartup, NewStartup);
}

} // namespace impact
