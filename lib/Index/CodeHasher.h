// Builds the pieces of one symbol from its statements and expressions.

#ifndef CLANG_IMPACT_LIB_INDEX_CODEHASHER_H
#define CLANG_IMPACT_LIB_INDEX_CODEHASHER_H

#include "SymbolTable.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class OMPClause;
class OMPExecutableDirective;
} // namespace clang

namespace impact {

/// Whether \p S holds __builtin_LINE() or its like, as a call of
/// std::source_location::current does in its default argument.
bool asksForPosition(const clang::Stmt *S);

/// The initializer of \p D if that is an array of CaseRow, else null.
const clang::InitListExpr *rowsOfCaseTable(const clang::ValueDecl *D);

class CodeHasher {
public:
  CodeHasher(SymbolTable &Table, Symbol &Facts);

  /// The fingerprint and the uses of the piece being built.
  Hasher &hash() { return Open[Current].Hash; }
  std::vector<Use> &uses() { return Facts.Pieces[Current].Uses; }
  void use(Digest Key, Use::Kind How = Use::Kind::Direct);

  /// Adds a function's body, which is divided into pieces.
  void addBody(const clang::Stmt *Body);
  void add(const clang::Stmt *S);
  void add(const llvm::APInt &Value);
  void add(const clang::FileScopeAsmDecl *Assembly);
  void addParameter(const clang::ParmVarDecl *Parameter);
  /// Adds the type, initializer and destructor of a variable.
  void addObject(const clang::VarDecl *Variable);
  void addReference(const clang::ValueDecl *D);
  void addDestruction(clang::QualType T);
  void addCallOperators(const clang::CXXRecordDecl *Lambda);
  /// Makes the body of \p Lambda know its captures by number, not by name.
  void addCaptures(const clang::CXXRecordDecl *Lambda);
  void addType(clang::QualType T);
  void addLayout(clang::QualType T);

  void finish();

  static Digest keyOf(const clang::FileScopeAsmDecl *Assembly);

private:
  struct OpenPiece {
    Hasher Hash;
    /// A digest that names the piece by its place in the tree, and so the
    /// locals in it.
    Digest Path = 0;
    unsigned Children = 0, Locals = 0;
  };

  // Statements and pieces, in Statements.cpp.
  void addStatement(const clang::Stmt *S);
  void addIf(const clang::IfStmt *If);
  void addSwitch(const clang::SwitchStmt *Switch);
  void addTry(const clang::CXXTryStmt *Try);
  void addSequence(ArrayRef<const clang::Stmt *> Statements);
  void addBranch(const clang::Stmt *S);
  void addDeclarations(const clang::DeclStmt *S);
  void addBounds(clang::QualType T);
  void addLocal(const clang::VarDecl *Variable);
  void addAssembly(StringRef Text);
  void addAssembly(const clang::GCCAsmStmt *Assembly);
  void addLabel(const clang::LabelDecl *Label);
  void openPiece(clang::SourceLocation Begin, clang::SourceLocation End);
  Position regionStart(clang::SourceLocation Loc) const;

  // Expressions, in Expressions.cpp.
  void addExpression(const clang::Expr *E);
  bool addWhole(const clang::Expr *E);
  void addDetails(const clang::Expr *E);
  void addCall(const clang::FunctionDecl *Callee);
  void tryToFold(const clang::Expr *E, size_t FirstUse);
  void addConstant(const clang::APValue &Value);
  void addOffset(const clang::OffsetOfExpr *Offset);
  void addDefault(const clang::ValueDecl *D, const clang::Expr *Use,
                  const clang::Expr *Value);
  void addPointee(clang::QualType T);
  void addTypeInformation(clang::QualType T);
  void addChildren(const clang::Stmt *S);
  void addUnknown(StringRef What);
  void addUnknown(const clang::Stmt *S);

  // Literals and builtins that may tell where code stands, in Positions.cpp.
  void addInteger(const clang::IntegerLiteral *Literal);
  void addString(const clang::StringLiteral *Literal);
  void addFunctionName(const clang::PredefinedExpr *Name);
  void addPosition(const clang::SourceLocExpr *Position);
  bool isSizeOfExemptString(const clang::Expr *E) const;
  void exemptArguments(const clang::FunctionDecl *Callee,
                       const clang::Expr *Call);

  // OpenMP directives, in OpenMP.cpp.
  void addDirective(const clang::OMPExecutableDirective *Directive);
  void addClause(const clang::OMPClause *Clause);

  SymbolTable &Table;
  Symbol &Facts;
  std::vector<OpenPiece> Open;
  unsigned Current = 0;
  /// The file in which pieces can begin; none while code is not to be divided.
  clang::FileID Dividing;
  /// Whether control can enter the function's text other than from the top.
  bool Indivisible = false;
  /// Whether the code being added is evaluated by the compiler.
  bool Folding = false;
  /// Whether the code being added is in a branch that a constant condition
  /// rules out.
  bool Dead = false;
  /// Whether the expression being added has a call that the compiler may yet
  /// evaluate.
  bool MayFold = false;
  /// The expression that names the callee of the last call.
  const clang::Expr *CalleeName = nullptr;
  /// The outermost use of a default argument or member initializer around the
  /// expression being added. std::source_location gives its position.
  const clang::Expr *DefaultUse = nullptr;
  /// The arguments of calls that only report what they are given.
  llvm::DenseSet<const clang::Stmt *> Reported;
  llvm::DenseMap<const clang::Decl *, Digest> Locals, Captures;
};

} // namespace impact

#endif
