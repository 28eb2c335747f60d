#include "Frames.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace impact {
namespace {

struct FrameCounter {
  const ASTContext &Context;
  /// Whether the function asks for all its callees to be inlined.
  bool Flattens = false;
  uint64_t Bytes = 0;
  /// The functions that are being added, so that a recursion ends.
  llvm::SmallPtrSet<const FunctionDecl *, 4> Open = {};

  void addFunction(const FunctionDecl *Function) {
    const Stmt *Body = Function->getBody(Function);
    if (!Body || !Open.insert(Function).second)
      return;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        add(Initializer->getInit(), /*HasPlace=*/true);
    add(Body);
    Open.erase(Function);
  }

  void addCall(const FunctionDecl *Callee, unsigned Arguments) {
    // Every 64-bit ABI passes at least six arguments in registers.
    constexpr unsigned InRegisters = 6, WordBytes = 8;
    Bytes += WordBytes * (std::max(Arguments, InRegisters) - InRegisters);
    if (Callee && (Callee->getMostRecentDecl()->hasAttr<AlwaysInlineAttr>() ||
                   (Flattens && Open.size() == 1)))
      addFunction(Callee);
  }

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

  /// Adds the objects that \p S needs room for. \p HasPlace says that the
  /// object which \p S makes is counted already.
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
    else if (const auto *Call = dyn_cast<CallExpr>(S))
      addCall(Call->getDirectCallee(), Call->getNumArgs());
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(S))
      addCall(Construct->getConstructor(), Construct->getNumArgs() + 1);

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

uint64_t frameBytes(const FunctionDecl *Function) {
  FrameCounter Frame{Function->getASTContext(),
                     Function->hasAttr<FlattenAttr>()};
  Frame.addFunction(Function);
  return Frame.Bytes;
}

} // namespace impact
