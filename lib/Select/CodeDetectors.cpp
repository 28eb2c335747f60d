// Changes to code, to the link and to the start-up.

#include "CaseTables.h"
#include "Detectors.h"
#include "clang-impact/Select/Concerns.h"

namespace impact {

using Kind = Cause::Kind;

void detectOtherFingerprints(const SelectionInput &In, ArrayRef<PlannedTest>,
                             ChangedResources &Found) {
  if (!In.Code)
    Found.push_back(
        {ProjectResource(),
         {.What = Kind::OtherFingerprints, .Detail = In.Base.Fingerprints}});
}

static Cause causeOf(const SymbolChange &Change) {
  auto Of = [](Kind What, const Symbol *Subject) {
    return Cause{.What = What, .Subject = Subject};
  };
  switch (Change.What) {
  case SymbolChange::Kind::Edited:
    if (!Change.New->NotUnderstood.empty())
      return {.What = Kind::NotUnderstood,
              .Detail = Change.New->NotUnderstood,
              .Subject = Change.New};
    // The new symbol is named, since the reader will look in the work tree.
    return Of(Kind::Edited, Change.New);
  case SymbolChange::Kind::Removed:
    return Of(Kind::Removed, Change.Old);
  case SymbolChange::Kind::Defined:
    return Of(Kind::Defined, Change.New);
  case SymbolChange::Kind::Rebound:
    return {.What =
                Change.New->Mutable ? Kind::SharedOtherwise : Kind::Replaced,
            .Subject = Change.Old,
            .Replacement = Change.New};
  case SymbolChange::Kind::Reordered:
    return Of(Kind::Reordered, Change.Old);
  case SymbolChange::Kind::FrameGrown:
    return Of(Kind::FrameGrown, Change.New ? Change.New : Change.Old);
  case SymbolChange::Kind::SlotMoved:
    return Of(Kind::SlotMoved, Change.New);
  case SymbolChange::Kind::Recompiled:
    return {.What = Kind::Recompiled, .Detail = Change.Detail};
  case SymbolChange::Kind::Tokens:
    return Of(Kind::OtherTokens, Change.New);
  }
  llvm_unreachable("unknown kind of change");
}

void detectSymbols(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                   ChangedResources &Found) {
  if (In.Code)
    for (const SymbolChange &Change : In.Code->Changes.Symbols)
      Found.push_back(
          {PieceResource{&Change, casesOfOtherRows(Change, In, Tests)},
           causeOf(Change)});
}

static Cause causeOf(const ModuleChange &Change) {
  std::string Module = nameOf(*Change.Where);
  switch (Change.What) {
  case ModuleChange::Kind::Removed:
    return {Kind::ModuleRemoved, Module};
  case ModuleChange::Kind::LinkFlags:
    return {Kind::LinkFlags, Module, Change.Detail};
  case ModuleChange::Kind::Prebuilt:
    return {Kind::PrebuiltInputs, Module, Change.Detail};
  case ModuleChange::Kind::Unanalysable:
    return {Kind::UnanalysableUnit,
            StringRef(Change.Detail).split(": ").first.str(), Change.Detail};
  case ModuleChange::Kind::Unparsed:
    return {Kind::UnparsedUnit, Change.Detail};
  case ModuleChange::Kind::Shape:
    return {Kind::LinkedShape, Module, Change.Detail};
  case ModuleChange::Kind::Startup:
    return {.What = Kind::Startup, .Subject = Change.Subject};
  case ModuleChange::Kind::Residue:
    return {Kind::UnitResidue, Change.Detail};
  case ModuleChange::Kind::OutsideHeader:
    return {Kind::OutsideHeader, Change.Detail};
  }
  llvm_unreachable("unknown kind of change");
}

void detectModules(const SelectionInput &In, ArrayRef<PlannedTest>,
                   ChangedResources &Found) {
  if (In.Code)
    for (const ModuleChange &Change : In.Code->Changes.Modules)
      Found.push_back({ModuleResource{Change.Where}, causeOf(Change)});
}

void detectCaseLists(const SelectionInput &In, ArrayRef<PlannedTest>,
                     ChangedResources &Found) {
  if (!In.Code)
    return;
  for (const RegistrationChange &Change : In.Code->Changes.Registrations)
    if (Change.Alters.empty())
      Found.push_back({CaseListResource{Change.Where},
                       {.What = Kind::Registrations,
                        .Name = nameOf(*Change.Where),
                        .Subject = Change.Subject}});
    else
      Found.push_back(
          {NamedCasesResource{Change.Where, Change.Alters},
           {.What = Change.Alters == "*" ? Kind::UnknownRegistration
                                         : Kind::RelatedRegistration,
            .Subject = Change.Subject}});
}

/// Notes the functions that have coverage and no symbol, if their files may
/// have changed. Such code is known only by its file.
void detectUnindexedCode(const SelectionInput &In, ArrayRef<PlannedTest>,
                         ChangedResources &Found) {
  if (!In.Code)
    return;
  for (const Function *Stray : In.Code->Recorded.strays()) {
    const std::string &Path = In.Base.Map.Files[Stray->Regions[0].File];
    if (mayHaveChanged(*Stray, In.Base, In.Now, In.Rules))
      Found.push_back({FunctionResource{Stray},
                       {In.Base.Texts.contains(Path) ? Kind::UnindexedCodeEdited
                                                     : Kind::CodeOutsideUnits,
                        Path}});
  }
}

} // namespace impact
