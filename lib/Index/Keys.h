// Names for declarations and types that hold from one version to the next.
//
// Mangled names and USRs will not do: they number lambdas across a unit, hold
// file names and offsets, and change with a name made from __COUNTER__.

#ifndef CLANG_IMPACT_LIB_INDEX_KEYS_H
#define CLANG_IMPACT_LIB_INDEX_KEYS_H

#include "Volatile.h"
#include "clang-impact/Support/Roots.h"
#include "clang/AST/DeclTemplate.h"
#include <unordered_map>

namespace impact {

class Keys {
public:
  Keys(clang::ASTContext &Context, VolatileTokens &Volatile, const Roots &Paths)
      : Context(Context), Volatile(Volatile), Paths(Paths) {}

  /// Returns the key of \p D, which differs from that of every other entity of
  /// the unit. Two units may give one key to different entities; that only
  /// makes them variants of one symbol.
  Digest of(const clang::NamedDecl *D);
  /// Returns the key of the canonical type of \p T.
  Digest of(clang::QualType T);
  /// Returns a digest of the unqualified name of \p D alone.
  Digest ofName(const clang::NamedDecl *D);
  /// Returns a digest of the constant \p Value. \p Mention is told of each
  /// declaration that it points to.
  Digest of(const clang::APValue &Value,
            function_ref<void(const clang::ValueDecl *)> Mention = {});
  /// Returns a digest of every file that the unit read, and of its predefined
  /// macros. It stands for whatever is not understood, so that any edit counts
  /// as one of that.
  Digest ofWholeUnit();

private:
  Digest compute(const clang::NamedDecl *D);
  Digest compute(const clang::Type *T);
  Digest ofUnnamed(const clang::NamedDecl *D);
  void add(Hasher &Key, ArrayRef<clang::TemplateArgument> Arguments);
  Digest ofAddress(const clang::APValue &Value,
                   function_ref<void(const clang::ValueDecl *)> Mention);

  clang::ASTContext &Context;
  VolatileTokens &Volatile;
  const Roots &Paths;
  Digest WholeUnit = 0;
  llvm::DenseMap<const void *, Digest> Known;
  /// How many entities came to each key.
  std::unordered_map<Digest, unsigned> Taken;
};

Digest digestOfBits(const llvm::APInt &Value);

/// The qualified name without template arguments, for people to read.
std::string displayName(const clang::NamedDecl *D);

} // namespace impact

#endif
