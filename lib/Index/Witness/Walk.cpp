#include "Walk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecursiveASTVisitor.h"

using namespace clang;

namespace impact {
namespace {

class Walker : public RecursiveASTVisitor<Walker> {
public:
  Walker(const TokenStream &Stream, Ownership &Owners, Spellings &Spelled)
      : Stream(Stream), Owners(Owners), Spelled(Spelled) {}

  bool TraverseDecl(Decl *D) {
    if (!D || D->isImplicit() || isInstantiation(D))
      return true;
    // A library's namespace may include a file of the project.
    if (!isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D) &&
        !Stream.find(D->getLocation()) && !Stream.find(D->getBeginLoc()))
      return true;
    if (!isa<TranslationUnitDecl>(D)) {
      Owners.visit(D);
      Spelled.visit(D);
    }
    return RecursiveASTVisitor::TraverseDecl(D);
  }

  bool dataTraverseStmtPre(Stmt *S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      Owners.visit(Lambda);
    Spelled.visit(S);
    return true;
  }
  bool dataTraverseStmtPost(Stmt *S) {
    Spelled.leave(S);
    return true;
  }

  bool VisitTypeLoc(TypeLoc Type) {
    Spelled.visit(Type);
    return true;
  }
  bool shouldWalkTypesOfTypeLocs() const { return false; }

private:
  static bool isInstantiation(const Decl *D) {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
      return !Class->isExplicitSpecialization();
    if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
      return !Variable->isExplicitSpecialization();
    const auto *Variable = dyn_cast<VarDecl>(D);
    return Variable &&
           isTemplateInstantiation(Variable->getTemplateSpecializationKind());
  }

  const TokenStream &Stream;
  Ownership &Owners;
  Spellings &Spelled;
};

} // namespace

void walkWrittenCode(ASTContext &Context, const TokenStream &Stream,
                     Ownership &Owners, Spellings &Spelled) {
  Walker(Stream, Owners, Spelled).TraverseAST(Context);
  Owners.finish();
}

} // namespace impact
