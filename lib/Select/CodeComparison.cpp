#include "clang-impact/Select/CodeComparison.h"

namespace impact {

CodeComparison compareCode(const CodeDependents &Recorded, const Index &Units,
                           ArrayRef<Module> Modules, const Settings &Rules,
                           PrebuiltByModule Prebuilt) {
  CodeComparison Result{
      Recorded,
      Program(Units, withAssumed(Modules, Units, Recorded.Base),
              Recorded.Unread.linksIn(Recorded.Base.Units, Units)),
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
