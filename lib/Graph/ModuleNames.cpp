#include "ModuleNames.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Demangle/Demangle.h"

namespace impact {

static ModuleNames namesIn(const LinkedShape &Shape) {
  ModuleNames Names;
  for (StringRef Name :
       llvm::concat<const std::string>(Shape.Exported, Shape.WeakExported))
    Names.Exported.insert(digestOf(Name));
  Names.Defined = Names.Exported;
  for (StringRef Name : Shape.Undefined)
    Names.Undefined.insert(digestOf(Name));
  return Names;
}

static ModuleNames namesIn(const Index &Units, ArrayRef<UnitId> Taken) {
  ModuleNames Names;
  for (UnitId Id : Taken) {
    for (const Shared<Symbol> &S : Units[Id]->Symbols)
      for (Digest Name : S->ExternalNames) {
        Names.Defined.insert(Name);
        if (!S->Hidden)
          Names.Exported.insert(Name);
      }
    Names.Undefined.insert(Units[Id]->UndefinedNames.begin(),
                           Units[Id]->UndefinedNames.end());
  }
  llvm::set_subtract(Names.Undefined, Names.Defined);
  return Names;
}

const ModuleNames &NameTable::of(const LinkedModule &Module) {
  auto [Place, IsNew] = Known.try_emplace(&Module);
  if (IsNew)
    Place->second = From == Source::Shapes && Module.Recipe.Shape
                        ? namesIn(*Module.Recipe.Shape)
                        : namesIn(Whole.units(), Module.Units);
  return Place->second;
}

std::string NameTable::describe(Digest Name, const LinkedModule &Module) const {
  for (const Symbol *S : Whole.symbols())
    if (llvm::is_contained(S->ExternalNames, Name))
      return (S->Kind == SymbolKind::VTable ? "the vtable of `" : "`") +
             S->Name + "`";
  if (const std::optional<LinkedShape> &Shape = Module.Recipe.Shape)
    for (StringRef Text :
         llvm::concat<const std::string>(Shape->Undefined, Shape->Exported))
      if (digestOf(Text) == Name)
        return "`" + llvm::demangle(Text.split('@').first) + "`";
  for (UnitId Id : Module.Units)
    if (llvm::binary_search(Whole.units()[Id]->UndefinedNames, Name))
      return "a name that " + Whole.units()[Id]->File + " uses";
  return "a name";
}

const PrebuiltCode &prebuiltOf(const Module &Linked,
                               const PrebuiltByModule &Prebuilt) {
  static const PrebuiltCode Nothing;
  auto Known = Prebuilt.find(Linked.Path);
  if (Known == Prebuilt.end())
    Known = Prebuilt.find("");
  return Known == Prebuilt.end() ? Nothing : Known->second;
}

} // namespace impact
