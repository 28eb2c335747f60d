#include "Counters.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace impact {

bool runsUncounted(const FunctionDecl *Function) {
  // Clang counts in a destructor's base form. With a try block for a body, the
  // complete form has a copy of the body in place of a call of that.
  return Function->isDefaulted() || Function->isConsteval() ||
         Function->getBuiltinID() != 0 ||
         (isa<CXXDestructorDecl>(Function) &&
          isa_and_nonnull<CXXTryStmt>(Function->getBody()));
}

/// Whether \p Wanted holds for \p S or for a part of it outside any lambda.
static bool holds(const Stmt *S,
                  llvm::function_ref<bool(const Stmt *)> Wanted) {
  return S && !isa<LambdaExpr>(S) &&
         (Wanted(S) || llvm::any_of(S->children(), [&](const Stmt *Child) {
            return holds(Child, Wanted);
          }));
}

static bool isJump(const Stmt *S) {
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    QualType Callee = Call->getCallee()->getType();
    return getFunctionExtInfo(Callee).getNoReturn() ||
           (Call->getDirectCallee() && Call->getDirectCallee()->isNoReturn());
  }
  return isa<CXXThrowExpr, ReturnStmt, BreakStmt, ContinueStmt>(S);
}

/// Whether the compiler may evaluate \p S itself, or pass over a part of it.
static bool mayMakeNoCode(const Stmt *S, const ASTContext &Context) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(S))
    return llvm::any_of(Declarations->decls(), [](const Decl *D) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      return Variable &&
             (Variable->isConstexpr() || Variable->hasGlobalStorage());
    });
  // A choice without a value, such as that of assert(), is always counted.
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(S))
    return !Choice->getType()->isVoidType() &&
           !Choice->getCond()->isValueDependent() &&
           Choice->getCond()->isEvaluatable(Context);
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return Call->isUnevaluatedBuiltinCall(Context);
  return isa<ChooseExpr, ConstantExpr, CXXNoexceptExpr, CXXTypeidExpr,
             GenericSelectionExpr, UnaryExprOrTypeTraitExpr>(S);
}

bool hasUncountedJump(const Stmt *S, const ASTContext &Context) {
  return holds(S, [&](const Stmt *Part) {
    return mayMakeNoCode(Part, Context) && holds(Part, isJump);
  });
}

} // namespace impact
