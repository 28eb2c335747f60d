#include "Frames.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace impact {
namespace {

struct FrameCounter {
  const ASTContext &Context;
  uint64_t Bytes = 0;

  void reserve(QualType T) {
    if (!T->isDependentType() && !T->isIncompleteType() &&
        T->isConstantSizeType())
      Bytes += Context.getTypeSizeInChars(T).getQuantity();
  }

  void addVariable(const Decl *D) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(D);
    if (!Variable || !Variable->hasLocalStorage())
      return;
    reserve(Variable->getType());
    Bytes += Variable->getMaxAlignment() / Context.getCharWidth();
    add(Variable->getInit(), /*HasPlace=*/true);
  }

  /// \p HasPlace says that the object which \p S makes is counted already.
  void add(const Stmt *S, bool HasPlace = false) {
    if (!S || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
      return;
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        addVariable(D);
      return;
    }
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      return add(Default->getExpr(), HasPlace);
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
      return add(Default->getExpr(), HasPlace);
    if (const auto *Handler = dyn_cast<CXXCatchStmt>(S))
      addVariable(Handler->getExceptionDecl());

    bool IsObject = makesObject(S);
    if (IsObject && !HasPlace)
      reserve(cast<Expr>(S)->getType());
    // An argument is an object of its own. Any other operand that makes one
    // builds the whole or a part of its parent.
    bool InPlace = isa<ReturnStmt, CXXNewExpr, CXXThrowExpr>(S) ||
                   (IsObject && !isa<CallExpr, CXXConstructExpr>(S));
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    for (const Stmt *Child : S->children())
      if (!Lambda || Child != Lambda->getBody())
        add(Child, InPlace);
  }

  static bool makesObject(const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    return E &&
           (isa<MaterializeTemporaryExpr, CompoundLiteralExpr>(E) ||
            (E->isPRValue() && !E->getType().isNull() &&
             (E->getType()->isRecordType() || E->getType()->isArrayType())));
  }
};

} // namespace

uint64_t frameBytes(const Stmt *Body, const ASTContext &Context) {
  FrameCounter Frame{Context};
  Frame.add(Body);
  return Frame.Bytes;
}

} // namespace impact
