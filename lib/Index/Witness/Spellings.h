// Makes the tokens alike for the ways in which the same code can be written:
// redundant parentheses and braces, the names of locals and fields, and the
// spelling of types and literals.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_SPELLINGS_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_SPELLINGS_H

#include "../Keys.h"
#include "TokenStream.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"

namespace impact {

class Spellings {
public:
  Spellings(TokenStream &Stream, Keys &Key) : Stream(Stream), Key(Key) {}

  /// The visits must come in source order, outer nodes first.
  void visit(const clang::Decl *D);
  void visit(const clang::Stmt *S);
  void visit(clang::TypeLoc Type);
  /// Closes the scope of \p S, if it has one. Call it after all that is in \p S
  /// has been visited.
  void leave(const clang::Stmt *S);

private:
  /// A statement that limits the reach of the locals that are declared in it.
  struct Scope {
    const clang::Stmt *Statement = nullptr;
    /// How many locals of the function are visible.
    unsigned Locals = 0;
    /// The innermost lambda that the statement is in.
    const clang::LambdaExpr *Lambda = nullptr;
  };
  struct Local {
    Digest Number = 0;
    const clang::LambdaExpr *Lambda = nullptr;
  };

  void visitDeclarator(const clang::DeclaratorDecl *D);
  void visitFunction(const clang::FunctionDecl *Function);
  void visitExpression(const clang::Expr *E);
  void visitLiteral(const clang::Expr *E);
  void declareLocal(const clang::ValueDecl *D);
  void refer(clang::SourceLocation Name, const clang::ValueDecl *D);

  void omit(clang::SourceRange Range) { Stream.omit(Stream.find(Range)); }
  void omitType(clang::SourceRange Range);
  void replace(clang::SourceLocation Loc, Digest Value);
  void group(const clang::Stmt *S);
  void groupBranch(const clang::Stmt *S);

  TokenStream &Stream;
  Keys &Key;
  std::vector<Scope> Scopes = {{}};
  llvm::DenseMap<const clang::ValueDecl *, Local> Locals;
};

} // namespace impact

#endif
