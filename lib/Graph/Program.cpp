#include "clang-impact/Graph/Program.h"
#include "Linking.h"
#include "llvm/ADT/SetVector.h"

namespace impact {

static bool isAllocator(const Symbol &S) {
  StringRef Name = S.Name;
  return S.Purpose == Role::Hook &&
         (Name.starts_with("operator ") || Name.contains("alloc") ||
          Name.ends_with("free") || Name.ends_with("memalign"));
}

Program::Program(const Index &Units, ArrayRef<Module> Modules,
                 const UnreadLinks &Unread)
    : Units(Units), Modules(linkModules(Units, Modules, Unread)) {
  for (auto [Id, U] : llvm::enumerate(Units))
    for (const Shared<Symbol> &S : U->Symbols) {
      auto &Home = Homes[S.get()];
      if (Home.empty()) {
        Symbols.push_back(S.get());
        Definitions[S->Key].push_back(S.get());
        ReplacesAllocator |= isAllocator(*S);
      }
      Home.push_back(Id);
    }
}

const LinkedModule *Program::findModule(StringRef Path) const {
  auto Found = llvm::find_if(
      Modules, [&](const LinkedModule &M) { return M.Recipe.Path == Path; });
  return Found == Modules.end() ? nullptr : &*Found;
}

ArrayRef<const Symbol *> Program::definitions(Digest Key) const {
  auto Known = Definitions.find(Key);
  if (Known == Definitions.end())
    return {};
  return Known->second;
}

ArrayRef<UnitId> Program::unitsOf(const Symbol *S) const {
  return Homes.find(S)->second;
}

const Symbol *Program::definitionIn(UnitId Unit, Digest Key) const {
  for (const Symbol *S : definitions(Key))
    if (llvm::binary_search(unitsOf(S), Unit))
      return S;
  return nullptr;
}

bool Program::canSee(const Symbol *User, const Symbol *Used) const {
  if (Used->Bound != Binding::Local)
    return true;
  ArrayRef<UnitId> Home = unitsOf(Used);
  return llvm::any_of(unitsOf(User),
                      [&](UnitId Id) { return llvm::binary_search(Home, Id); });
}

std::optional<std::vector<const Symbol *>>
Program::selfContained(const Symbol *Initializer) const {
  if (Initializer->Kind != SymbolKind::Variable || Initializer->isOutside())
    return std::nullopt;
  // Library code is vouched for where the project calls it, by Symbol::Opaque.
  // It is searched only for calls back into the project.
  llvm::SetVector<const Symbol *, std::vector<const Symbol *>> Reached;
  Reached.insert(Initializer);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Symbol *S = Reached[I];
    bool Ours = !S->isOutside();
    if (Ours ? S->Opaque || (S->Mutable && S != Initializer)
             : ReplacesAllocator && S->Kind == SymbolKind::Function)
      return std::nullopt;
    for (const Piece &Part : S->Pieces)
      for (Use Used : Part.Uses) {
        if (!Used.isResolved())
          continue;
        bool Found = false;
        for (const Symbol *Definition : definitions(Used.Key))
          if (canSee(S, Definition)) {
            Found = true;
            Reached.insert(Definition);
          }
        if (Ours && !Found)
          return std::nullopt;
      }
  }
  return Reached.takeVector();
}

} // namespace impact
