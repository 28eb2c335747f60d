#include "Harmless.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace impact {

bool isHarmlessToken(tok::TokenKind Kind) {
  return llvm::is_contained({tok::semi, tok::kw___extension__, tok::kw_class,
                             tok::kw_constexpr, tok::kw_constinit,
                             tok::kw_explicit, tok::kw_extern, tok::kw_friend,
                             tok::kw_inline, tok::kw_private, tok::kw_protected,
                             tok::kw_public, tok::kw_register, tok::kw_static,
                             tok::kw_struct, tok::kw_typename, tok::kw_virtual},
                            Kind);
}

bool isHarmlessAttribute(StringRef Name) {
  static constexpr llvm::StringLiteral Advice[] = {
      "acquire_capability",
      "acquired_after",
      "acquired_before",
      "annotate",
      "assert_capability",
      "capability",
      "deprecated",
      "diagnose_if",
      "fallthrough",
      "format",
      "format_arg",
      "guarded_by",
      "lifetimebound",
      "lock_returned",
      "locks_excluded",
      "maybe_unused",
      "no_thread_safety_analysis",
      "nodiscard",
      "pt_guarded_by",
      "release_capability",
      "requires_capability",
      "scoped_lockable",
      "suppress",
      "try_acquire_capability",
      "unused",
      "warn_unused",
      "warn_unused_result",
  };
  return llvm::is_contained(Advice, Name.trim('_'));
}

static bool startsWithAny(StringRef Words,
                          std::initializer_list<StringRef> Openings) {
  return llvm::any_of(
      Openings, [&](StringRef Opening) { return Words.starts_with(Opening); });
}

bool isHarmlessPragma(StringRef Words) {
  // `pack` acts only through layouts, which the fingerprints have.
  return startsWithAny(Words, {"once ", "pack ", "message ", "mark ", "region ",
                               "endregion ", "warning ", "unused ",
                               "push_macro ", "pop_macro ", "GCC diagnostic ",
                               "GCC poison ", "GCC system_header ",
                               "GCC warning ", "clang deprecated ",
                               "clang diagnostic ", "clang system_header "});
}

bool isLocalPragma(StringRef Words) {
  return startsWithAny(Words, {"omp ", "acc ", "STDC ", "unroll ", "nounroll ",
                               "GCC ivdep ", "GCC novector ", "GCC unroll ",
                               "clang fp ", "clang loop "});
}

bool actsOnlyThroughUsers(const Decl *D) {
  return isa<AccessSpecDecl, BaseUsingDecl, ClassTemplateDecl, ConceptDecl,
             EmptyDecl, FriendDecl, FunctionTemplateDecl, NamespaceAliasDecl,
             StaticAssertDecl, TypeAliasTemplateDecl, TypedefNameDecl,
             UnresolvedUsingTypenameDecl, UnresolvedUsingValueDecl,
             UsingDirectiveDecl, VarTemplateDecl>(D);
}

} // namespace impact
