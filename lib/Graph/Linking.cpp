#include "Linking.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace impact {
namespace {

/// What a linker would see in an object file's symbol table.
struct ObjectSymbols {
  std::vector<Digest> Defines, Needs;
};

class Linker {
public:
  Linker(const Index &Units, ArrayRef<Module> Modules,
         const UnreadLinks &Unread)
      : Units(Units), Objects(Units.size()) {
    for (auto [Id, U] : llvm::enumerate(Units)) {
      ByOutput[U->Output].push_back(Id);
      for (const Shared<Symbol> &S : U->Symbols) {
        if (S->isDefinedForOthers()) {
          Objects[Id].Defines.push_back(S->Key);
          External.insert(S->Key);
        }
        // Prebuilt code needs the hooks.
        if (S->Purpose == Role::Hook)
          Hooks.insert(S->Key);
      }
    }
    for (auto [Id, U] : llvm::enumerate(Units)) {
      for (const Shared<Symbol> &S : U->Symbols)
        llvm::append_range(Objects[Id].Needs, needsOf(*S));
      sortUnique(Objects[Id].Needs);
    }
    for (const Module &M : Modules) {
      ByPath[M.Path] = &M;
      if (auto Known = Unread.find(M.Path); Known != Unread.end())
        Taken[&M] = Known->second;
    }
  }

  const std::vector<UnitId> &take(const Module &M) {
    auto [Known, New] = Taken.try_emplace(&M);
    if (New)
      Known->second = link(M);
    return Known->second;
  }

  std::vector<UnitId> visibleFrom(const Module &Root) {
    llvm::SetVector<const Module *> Loaded;
    llvm::SetVector<UnitId, std::vector<UnitId>> Visible;
    Loaded.insert(&Root);
    for (size_t I = 0; I < Loaded.size(); ++I) {
      const std::vector<UnitId> &Own = take(*Loaded[I]);
      Visible.insert(Own.begin(), Own.end());
      for (const LinkInput &Input : Loaded[I]->Inputs)
        if (const Module *Library = sharedLibrary(Input))
          Loaded.insert(Library);
    }
    return Visible.takeVector();
  }

private:
  const Module *sharedLibrary(const LinkInput &Input) const {
    return Input.What == LinkInput::Kind::Shared ? ByPath.lookup(Input.Path)
                                                 : nullptr;
  }

  ArrayRef<Digest> needsOf(const Symbol &S) {
    auto [Known, New] = Needs.try_emplace(&S);
    if (New)
      for (const Piece &Part : S.Pieces)
        for (Use Used : Part.Uses)
          if (Used.How != Use::Kind::Weak && External.contains(Used.Key))
            Known->second.push_back(Used.Key);
    return Known->second;
  }

  std::vector<UnitId> unitsOf(const LinkInput &Input) const {
    std::vector<UnitId> Ids;
    for (const std::string &Object : Input.Objects)
      llvm::append_range(Ids, ByOutput.lookup(Object));
    return Ids;
  }

  std::vector<UnitId> link(const Module &M) {
    llvm::SetVector<UnitId, std::vector<UnitId>> Result;
    llvm::DenseSet<Digest> Defined, Needed = Hooks;
    Needed.insert(M.NeededByPrebuilt.begin(), M.NeededByPrebuilt.end());
    auto Meet = [&](UnitId Id) {
      Defined.insert(Objects[Id].Defines.begin(), Objects[Id].Defines.end());
      Needed.insert(Objects[Id].Needs.begin(), Objects[Id].Needs.end());
    };
    auto IsNeeded = [&](UnitId Id) {
      // What is not understood may define anything.
      return !Units[Id]->Failure.empty() || Units[Id]->Unparsed ||
             (Objects[Id].Defines.empty() && !Units[Id]->Symbols.empty() &&
              Units[Id]->Symbols[0]->Kind == SymbolKind::Assembly) ||
             llvm::any_of(Objects[Id].Defines, [&](Digest Key) {
               return Needed.contains(Key) && !Defined.contains(Key);
             });
    };
    auto Search = [&](ArrayRef<UnitId> Members) {
      for (size_t Before = -1; Before != Result.size();) {
        Before = Result.size();
        for (UnitId Id : Members)
          if (!Result.contains(Id) && IsNeeded(Id) && Result.insert(Id))
            Meet(Id);
      }
    };

    std::vector<UnitId> Members;
    for (const LinkInput &Input : M.Inputs) {
      std::vector<UnitId> Ids = unitsOf(Input);
      if (Input.What == LinkInput::Kind::Archive) {
        Search(Ids);
        llvm::append_range(Members, Ids);
      } else if (const Module *Library = sharedLibrary(Input)) {
        llvm::for_each(take(*Library), Meet);
      } else {
        Result.insert(Ids.begin(), Ids.end());
        llvm::for_each(Ids, Meet);
      }
    }
    // lld and archive groups also satisfy references to earlier archives.
    Search(Members);
    return Result.takeVector();
  }

  const Index &Units;
  std::vector<ObjectSymbols> Objects;
  llvm::DenseSet<Digest> External, Hooks;
  llvm::DenseMap<const Symbol *, llvm::SmallVector<Digest, 0>> Needs;
  llvm::StringMap<std::vector<UnitId>> ByOutput;
  llvm::StringMap<const Module *> ByPath;
  std::map<const Module *, std::vector<UnitId>> Taken;
};

} // namespace

std::vector<LinkedModule> linkModules(const Index &Units,
                                      ArrayRef<Module> Modules,
                                      const UnreadLinks &Unread) {
  Linker Link(Units, Modules, Unread);
  std::vector<LinkedModule> Result;
  for (const Module &M : Modules)
    Result.push_back(
        {M, Link.take(M), Link.visibleFrom(M), Unread.contains(M.Path)});
  return Result;
}

std::vector<Module> assumeModules(const Index &Units) {
  LinkInput All, Mains, Archive{LinkInput::Kind::Archive};
  for (const Shared<UnitFacts> &U : Units) {
    bool HasMain = llvm::any_of(U->Symbols, [](const Shared<Symbol> &S) {
      return S->Key == exportedKey("main");
    });
    All.Objects.push_back(U->Output);
    (HasMain ? Mains : Archive).Objects.push_back(U->Output);
  }
  // A parallel build writes its database in no fixed order.
  for (LinkInput *Input : {&All, &Mains, &Archive})
    llvm::sort(Input->Objects);
  return {{(UnknownModule + "whole").str(), {All}},
          {(UnknownModule + "archive").str(), {Mains, Archive}}};
}

} // namespace impact
