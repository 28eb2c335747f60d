#include "Libraries.h"
#include "Names.h"
#include "SourceView.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace impact {

static bool isHarmlessName(StringRef Name) {
  static constexpr StringRef Names[] = {
      "allocator",
      "array",
      "atomic",
      "basic_string",
      "basic_string_view",
      "condition_variable",
      "deque",
      "duration",
      "forward",
      "function",
      "list",
      "make_pair",
      "make_shared",
      "make_tuple",
      "make_unique",
      "map",
      "move",
      "multimap",
      "multiset",
      "mutex",
      "optional",
      "pair",
      "recursive_mutex",
      "set",
      "shared_mutex",
      "shared_ptr",
      "tuple",
      "unique_ptr",
      "unordered_map",
      "unordered_set",
      "variant",
      "vector",
  };
  return llvm::is_contained(Names, Name);
}

/// Whether the types among \p Arguments are harmless. A container is as
/// harmless as what it holds. The project's own classes are judged by their
/// code.
static bool holdsHarmless(ArrayRef<TemplateArgument> Arguments,
                          SourceView &View) {
  return llvm::all_of(Arguments, [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return holdsHarmless(Argument.pack_elements(), View);
    if (Argument.getKind() != TemplateArgument::Type)
      return true;
    const CXXRecordDecl *Class = Argument.getAsType()
                                     .getNonReferenceType()
                                     ->getBaseElementTypeUnsafe()
                                     ->getAsCXXRecordDecl();
    if (!Class || View.isInProject(Class->getLocation()) ||
        (Class->hasDefinition() && Class->isTriviallyCopyable()))
      return true;
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    return outermostNamespace(Class) == "std" &&
           isHarmlessName(Class->getName()) &&
           (!Instance ||
            holdsHarmless(Instance->getTemplateArgs().asArray(), View));
  });
}

bool isHarmless(const ValueDecl *D, SourceView &View) {
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->getType().isConstant(D->getASTContext());
  const auto *Function = dyn_cast<FunctionDecl>(D);
  if (!Function || Function->isTrivial() ||
      Function->isReplaceableGlobalAllocationFunction())
    return true;
  if (outermostNamespace(Function) != "std")
    return false;
  if (const auto *Arguments = Function->getTemplateSpecializationArgs();
      Arguments && !holdsHarmless(Arguments->asArray(), View))
    return false;

  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method)
    return isHarmlessName(plainName(Function)) ||
           Function->getOverloadedOperator() == OO_Plus ||
           Function->getLiteralIdentifier();
  const auto *Instance =
      dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent());
  return isHarmlessName(Method->getParent()->getName()) &&
         (isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
          llvm::is_contained(
              {"emplace", "emplace_back", "empty", "push_back", "size"},
              plainName(Method))) &&
         (!Instance ||
          holdsHarmless(Instance->getTemplateArgs().asArray(), View));
}

/// Whether all classes in \p Argument are the standard library's, so that
/// making and destroying its values runs no other code.
static bool isStandard(const TemplateArgument &Argument) {
  if (Argument.getKind() == TemplateArgument::Pack)
    return llvm::all_of(Argument.pack_elements(), isStandard);
  if (Argument.getKind() != TemplateArgument::Type)
    return Argument.getKind() == TemplateArgument::Integral;
  const CXXRecordDecl *Class =
      Argument.getAsType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  return !Class ||
         (outermostNamespace(Class) == "std" &&
          (!Instance ||
           llvm::all_of(Instance->getTemplateArgs().asArray(), isStandard)));
}

static bool cannotFail(const Expr *E, const ASTContext &Context);

/// Whether \p Construct makes an empty container, a string from a literal, or a
/// container or pair from values that are spelled out.
static bool cannotFail(const CXXConstructExpr *Construct,
                       const ASTContext &Context) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  StringRef Class = Constructor->getParent()->getName();
  if (!isHarmlessName(Class))
    return false;
  // Clang's iterator gives values, to which a filtered range would hand out
  // dangling references.
  llvm::SmallVector<const Expr *> Given(Construct->arguments());
  llvm::erase_if(Given, llvm::IsaPred<CXXDefaultArgExpr>);
  return llvm::all_of(Given, [&](const Expr *Argument) {
    const Expr *Value = Argument->IgnoreImplicit();
    bool IsSpelledOut =
        isa<CXXStdInitializerListExpr>(Value) ||
        (isa<StringLiteral>(Value) && llvm::hasSingleElement(Given)) ||
        Constructor->isCopyOrMoveConstructor() ||
        (Class == "pair" && !Constructor->isExplicit());
    return IsSpelledOut && cannotFail(Value, Context);
  });
}

static bool cannotFail(const Expr *E, const ASTContext &Context) {
  E = E->IgnoreImplicit();
  if (!isStandard(TemplateArgument(E->getType())))
    return false;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return cannotFail(Construct, Context);
  if (const auto *List = dyn_cast<InitListExpr>(E);
      List && List->hasArrayFiller() &&
      !cannotFail(List->getArrayFiller(), Context))
    return false;
  if (isa<InitListExpr, CXXStdInitializerListExpr, CXXFunctionalCastExpr,
          ParenExpr>(E))
    return llvm::all_of(E->children(), [&](const Stmt *Child) {
      return Child && cannotFail(cast<Expr>(Child), Context);
    });
  return isa<StringLiteral>(E) || ((E->getType()->isArithmeticType() ||
                                    E->getType()->isEnumeralType()) &&
                                   E->isEvaluatable(Context));
}

Hazard hazardOf(const VarDecl *Variable) {
  const ASTContext &Context = Variable->getASTContext();
  bool IsStandard = isStandard(TemplateArgument(Variable->getType()));
  if (IsStandard && Variable->getInit() &&
      cannotFail(Variable->getInit(), Context))
    return Hazard::None;
  return !Variable->needsDestruction(Context) ||
                 (IsStandard && Variable->getType().isConstant(Context))
             ? Hazard::SameEverywhere
             : Hazard::DependsOnUse;
}

bool onlyStartsStreams(const VarDecl *Variable) {
  const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
  return Class && Class->getName() == "Init" &&
         outermostNamespace(Class) == "std";
}

} // namespace impact
