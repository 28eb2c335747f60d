#include "Comparison.h"
#include "Pieces.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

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

std::vector<std::string> sharedLibraries(const Module &Linked) {
  std::vector<std::string> Paths;
  for (const LinkInput &Input : Linked.Inputs)
    if (Input.What == LinkInput::Kind::Shared &&
        !llvm::is_contained(Paths, Input.Path))
      Paths.push_back(Input.Path);
  return Paths;
}

Comparison::Comparison(const Program &Old, const Program &New,
                       const PrebuiltByModule &Prebuilt)
    : Old(Old), New(New), Prebuilt(Prebuilt) {
  for (const LinkedModule &Was : Old.modules())
    if (const LinkedModule *Is = New.findModule(Was.Recipe.Path); !Is)
      Result.Modules.push_back({ModuleChange::Kind::Removed, &Was});
    else if (!Was.IsUnread)
      Modules.emplace_back(&Was, Is);

  // Units are paired by object file, and what is left by source file.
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

bool Comparison::isSuccessor(UnitId Was, UnitId Is) const {
  auto Next = Successor.find(Was);
  return Next != Successor.end() && Next->second == Is;
}

bool Comparison::haveSameUnits(const LinkedModule &Was,
                               const LinkedModule &Is) const {
  return Was.Units.size() == Is.Units.size() &&
         std::ranges::equal(Was.Visible, Is.Visible, [&](UnitId A, UnitId B) {
           return Old.units()[A] == New.units()[B];
         });
}

bool Comparison::haveSameNames(const LinkedModule &Was,
                               const LinkedModule &Is) {
  auto AreAlike = [&](UnitId WasId, UnitId IsId) {
    const UnitFacts &A = *Old.units()[WasId], &B = *New.units()[IsId];
    return &A == &B || (A.UndefinedNames == B.UndefinedNames &&
                        Summaries.of(A).Defined == Summaries.of(B).Defined &&
                        Summaries.of(A).Exported == Summaries.of(B).Exported);
  };
  return Was.Units.size() == Is.Units.size() &&
         std::ranges::equal(Was.Visible, Is.Visible, AreAlike);
}

void Comparison::noteShape(const LinkedModule &Was, std::string How) {
  // The settings may ignore a change that has a subject.
  if (!How.empty() &&
      llvm::none_of(Result.Modules, [&](const ModuleChange &Known) {
        return Known.Where == &Was && !Known.Subject;
      }))
    Result.Modules.push_back(
        {ModuleChange::Kind::Shape, &Was, nullptr, std::move(How)});
}

void Comparison::note(SymbolChange Change) {
  auto Place = [&](const LinkedModule *Only) {
    return std::tuple(Change.Old ? Change.Old : Change.New, Change.Piece, Only);
  };
  if (!Noted.contains(Place(nullptr)) &&
      Noted.insert(Place(Change.Only)).second)
    Result.Symbols.push_back(std::move(Change));
}

/// Whether the linker knows \p Is by other names than \p Was. A linker name can
/// say more than a key, such as which of several templates is specialized. What
/// asks for the old name then finds another definition or none.
static bool isLinkedByOtherNames(const Symbol &Was, const Symbol &Is) {
  return Was.isFunctionOrVariable() && Was.isDefinedForOthers() &&
         Was.ExternalNames != Is.ExternalNames;
}

void Comparison::compareSymbols(SymbolChange::Kind What, const Symbol *Was,
                                const Symbol *Is, const LinkedModule *Only) {
  if (Was == Is)
    return;
  if (!haveSameCode(*Was, *Is))
    for (uint32_t Piece : changedPieces(*Was, *Is))
      note({What, Was, Is, Piece, Only});
  if (isLinkedByOtherNames(*Was, *Is))
    note({What, Was, Is, 0, Only});
  // Visibility decides which module's definition the callers in each one get.
  if (Was->Bound != Binding::Local &&
      (Was->Hidden != Is->Hidden || Was->Protected != Is->Protected))
    for (const Symbol *Rival : Old.definitions(Was->Key))
      if (Rival->Bound != Binding::Local && Rival != Was)
        note({SymbolChange::Kind::Rebound, Rival, Is, 0, Only});
  for (const Symbol *Grown : Frames.outgrowing(*Was, *Is))
    note({SymbolChange::Kind::FrameGrown, Grown, Grown == Was ? Is : nullptr, 0,
          Only});
  for (SymbolChange &Change : Slots.compare(*Was, *Is))
    note(std::move(Change));
  for (uint32_t Piece : piecesWithOtherTokens(*Was, *Is))
    note({SymbolChange::Kind::Tokens, Was, Is, Piece, Only});
}

} // namespace impact
