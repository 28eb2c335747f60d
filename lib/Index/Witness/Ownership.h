// Decides to which declaration each token belongs.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_OWNERSHIP_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_OWNERSHIP_H

#include "TokenStream.h"
#include "clang/AST/ExprCXX.h"

namespace impact {

/// What may become a symbol: a function, variable, type, enumerator, default
/// argument or member initializer. Instantiations have that of their template.
struct TokenOwner {
  enum class Kind : uint8_t {
    /// The text between the members of a namespace or class.
    Scope,
    Function,
    Other,
  };

  Kind What = Kind::Scope;
  /// A range that holds all the owner's tokens, and those of the owners nested
  /// in it.
  TokenRange Range;
};

class Ownership {
public:
  explicit Ownership(TokenStream &Stream) : Stream(Stream) {}

  /// The visits must come in source order, outer nodes first.
  void visit(const clang::Decl *D);
  void visit(const clang::LambdaExpr *Lambda);
  /// Marks explicit instantiations as understood. Call it once, after all
  /// visits.
  void finish();

  /// The owner of the token at \p Loc; 0 if there is none.
  uint32_t ownerAt(clang::SourceLocation Loc) const;

  /// All owners. The first is the scope of all namespaces.
  std::vector<TokenOwner> Owners = {{}};

private:
  /// The owner of the members of a class, and the scope between them.
  struct ClassOwners {
    uint32_t Fields = 0, Between = 0;
  };

  void visitLocal(const clang::Decl *D);
  void visitMember(const clang::Decl *D);
  void visitTag(const clang::TagDecl *Tag, uint32_t Scope);
  void visitNamespace(clang::SourceLocation Begin, clang::SourceLocation Close);
  void visitDefault(const clang::Expr *Value, clang::SourceLocation Before);

  uint32_t newOwner(TokenOwner::Kind What = TokenOwner::Kind::Other);
  /// Hands those tokens of \p Range that \p From has to \p To.
  void transfer(TokenRange Range, uint32_t From, uint32_t To);
  /// Gives \p Range to a new owner, taking it from the owner of its last token.
  void nest(TokenRange Range, TokenOwner::Kind What = TokenOwner::Kind::Other);
  void setUnderstood(TokenRange Range, bool Understood = true);
  TokenRange withAttributes(TokenRange Range) const;
  uint32_t startOfDeclaration(uint32_t Inside) const;
  uint32_t endOfDeclarator(uint32_t Inside) const;

  TokenStream &Stream;
  llvm::DenseMap<const clang::DeclContext *, ClassOwners> Classes;
};

} // namespace impact

#endif
