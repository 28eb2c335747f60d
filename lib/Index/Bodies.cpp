#include "Bodies.h"
#include "CodeHasher.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace impact {
namespace {

class BodyVisitor : public RecursiveASTVisitor<BodyVisitor> {
  using Base = RecursiveASTVisitor<BodyVisitor>;

public:
  BodyVisitor(SourceView &View, std::vector<uint32_t> &Evaluated)
      : View(View), Evaluated(Evaluated) {}

  bool shouldVisitImplicitCode() const { return true; }
  bool shouldVisitTemplateInstantiations() const { return true; }

  bool TraverseDecl(Decl *D) {
    return !D ||
           (!isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D) &&
            !View.isInProject(D->getLocation())) ||
           Base::TraverseDecl(D);
  }

  /// Visiting both forms of nested lists would take exponential time.
  bool TraverseInitListExpr(InitListExpr *List) {
    InitListExpr *Meant =
        List->isSemanticForm() ? List : List->getSemanticForm();
    if (asksForPosition(Meant->getArrayFiller()))
      pin(List->getSourceRange());
    return llvm::all_of(Meant->children(),
                        [&](Stmt *Child) { return TraverseStmt(Child); });
  }

  // Skips a parameter's default argument, which gives the position of its use.
  bool TraverseParmVarDecl(ParmVarDecl *Parameter) {
    TypeSourceInfo *Type = Parameter->getTypeSourceInfo();
    return !Type || TraverseTypeLoc(Type->getTypeLoc());
  }
  bool TraverseCXXDefaultArgExpr(CXXDefaultArgExpr *) { return true; }
  bool TraverseCXXDefaultInitExpr(CXXDefaultInitExpr *Default) {
    if (asksForPosition(Default))
      pin(Default->getUsedLocation());
    return true;
  }

  bool VisitSourceLocExpr(SourceLocExpr *E) { return pin(E->getSourceRange()); }
  bool VisitCallExpr(CallExpr *E) { return pinIfAsking(E); }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) { return pinIfAsking(E); }
  bool VisitCXXNewExpr(CXXNewExpr *E) { return pinIfAsking(E); }

  bool VisitFunctionDecl(FunctionDecl *Function) {
    if (!Function->doesThisDeclarationHaveABody() || Function->isImplicit())
      return true;
    const auto *Body = dyn_cast_or_null<CompoundStmt>(Function->getBody());
    if (Body && !Function->isTemplateInstantiation() &&
        !Function->getParentFunctionOrMethod(/*LexicalParent=*/true) &&
        !isLambdaCallOperator(Function) && Body->getLBracLoc().isFileID() &&
        Body->getRBracLoc().isFileID() &&
        View.SM.isWrittenInSameFile(Body->getLBracLoc(), Body->getRBracLoc()))
      Found.Bodies[View.fileOf(Body->getLBracLoc()).str()].push_back(
          {View.positionOf(Body->getLBracLoc()),
           View.positionOf(Body->getRBracLoc())});
    if (!Function->isTemplateInstantiation() && Function->isReferenced() &&
        !Function->isTemplated() &&
        (Function->isConstexpr() ||
         Function->getDeclaredReturnType()->getContainedDeducedType()))
      noteEvaluated(Function);
    return true;
  }

  void noteEvaluated(const FunctionDecl *Function) {
    if (const Stmt *Body = Function->getBody())
      if (StringRef File = View.fileOf(Body->getEndLoc()); !File.empty())
        Evaluated.push_back(
            bodyKey(File, View.linesOf(Body->getEndLoc()).Last));
  }

  bool pin(SourceRange Range) {
    if (Range.isValid())
      Found.Pinned[View.fileOf(Range.getBegin()).str()].push_back(
          View.linesOf(Range));
    return true;
  }

  BodyFacts Found;

private:
  bool pinIfAsking(const Expr *Call) {
    if (llvm::any_of(Call->children(), [](const Stmt *Argument) {
          return isa_and_nonnull<CXXDefaultArgExpr>(Argument) &&
                 asksForPosition(Argument);
        }))
      pin(Call->getSourceRange());
    return true;
  }

  SourceView &View;
  std::vector<uint32_t> &Evaluated;
};

} // namespace

BodyFacts findBodies(ASTContext &Context, SourceView &View,
                     ArrayRef<SourceLocation> Lines,
                     ArrayRef<const Decl *> Instantiated,
                     std::vector<uint32_t> &Evaluated) {
  BodyVisitor Visitor(View, Evaluated);
  Visitor.TraverseAST(Context);
  for (const Decl *D : Instantiated)
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      Visitor.noteEvaluated(Function);
      // The traversal reaches an instance only by its primary template, which
      // may be a library's.
      if (View.isInProject(Function->getLocation()))
        Visitor.TraverseStmt(Function->getBody());
    }
  for (SourceLocation Loc : Lines)
    Visitor.pin(Loc);
  sortUnique(Evaluated);
  for (auto &Bodies : llvm::make_second_range(Visitor.Found.Bodies))
    sortUnique(Bodies);
  for (auto &Pinned : llvm::make_second_range(Visitor.Found.Pinned))
    sortUnique(Pinned);
  return std::move(Visitor.Found);
}

void dropBodiesWithSymbols(UnitFacts &Unit) {
  llvm::DenseSet<uint64_t> Told;
  for (const Shared<Symbol> &S : Unit.Symbols)
    if (S->Kind == SymbolKind::Function && !S->isOutside())
      Told.insert(bodyKey(S->File, S->Lines.Last));
  llvm::erase_if(Unit.Evaluated,
                 [&](uint32_t Body) { return Told.contains(Body); });
}

} // namespace impact
