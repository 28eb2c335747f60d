#include "clang-impact/Select/CodeComparison.h"

namespace impact {

/// The links of the unread modules, as positions in \p Units.
static UnreadLinks linksIn(const Index &Units, const CodeDependents &Recorded) {
  llvm::StringMap<UnitId> ByOutput;
  for (auto [Id, U] : llvm::enumerate(Units))
    ByOutput[U->Output] = Id;
  UnreadLinks Links;
  for (const auto &[Path, Taken] : Recorded.Unread.Links) {
    std::vector<UnitId> &Own = Links[Path];
    for (UnitId Id : Taken)
      if (auto Same = ByOutput.find(Recorded.Base.Units[Id]->Output);
          Same != ByOutput.end())
        Own.push_back(Same->second);
  }
  return Links;
}

CodeComparison compareCode(const CodeDependents &Recorded, const Index &Units,
                           ArrayRef<Module> Modules, const Settings &Rules,
                           PrebuiltByModule Prebuilt) {
  CodeComparison Result{Recorded,
                        Program(Units,
                                withAssumed(Modules, Units, Recorded.Base),
                                linksIn(Units, Recorded)),
                        std::move(Prebuilt)};
  Result.Changes = compare(Recorded.Old, Result.New, Result.Prebuilt);
  auto IsIgnored = [&](const Symbol *S) {
    return S && (Rules.IgnoreSymbols.matches(S->Name) ||
                 (!S->isOutside() && Rules.Ignore.matches(S->File)));
  };
  llvm::erase_if(Result.Changes.Symbols, [&](const SymbolChange &Change) {
    return IsIgnored(Change.Old ? Change.Old : Change.New);
  });
  llvm::erase_if(Result.Changes.Modules, [&](const ModuleChange &Change) {
    return IsIgnored(Change.Subject);
  });
  llvm::erase_if(Result.Changes.Starts, [&](const UnprovenStart &Start) {
    return IsIgnored(Start.Initializer);
  });
  return Result;
}

} // namespace impact
