#include "ExternalNames.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace impact {
namespace {

class NameMangler {
public:
  explicit NameMangler(ASTContext &Context)
      : Mangler(
            ItaniumMangleContext::create(Context, Context.getDiagnostics())) {}

  /// The names of all forms of a function or variable. The first is the one
  /// that a use most likely needs.
  std::vector<Digest> namesOf(const Decl *D) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D)) {
      Digest Base = nameOf({Constructor, Ctor_Base});
      if (Constructor->getParent()->isAbstract())
        return {Base};
      return {nameOf({Constructor, Ctor_Complete}), Base};
    }
    if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D))
      return {nameOf({Destructor, Dtor_Complete}),
              nameOf({Destructor, Dtor_Base}),
              nameOf({Destructor, Dtor_Deleting})};
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      return {nameOf(Function->getMostRecentDecl())};
    return {nameOf(cast<VarDecl>(D)->getMostRecentDecl())};
  }

  /// The names of a class's vtable and of its type information.
  std::vector<Digest> tablesOf(const CXXRecordDecl *Class) {
    std::string Name;
    llvm::raw_string_ostream Out(Name);
    Mangler->mangleCXXVTable(Class, Out);
    return {digestOf(Name), digestOf("_ZTI" + Name.substr(4))};
  }

private:
  Digest nameOf(GlobalDecl Form) {
    const auto *D = cast<NamedDecl>(Form.getDecl());
    if (!Mangler->shouldMangleDeclName(D))
      return digestOf(D->getName());
    std::string Name;
    llvm::raw_string_ostream Out(Name);
    Mangler->mangleName(Form, Out);
    return digestOf(StringRef(Name).ltrim('\01'));
  }

  std::unique_ptr<ItaniumMangleContext> Mangler;
};

} // namespace

/// Whether \p D is a function or variable that other units can name.
static bool isExternal(const Decl *D) {
  if (!isa<FunctionDecl, VarDecl>(D) || D->isTemplated() ||
      !cast<NamedDecl>(D)->isExternallyVisible())
    return false;
  const auto *Variable = dyn_cast<VarDecl>(D);
  return !Variable || Variable->hasGlobalStorage();
}

/// Whether the object file has no definition of an external \p D, even if the
/// unit has seen its body or its value.
static bool isDefinedElsewhere(const Decl *D) {
  ASTContext &Context = D->getASTContext();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->hasDefinition() == VarDecl::DeclarationOnly;
  const FunctionDecl *Definition = cast<FunctionDecl>(D)->getDefinition();
  return !Definition || (Context.GetGVALinkageForFunction(Definition) ==
                             GVA_AvailableExternally &&
                         !Definition->hasAttr<AlwaysInlineAttr>());
}

bool isVTableElsewhere(const CXXRecordDecl *Class) {
  const CXXMethodDecl *Key =
      Class->getASTContext().getCurrentKeyFunction(Class);
  return Key ? !Key->isDefined()
             : Class->getTemplateSpecializationKind() ==
                   TSK_ExplicitInstantiationDeclaration;
}

/// Whether a use of \p D can leave a name for the linker to find.
static bool needsDefinition(const ValueDecl *D, SourceView &View) {
  if (!D->isUsed(/*CheckUsedAttr=*/false) || D->isWeak())
    return false;
  const auto *Function = dyn_cast<FunctionDecl>(D);
  // A library that shows a template or an inline body also has its code.
  if (!View.isInProject(D->getLocation()) &&
      (Function ? Function->isDefined() || Function->isTemplateInstantiation()
                : isTemplateInstantiation(
                      cast<VarDecl>(D)->getTemplateSpecializationKind())))
    return false;
  if (!Function)
    return true;
  unsigned Builtin = Function->getBuiltinID();
  return !Function->isPureVirtual() && !Function->isTrivial() &&
         (!Builtin ||
          D->getASTContext().BuiltinInfo.isPredefinedLibFunction(Builtin));
}

void nameDefinitions(SymbolTable &Table) {
  NameMangler Mangler(Table.Context);
  for (SymbolTable::Entry &Each : Table.Entries) {
    Symbol &Facts = Each.Facts;
    if (Facts.Kind == SymbolKind::VTable) {
      const auto *Class = cast<CXXRecordDecl>(Each.Source);
      if (Class->isExternallyVisible() && !isVTableElsewhere(Class) &&
          (!Facts.isOutside() || Table.Context.getCurrentKeyFunction(Class)))
        Facts.ExternalNames = Mangler.tablesOf(Class);
    } else if (Facts.isFunctionOrVariable() &&
               (Facts.isDefinedForOthers() || !Facts.isOutside()) &&
               isExternal(Each.Source) && !isDefinedElsewhere(Each.Source)) {
      Facts.ExternalNames = Mangler.namesOf(Each.Source);
    }
  }
}

/// The keys that are used, but only in ways that ask nothing of the linker.
static llvm::DenseSet<Digest> onlyWeaklyUsed(const SymbolTable &Table) {
  llvm::DenseSet<Digest> Weak, Others;
  for (const SymbolTable::Entry &Each : Table.Entries)
    for (const Piece &Part : Each.Facts.Pieces)
      for (Use Used : Part.Uses)
        (Used.How == Use::Kind::Weak ? Weak : Others).insert(Used.Key);
  return llvm::set_difference(Weak, Others);
}

std::vector<Digest> findUndefinedNames(const SymbolTable &Table) {
  NameMangler Mangler(Table.Context);
  std::vector<Digest> Names;
  llvm::DenseSet<Digest> Unneeded = onlyWeaklyUsed(Table);
  for (auto [D, Key] : Table.required())
    if (isExternal(D) && isDefinedElsewhere(D) && !Unneeded.contains(Key) &&
        needsDefinition(cast<ValueDecl>(D), Table.View))
      Names.push_back(Mangler.namesOf(D)[0]);
  for (const SymbolTable::Entry &Each : Table.Entries)
    if (Each.Facts.Kind == SymbolKind::VTable)
      if (const auto *Class = cast<CXXRecordDecl>(Each.Source);
          isVTableElsewhere(Class))
        Names.push_back(Mangler.tablesOf(Class)[0]);
  // One name stands for all the functions of the atomic library.
  if (Table.CallsAtomicLibrary)
    Names.push_back(digestOf("__atomic_load"));
  sortUnique(Names);
  return Names;
}

} // namespace impact
