#include "Startup.h"
#include "ExternalNames.h"
#include "Libraries.h"
#include "Registrations.h"
#include "StateEffects.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace impact {
namespace {

/// Whether \p Variable is in a named section, which the linker gathers into a
/// table that code can walk.
bool isGathered(const VarDecl *Variable) {
  return llvm::any_of(
      Variable->attrs(),
      llvm::IsaPred<SectionAttr, PragmaClangBSSSectionAttr,
                    PragmaClangDataSectionAttr, PragmaClangRelroSectionAttr,
                    PragmaClangRodataSectionAttr>);
}

/// Makes each static local in a named section an initializer, since it is in
/// its section whether or not its function runs.
void markGatheredLocals(SymbolTable &Table) {
  for (SymbolTable::Entry &Each : Table.Entries)
    if (const auto *Variable = dyn_cast<VarDecl>(Each.Source);
        Variable && Variable->isStaticLocal() && isGathered(Variable)) {
      Each.Facts.Purpose = Role::Initializer;
      Each.Facts.Opaque = true;
    }
}

class RootFinder {
public:
  explicit RootFinder(SymbolTable &Table) : Table(Table) {}

  void visit(const Decl *D) {
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      visitVariable(Variable);
    else if (const auto *Function = dyn_cast<FunctionDecl>(D))
      visitFunction(Function);
    else if (isa<FileScopeAsmDecl>(D))
      Table.requireEmitted(D)->Purpose = Role::Initializer;
    else if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl,
                 ExportDecl, RecordDecl>(D) &&
             !cast<DeclContext>(D)->isDependentContext())
      for (const Decl *Member : cast<DeclContext>(D)->decls())
        visit(Member);
  }

private:
  void visitVariable(const VarDecl *Variable) {
    if (Variable->isTemplated() || onlyStartsStreams(Variable) ||
        Variable->isThisDeclarationADefinition() == VarDecl::DeclarationOnly)
      return;
    bool Gathered = isGathered(Variable);
    bool Runs = Variable->needsDestruction(Table.Context) ||
                (Table.Context.getLangOpts().CPlusPlus && Variable->getInit() &&
                 !Variable->hasConstantInitialization() &&
                 !isTrivialConstruction(Variable->getInit()));
    if (!Runs && !Gathered && !Table.Context.DeclMustBeEmitted(Variable))
      return;
    Symbol *Facts = Table.requireEmitted(Variable);
    if (Facts && (Runs || Gathered)) {
      Facts->Purpose = Role::Initializer;
      Facts->StartupHazard = hazardOf(Variable);
      // A thread's variables are all built when it first uses any one of its
      // unit, so that a start of the module does not show one to fail.
      Facts->Opaque |=
          Gathered || (Variable->getTLSKind() != VarDecl::TLS_None &&
                       Facts->StartupHazard != Hazard::None);
    }
  }

  static bool isTrivialConstruction(const Expr *Init) {
    const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
    return Construct && Construct->getNumArgs() == 0 &&
           Construct->getConstructor()->isTrivial();
  }

  void visitFunction(const FunctionDecl *Function) {
    if (!Function->isThisDeclarationADefinition() || Function->isTemplated() ||
        !Table.Context.DeclMustBeEmitted(Function))
      return;
    Symbol *Facts = Table.requireEmitted(Function);
    if (Function->hasAttr<ConstructorAttr>() ||
        Function->hasAttr<DestructorAttr>())
      Facts->Purpose = Role::Initializer;
    else if (isHook(Function))
      Facts->Purpose = Role::Hook;
  }

  /// Whether code that is not in the index may call \p Function.
  bool isHook(const FunctionDecl *Function) {
    if (Function->isMain() || Function->isReplaceableGlobalAllocationFunction())
      return true;
    if (!Function->isExternallyVisible() ||
        Function->getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
        !Table.View.isInProject(Function->getLocation()))
      return false;
    // Reserved names are hooks, such as __wrap_open and __asan_default_options.
    if (Function->isExternC() && (Function->getName().starts_with("__") ||
                                  Function->getBuiltinID() != 0))
      return true;
    return !Table.View.isInProject(Function->getFirstDecl()->getLocation());
  }

  SymbolTable &Table;
};

} // namespace

void findSymbols(SymbolTable &Table, ArrayRef<const Decl *> Instantiated) {
  RootFinder Finder(Table);
  Finder.visit(Table.Context.getTranslationUnitDecl());
  for (const Decl *D : Instantiated)
    Finder.visit(D);
  Table.complete();
  markGatheredLocals(Table);
  nameDefinitions(Table);
  findRegistrations(Table);
  findStateEffects(Table);
}

} // namespace impact
