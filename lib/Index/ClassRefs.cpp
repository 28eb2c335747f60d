#include "ClassRefs.h"
#include "Keys.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace impact {
namespace {

/// Whether \p Record is a class in its own right, not part of the code around.
bool standsAlone(const RecordDecl *Record) {
  return !Record->isLambda() && !Record->isAnonymousStructOrUnion() &&
         !Record->getParentFunctionOrMethod();
}

/// The template that \p Record is an instance or specialization of, or the
/// member of a template that it was made from, or else itself.
const RecordDecl *patternOf(const RecordDecl *Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (!Class)
    return Record;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class))
    return patternOf(Instance->getSpecializedTemplate()->getTemplatedDecl());
  if (const ClassTemplateDecl *Template = Class->getDescribedClassTemplate())
    if (const auto *From = Template->getInstantiatedFromMemberTemplate())
      return patternOf(From->getTemplatedDecl());
  if (const CXXRecordDecl *From = Class->getInstantiatedFromMemberClass())
    return patternOf(From);
  return Class;
}

/// The class that a base specifier names, even if it is a dependent one.
const CXXRecordDecl *classNamedBy(QualType Base) {
  if (const CXXRecordDecl *Class = Base->getAsCXXRecordDecl())
    return Class;
  const auto *Dependent =
      Base.getCanonicalType()->getAs<TemplateSpecializationType>();
  const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
      Dependent ? Dependent->getTemplateName().getAsTemplateDecl() : nullptr);
  return Template ? Template->getTemplatedDecl() : nullptr;
}

bool isTemplated(const RecordDecl *Pattern) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Pattern);
  return Class && Class->getDescribedClassTemplate();
}

class ClassVisitor : public RecursiveASTVisitor<ClassVisitor> {
  using Base = RecursiveASTVisitor<ClassVisitor>;

public:
  ClassVisitor(SourceView &View, FunctionLines &Functions)
      : View(View), Functions(Functions) {}

  // Range-for, structured bindings and rewritten comparisons call what the
  // user's code means, through nodes that count as implicit.
  bool shouldVisitImplicitCode() const { return true; }
  bool shouldVisitTemplateInstantiations() const { return true; }

  bool TraverseDecl(Decl *D) {
    if (!D || (!isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D) &&
               !View.isInProject(D->getLocation())))
      return true;
    llvm::SaveAndRestore Outer(Owner);
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      if (Function->isImplicit())
        return true;
      enter(Function);
      noteDefinition(Function);
      if (Function->isDefaulted())
        return true;
    } else if (const auto *Record = dyn_cast<RecordDecl>(D)) {
      if (Record->isImplicit() && standsAlone(Record))
        return true;
      enter(Record);
    } else if (isa<VarDecl>(D) && cast<VarDecl>(D)->isFileVarDecl()) {
      Owner = classAround(D->getDeclContext());
    }
    return Base::TraverseDecl(D);
  }

  bool TraverseStmt(Stmt *S) { return !Owner || Base::TraverseStmt(S); }
  // These two nodes stand for code that is written, and visited, in the
  // declaration.
  bool TraverseCXXDefaultArgExpr(CXXDefaultArgExpr *) { return true; }
  bool TraverseCXXDefaultInitExpr(CXXDefaultInitExpr *) { return true; }

  bool TraverseConstructorInitializer(CXXCtorInitializer *Initializer) {
    return !Initializer->isWritten() ||
           Base::TraverseConstructorInitializer(Initializer);
  }

  /// Visiting both forms of nested lists would take exponential time.
  bool TraverseInitListExpr(InitListExpr *List) {
    if (const InitListExpr *Written = List->getSyntacticForm())
      noteDesignators(Written);
    if (InitListExpr *Meant = List->getSemanticForm()) {
      noteDesignators(List);
      List = Meant;
    }
    return llvm::all_of(List->children(),
                        [&](Stmt *Child) { return TraverseStmt(Child); });
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) { return refer(E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) { return refer(E->getMemberDecl()); }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) {
    const CXXConstructorDecl *Called = E->getConstructor();
    return refer(Called->isInheritingConstructor()
                     ? Called->getInheritedConstructor().getConstructor()
                     : Called);
  }
  bool VisitCXXNewExpr(CXXNewExpr *E) { return refer(E->getOperatorNew()); }
  bool VisitCXXDeleteExpr(CXXDeleteExpr *E) {
    if (E->getArgument()->isTypeDependent())
      return true;
    const CXXRecordDecl *Class = E->getDestroyedType()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition())
      refer(Class->getDestructor());
    return refer(E->getOperatorDelete());
  }
  bool VisitOffsetOfExpr(OffsetOfExpr *E) {
    for (unsigned I = 0; I < E->getNumComponents(); ++I)
      if (E->getComponent(I).getKind() == OffsetOfNode::Field)
        refer(E->getComponent(I).getField());
    return true;
  }
  bool VisitDecompositionDecl(DecompositionDecl *D) {
    for (BindingDecl *Name : D->bindings()) {
      TraverseStmt(Name->getBinding());
      if (VarDecl *Holder = Name->getHoldingVar())
        TraverseStmt(Holder->getInit());
    }
    return true;
  }
  /// In a template that is never instantiated, a call with dependent arguments
  /// still names its class if all candidates are in one.
  bool VisitOverloadExpr(OverloadExpr *E) {
    auto Homes = llvm::map_range(E->decls(), [](const NamedDecl *D) {
      return D->getUnderlyingDecl()->getDeclContext();
    });
    if (!Homes.empty() && llvm::all_equal(Homes))
      if (const auto *Function =
              (*E->decls_begin())->getUnderlyingDecl()->getAsFunction())
        refer(Function);
    return true;
  }

  std::vector<Shared<ClassFacts>> takeClasses() {
    std::vector<Shared<ClassFacts>> Result;
    for (auto &[Key, Facts] : Classes) {
      if (!Defined.contains(&Facts))
        continue;
      sortUnique(Facts.Bases);
      sortUnique(Facts.Ancestors);
      sortUnique(Facts.Suppliers);
      sortUnique(Facts.Methods);
      Result.push_back(std::make_shared<ClassFacts>(std::move(Facts)));
    }
    return Result;
  }

private:
  void enter(const FunctionDecl *Function) {
    const auto *Record = dyn_cast<RecordDecl>(Function->getDeclContext());
    if (Record && !standsAlone(Record))
      return;
    if (!Record && Function->isLocalExternDecl())
      return;
    // A friend's body is written in the class that holds it.
    Owner = classAround(Record ? Record : Function->getLexicalDeclContext());
  }

  void enter(const RecordDecl *Record) {
    if (!standsAlone(Record))
      return;
    Owner = classOf(Record);
    if (!Owner || !Record->isThisDeclarationADefinition())
      return;
    Defined.insert(Owner);
    llvm::SmallPtrSet<const CXXRecordDecl *, 8> Seen;
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      noteBases(Class, /*Direct=*/true, Seen);
  }

  /// Notes the bases of \p Class as ancestors of Owner. It goes through the
  /// bases of this very instantiation, so that a template from outside the
  /// project joins only the classes that it really stands between.
  void noteBases(const CXXRecordDecl *Class, bool Direct,
                 llvm::SmallPtrSetImpl<const CXXRecordDecl *> &Seen) {
    for (const CXXBaseSpecifier &Specifier : Class->bases()) {
      const CXXRecordDecl *Parent = classNamedBy(Specifier.getType());
      if (!Parent)
        continue;
      if (ClassFacts *Facts = classOf(Parent); Facts && Facts != Owner) {
        Owner->Ancestors.push_back(Facts->Key);
        if (Direct)
          Owner->Bases.push_back(Facts->Key);
      }
      if (Parent->hasDefinition() && Seen.insert(Parent).second)
        noteBases(Parent->getDefinition(), /*Direct=*/false, Seen);
    }
  }

  void noteDefinition(const FunctionDecl *Function) {
    if (!Function->doesThisDeclarationHaveABody() ||
        Function->isTemplateInstantiation())
      return;
    std::string File = View.fileOf(Function->getEndLoc()).str();
    LineSpan Lines = View.linesOf(Function->getSourceRange());
    Functions[File].push_back(Lines);
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    if (Owner && Method && standsAlone(Method->getParent()))
      Owner->Methods.push_back({std::move(File), Lines});
  }

  void noteDesignators(const InitListExpr *Written) {
    for (const Expr *Element : Written->inits())
      if (const auto *Designated =
              dyn_cast_or_null<DesignatedInitExpr>(Element))
        for (const auto &Designator : Designated->designators())
          if (Designator.isFieldDesignator())
            refer(Designator.getFieldDecl());
  }

  bool refer(const ValueDecl *Member) {
    if (!Owner || !Member || isa<EnumConstantDecl>(Member) ||
        (isa<FunctionDecl>(Member) && Member->isImplicit()) ||
        !isa<RecordDecl>(Member->getDeclContext()))
      return true;
    ClassFacts *Supplier = classAround(Member->getDeclContext());
    if (Supplier && Supplier != Owner)
      Owner->Suppliers.push_back(Supplier->Key);
    return true;
  }

  ClassFacts *classAround(const DeclContext *Context) {
    const auto *Record = dyn_cast<RecordDecl>(Context);
    if (Record && Record->isAnonymousStructOrUnion())
      return classAround(Record->getDeclContext());
    return Record ? classOf(Record) : nullptr;
  }

  /// Returns the facts of the class \p Record, or null for a lambda, a local
  /// class or a class from outside the project.
  ClassFacts *classOf(const RecordDecl *Record) {
    auto [Entry, New] = Known.try_emplace(Record);
    if (!New || !standsAlone(Record))
      return Entry->second;
    const RecordDecl *Pattern = patternOf(Record);
    const TagDecl *Home = Pattern->getDefinition();
    if (!Home)
      Home = Pattern->getCanonicalDecl();
    StringRef File = View.fileOf(Home->getLocation());
    if (File.empty())
      return nullptr;

    // Files may each define a class of one name. A template is told by its
    // name alone, since a unit may see only a specialization of it.
    std::string Name = displayName(Pattern);
    uint32_t Line = View.linesOf(Home->getLocation()).First;
    Hasher Key;
    Key.add(Name);
    if (!isTemplated(Pattern) || Pattern->isInAnonymousNamespace())
      Key.add(File);
    if (!Pattern->hasNameForLinkage())
      Key.add(Line);
    ClassFacts &Facts = Classes[Key.digest()];
    if (Facts.Name.empty())
      Facts = {Key.digest(), std::move(Name), File.str(), Line};
    return Entry->second = &Facts;
  }

  SourceView &View;
  FunctionLines &Functions;
  /// The class in which the code being visited is written.
  ClassFacts *Owner = nullptr;
  std::map<Digest, ClassFacts> Classes;
  llvm::DenseMap<const RecordDecl *, ClassFacts *> Known;
  llvm::DenseSet<const ClassFacts *> Defined;
};

} // namespace

std::vector<Shared<ClassFacts>>
findClasses(ASTContext &Context, SourceView &View, FunctionLines &Functions) {
  ClassVisitor Visitor(View, Functions);
  Visitor.TraverseAST(Context);
  return Visitor.takeClasses();
}

} // namespace impact
