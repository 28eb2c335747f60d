// Names for declarations and types that hold from one version to the next.
//
// Mangled names and USRs will not do: they number lambdas across a unit, hold
// file names and offsets, and change with a name made from __COUNTER__.

#ifndef CLANG_IMPACT_LIB_INDEX_KEYS_H
#define CLANG_IMPACT_LIB_INDEX_KEYS_H

#include "Volatile.h"
#include "clang/AST/DeclTemplate.h"
#include <unordered_map>

namespace impact {

class Keys {
public:
  Keys(clang::ASTContext &Context, VolatileTokens &Volatile)
      : Context(Context), Volatile(Volatile) {}

  /// Distinct for distinct entities of one unit. Two units may give one key to
  /// different entities; that only makes them variants of one symbol.
  Digest of(const clang::NamedDecl *D);
  /// Of the canonical type.
  Digest of(clang::QualType T);
  /// Of the unqualified name alone.
  Digest ofName(const clang::NamedDecl *D);
  /// Whether part of the qualified name may be made from __LINE__ or the like.
  bool isGenerated(const clang::NamedDecl *D);

private:
  Digest compute(const clang::NamedDecl *D);
  Digest compute(const clang::Type *T);
  Digest ofUnnamed(const clang::NamedDecl *D);
  void add(Hasher &Key, ArrayRef<clang::TemplateArgument> Arguments);

  clang::ASTContext &Context;
  VolatileTokens &Volatile;
  llvm::DenseMap<const void *, Digest> Known;
  /// How many entities came to each key.
  std::unordered_map<Digest, unsigned> Taken;
};

/// The qualified name without template arguments, for people to read.
std::string displayName(const clang::NamedDecl *D);

} // namespace impact

#endif
