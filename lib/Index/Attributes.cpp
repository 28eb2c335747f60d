#include "Attributes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace impact {
namespace {

/// Takes the place of the record to which Clang's generated code writes every
/// argument of an attribute, for a precompiled header. That code decides the
/// names of the methods.
// NOLINTBEGIN(readability-identifier-naming)
struct AttributeHasher {
  ASTContext &Context;
  Keys &Key;
  Hasher Hash;
  /// The next number only says which declaration the attribute is written on.
  bool SkipNumber = false;

  void AddAttr(const Attr *A) {
    if (!A)
      return;
    Hash.add(A->getKind()).add(A->getAttributeSpellingListIndex());
    SkipNumber = isa<InheritableAttr>(A);
    AttributeHasher &Record = *this;
#include "clang/Serialization/AttrPCHWrite.inc"
  }

  void push_back(uint64_t Number) {
    if (!std::exchange(SkipNumber, false))
      Hash.add(Number);
  }
  void writeBool(bool Value) { Hash.add(Value); }
  void AddString(StringRef Text) { Hash.add(Text); }
  void AddIdentifierRef(const IdentifierInfo *Name) {
    Hash.add(Name ? Name->getName() : "");
  }
  void AddVersionTuple(const VersionTuple &Version) {
    Hash.add(Version.getMajor()).add(Version.getMinor().value_or(0));
    Hash.add(Version.getSubminor().value_or(0));
  }
  void AddDeclRef(const NamedDecl *D) { Hash.add(D ? Key.of(D) : 0); }
  void AddTypeSourceInfo(const TypeSourceInfo *Written) {
    Hash.add(Written ? Key.of(Written->getType()) : 0);
  }
  void AddStmt(const Expr *E) {
    Expr::EvalResult Value;
    if (!E || E->isValueDependent())
      Hash.add(uint64_t(0));
    else if (E->EvaluateAsRValue(Value, Context))
      Hash.add(Key.of(Value.Val));
    else
      Hash.add(Key.ofWholeUnit());
  }
  void writeOMPTraitInfo(const void *) { Hash.add(Key.ofWholeUnit()); }
  void AddOpenACCRoutineDeclAttr(const Attr *) { Hash.add(Key.ofWholeUnit()); }
};
// NOLINTEND(readability-identifier-naming)

} // namespace

Digest digestAttribute(const Attr *A, ASTContext &Context, Keys &Key) {
  AttributeHasher Result{Context, Key, {}};
  Result.AddAttr(A);
  // The argument may be a type, whose key does not show its alignment.
  if (const auto *Aligned = dyn_cast<AlignedAttr>(A);
      Aligned && !Aligned->isAlignmentDependent())
    Result.Hash.add(Aligned->getAlignment(Context));
  return Result.Hash.digest();
}

/// Whether an attribute only gives or silences diagnostics, or decides which
/// overload a name resolves to.
static bool isAdvice(const Attr *A) {
#if LLVM_VERSION_MAJOR < 21
  if (isa<AssertExclusiveLockAttr, AssertSharedLockAttr,
          ExclusiveTrylockFunctionAttr, SharedTrylockFunctionAttr>(A))
    return true;
#endif
  return isa<OverrideAttr, FinalAttr, UnusedAttr, DeprecatedAttr, FormatAttr,
             FormatArgAttr, WarnUnusedResultAttr, WarnUnusedAttr,
             LifetimeBoundAttr, ConstInitAttr, AnnotateAttr, OwnerAttr,
             PointerAttr, PreferredNameAttr, DiagnoseIfAttr, EnableIfAttr,
             GuardedByAttr, PtGuardedByAttr, RequiresCapabilityAttr,
             LocksExcludedAttr, AcquireCapabilityAttr, ReleaseCapabilityAttr,
             TryAcquireCapabilityAttr, AssertCapabilityAttr, LockReturnedAttr,
             AcquiredBeforeAttr, AcquiredAfterAttr, CapabilityAttr,
             ScopedLockableAttr, NoThreadSafetyAnalysisAttr>(A);
}

/// Whether Clang gave \p D the attribute for what the fingerprint has anyway.
/// Such an attribute can come and go with the headers that declare \p D again.
static bool isImplied(const Attr *A, const Decl *D) {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  return A->isImplicit() &&
         (isa<VisibilityAttr, MaxFieldAlignmentAttr>(A) ||
          (Function && (Function->getBuiltinID() ||
                        Function->isReplaceableGlobalAllocationFunction())));
}

Digest digestAttributes(const Decl *D, Keys &Key) {
  // The digests are summed, since the order depends on which declaration came
  // first.
  Digest Sum = 0;
  llvm::SmallVector<Digest, 4> Seen;
  for (const Attr *A : D->getMostRecentDecl()->attrs()) {
    if (isAdvice(A) || isImplied(A, D))
      continue;
    Digest One = digestAttribute(A, D->getASTContext(), Key);
    if (!llvm::is_contained(Seen, One))
      Sum += Seen.emplace_back(One);
  }
  return Sum;
}

} // namespace impact
