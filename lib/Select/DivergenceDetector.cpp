// Changes that reach text which the tested build compiles otherwise.

#include "Detectors.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace impact {

using Kind = Cause::Kind;

namespace {

/// The symbols from which any chain of uses leads to a change.
class Leads {
public:
  Leads(const CodeDependents &Recorded, ArrayRef<SymbolChange> Changes)
      : Old(Recorded.Old) {
    for (const Symbol *S : Recorded.symbolsLeadingTo(Changes)) {
      All.insert(S);
      if (S->isOutside())
        continue;
      auto [Scope, Name] = splitName(*S);
      StringRef Class = Scope.substr(Scope.rfind(':') + 1);
      ByName[Name.starts_with("operator") || Name.starts_with("~") ? Class
                                                                   : Name]
          .push_back(S);
      if (S->Member)
        ByName[membersOf(Class)].push_back(S);
    }
  }

  bool contains(const Symbol *S) const { return All.contains(S); }

  /// Whether \p Name may mean one of these symbols in \p Unit.
  bool isNamed(StringRef Name, UnitId Unit, bool SeesMore,
               bool InFramework) const {
    return llvm::any_of(ByName.lookup(Name), [&](const Symbol *S) {
      if (InFramework && !isFileOfTestFramework(S->File))
        return false;
      if (llvm::binary_search(Old.unitsOf(S), Unit))
        return true;
      StringRef Class = splitName(*S).first;
      return S->Bound != Binding::Local &&
             (!S->Member || SeesMore ||
              llvm::any_of(Old.units()[Unit]->Classes,
                           [&](const Shared<ClassFacts> &Seen) {
                             return Class.starts_with(Seen->Name);
                           }));
    });
  }

private:
  static std::pair<StringRef, StringRef> splitName(const Symbol &S) {
    StringRef Name = S.unqualifiedName();
    return {StringRef(S.Name).drop_back(Name.size()).rtrim(':'), Name};
  }

  const Program &Old;
  llvm::DenseSet<const Symbol *> All;
  llvm::StringMap<std::vector<const Symbol *>> ByName;
};

/// A text in one unit.
struct Suspect {
  const DivergentUnit *In;
  const DivergentText *Text;
};

class DivergenceSearch {
public:
  DivergenceSearch(const SelectionInput &In, ChangedResources &Found)
      : In(In), Old(In.Code->Recorded.Old), Found(Found),
        Changes(In.Code->Changes.Symbols) {}
  void run();

private:
  void note(Kind What, Suspect Where);
  void compareVersions(const DivergentUnit &Unit);
  bool mayUse(Suspect Where, const Leads &ToChange) const;

  const SelectionInput &In;
  const Program &Old;
  ChangedResources &Found;
  /// The changes to symbols, and the functions that have changed for the tested
  /// build alone.
  std::vector<SymbolChange> Changes;
  /// The texts that are as they were, and have not been noted.
  std::vector<Suspect> Unchanged;
};

} // namespace

void DivergenceSearch::note(Kind What, Suspect Where) {
  const DivergentText &Text = *Where.Text;
  if (In.Rules.Ignore.matches(Text.File))
    return;
  Cause Why{What, Text.File + ":" + std::to_string(Text.Line)};
  for (Digest Key : Text.Functions)
    if (const Symbol *Function = Old.definitionIn(Where.In->Unit, Key)) {
      Found.push_back({UsersResource{Function}, Why});
      Changes.push_back({SymbolChange::Kind::Edited, Function, Function});
    }
  if (Text.Functions.empty())
    for (const LinkedModule &Module : Old.modules())
      if (llvm::is_contained(Module.Units, Where.In->Unit))
        Found.push_back({ModuleResource{&Module}, Why});
}

void DivergenceSearch::compareVersions(const DivergentUnit &Unit) {
  // A function that gains an instantiation is still the same text.
  auto IdOf = [](const DivergentText &Text) {
    return std::pair<StringRef, Digest>(Text.File, Text.Content);
  };
  std::map<std::pair<StringRef, Digest>, int> Surplus;
  for (const DivergentText &Text : Unit.Is)
    ++Surplus[IdOf(Text)];
  for (const DivergentText &Text : Unit.Was)
    --Surplus[IdOf(Text)];
  // An edit is named once, by its line in the work tree.
  std::set<std::vector<Digest>> Named;
  for (const DivergentText &Text : Unit.Is)
    if (Surplus[IdOf(Text)] > 0) {
      note(Kind::DivergentEdit, {&Unit, &Text});
      Named.insert(Text.Functions);
    }
  for (const DivergentText &Text : Unit.Was)
    if (Surplus[IdOf(Text)] >= 0)
      Unchanged.push_back({&Unit, &Text});
    else if (!Named.contains(Text.Functions))
      note(Kind::DivergentEdit, {&Unit, &Text});
}

bool DivergenceSearch::mayUse(Suspect Where, const Leads &ToChange) const {
  const DivergentText &Text = *Where.Text;
  UnitId Unit = Where.In->Unit;
  bool InFramework = isFileOfTestFramework(Text.File);
  return !Text.TakesSamePaths &&
         (llvm::any_of(Text.Functions,
                       [&](Digest Key) {
                         return ToChange.contains(Old.definitionIn(Unit, Key));
                       }) ||
          llvm::any_of(Text.Names, [&](StringRef Name) {
            return ToChange.isNamed(Name, Unit, Where.In->SeesMore,
                                    InFramework);
          }));
}

static bool mayName(const DivergentText &Text, StringRef Path) {
  return !isFileOfTestFramework(Text.File) &&
         llvm::any_of(Text.Strings, [&](StringRef Literal) {
           StringRef Name = Literal.substr(Literal.rtrim('/').rfind('/') + 1);
           return llvm::count_if(Name, llvm::isAlnum) > 1 &&
                  Path.contains(Name);
         });
}

void DivergenceSearch::run() {
  for (const DivergentUnit &Unit : In.Now.Tested->Units)
    compareVersions(Unit);
  std::vector<std::string> Data = changedData(In);
  for (Suspect Each : Unchanged)
    if (llvm::any_of(Data,
                     [&](StringRef Path) { return mayName(*Each.Text, Path); }))
      note(Kind::DivergentUse, Each);
  for (size_t Known = 0;
       std::exchange(Known, Changes.size()) != Changes.size();) {
    Leads ToChange(In.Code->Recorded, Changes);
    llvm::erase_if(Unchanged, [&](Suspect Each) {
      bool Uses = mayUse(Each, ToChange);
      if (Uses)
        note(Kind::DivergentUse, Each);
      return Uses;
    });
  }
}

void detectDivergentText(const SelectionInput &In, ArrayRef<PlannedTest>,
                         ChangedResources &Found) {
  if (In.Code && In.Now.Tested && !In.Now.Tested->Units.empty())
    DivergenceSearch(In, Found).run();
}

} // namespace impact
