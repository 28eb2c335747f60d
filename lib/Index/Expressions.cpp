// The fingerprints of expressions.

#include "CodeHasher.h"
#include "Frameworks.h"
#include "Libraries.h"
#include "Slots.h"
#include "Tokens.h"
#include "clang-impact/Index/TestPositions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace impact {

void CodeHasher::add(const llvm::APInt &Value) {
  hash().add(digestOfBits(Value));
}

void CodeHasher::addConstant(const APValue &Value) {
  Digest Whole =
      Table.Key.of(Value, [&](const ValueDecl *D) { addReference(D); });
  hash().add(Whole);
}

void CodeHasher::addLayout(QualType T) {
  if (!T.isNull())
    use(Table.requireLayout(T));
}

void CodeHasher::addType(QualType T) {
  hash().add(Table.isUnsized(T) ? 0 : Table.Key.of(T));
  addLayout(T);
}

void CodeHasher::addPointee(QualType T) {
  if (const auto *Member = T->getAs<MemberPointerType>())
    return use(Table.require(Member->getMostRecentCXXRecordDecl()));
  addLayout(T->isPointerType() || T->isReferenceType() ? T->getPointeeType()
                                                       : T);
}

void CodeHasher::addDestruction(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
    addReference(Class->getDestructor());
}

void CodeHasher::addCallOperators(const CXXRecordDecl *Lambda) {
  const CXXMethodDecl *Call = Lambda->getLambdaCallOperator();
  if (const FunctionTemplateDecl *Generic =
          Call->getDescribedFunctionTemplate())
    for (const FunctionDecl *Instance : Generic->specializations())
      use(Table.require(Instance));
  else
    addReference(Call);
}

void CodeHasher::addCaptures(const CXXRecordDecl *Lambda) {
  for (auto [Number, Capture] : llvm::enumerate(Lambda->captures()))
    if (Capture.capturesVariable())
      Captures[Capture.getCapturedVar()] =
          Hasher().add("capture").add(Number).digest();
}

void CodeHasher::addReference(const ValueDecl *D) {
  if (!D)
    return add(static_cast<const Stmt *>(nullptr));
  if (Digest Local = Locals.lookup(D)) {
    hash().add(Local);
    return;
  }
  if (const auto *Member = dyn_cast<IndirectFieldDecl>(D)) {
    for (const NamedDecl *Link : Member->chain())
      addReference(cast<ValueDecl>(Link));
  } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    Digest Class = Table.require(Field->getParent());
    hash().add(Class).add(Field->getFieldIndex());
    use(Class);
  } else if (const auto *Name = dyn_cast<BindingDecl>(D)) {
    hash().add(Captures.lookup(D));
    add(Name->getBinding());
  } else if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(D)) {
    hash().add(Table.Key.of(D));
    addConstant(Object->getValue());
  } else if (const auto *Clause = dyn_cast<OMPCapturedExprDecl>(D)) {
    add(Clause->getInit());
  } else if (!isa<FunctionDecl, VarDecl, EnumConstantDecl>(D)) {
    addUnknown(D->getDeclKindName());
  } else if (const auto *Variable = dyn_cast<VarDecl>(D);
             Variable && Variable->hasLocalStorage()) {
    // The variable is a local of the function around a lambda. What it is bound
    // to shows in the captures there, unless it is a constant that needs no
    // capture.
    Digest Known = Captures.contains(D) ? Captures[D] : Table.Key.ofName(D);
    hash().add(Locals[D] = Known);
    if (Variable->isUsableInConstantExpressions(Table.Context))
      addObject(Variable);
    Locals.erase(D);
  } else {
    hash().add(Table.interfaceOf(D));
    if (rowsOfCaseTable(D))
      Table.UsedTable = cast<VarDecl>(D);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
      noteSlot(Table, Method, SlotFact::Kind::Calls, Current, Facts);
    if (!Facts.isOutside() &&
        !Table.View.isInProject(D->getCanonicalDecl()->getLocation())) {
      bool Harmless = isHarmless(D, Table.View);
      Facts.Opaque |= !Harmless;
      // A use that leads to no definition would count as an unknown effect.
      if (Harmless && isa<FunctionDecl>(D) &&
          !cast<FunctionDecl>(D)->isDefined())
        return;
    }
    Facts.Opaque |= D->isWeak();
    use(Table.require(D), D->isWeak() ? Use::Kind::Weak : Use::Kind::Direct);
  }
}

void CodeHasher::addChildren(const Stmt *S) {
  for (const Stmt *Child : S->children())
    add(Child);
  hash().add(~uint64_t(0));
}

/// Takes the floor for a construct whose meaning may lie beyond its children:
/// any edit of the unit changes the whole symbol.
void CodeHasher::addUnknown(StringRef What) {
  Indivisible = Facts.Opaque = true;
  Facts.NotUnderstood = What;
  hash().add(Table.Key.ofWholeUnit());
}

/// Takes the same floor for the statement \p S. What it uses of other units is
/// known by the names that are written in it.
void CodeHasher::addUnknown(const Stmt *S) {
  addUnknown(S->getStmtClassName());
  const SourceManager &SM = Table.View.SM;
  StringRef Text =
      Lexer::getSourceText(SM.getExpansionRange(S->getSourceRange()), SM,
                           Table.Context.getLangOpts());
  for (const RawToken &Word : lexTokens(Text))
    if (Word.IsName)
      for (Digest Key : {nameKey(Word.Text), anyMemberKey(Word.Text)})
        use(Key, Use::Kind::Named);
}

void CodeHasher::addExpression(const Expr *E) {
  // IgnoreParens() also reduces a _Generic to its chosen branch.
  E = E->IgnoreParens();
  hash().add(E->getStmtClass());
  if (addWhole(E))
    return;
  hash().add(E->getValueKind());
  addType(E->getType());
  if (E->getType()->isFloatingType())
    hash().add(
        E->getFPFeaturesInEffect(Table.Context.getLangOpts()).getAsOpaqueInt());
  size_t FirstUse = uses().size();
  bool Elsewhere = std::exchange(MayFold, false);
  addDetails(E);
  noteHiddenDispatch(Table, E, Facts);
  llvm::SaveAndRestore Outer(Folding, Folding || isa<ConstantExpr>(E));
  addChildren(E);
  if (MayFold)
    tryToFold(E, FirstUse);
  MayFold |= Elsewhere;
}

/// Marks the uses from \p FirstUse on as folded if the compiler can evaluate
/// \p E. A call that gives the address of a temporary has no value of its own,
/// but an expression around it may. The search ends at a number or a run-time
/// call.
void CodeHasher::tryToFold(const Expr *E, size_t FirstUse) {
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (E->isValueDependent() ||
      (Callee && !Callee->isConstexpr() && !Callee->getBuiltinID())) {
    MayFold = false;
    return;
  }
  bool IsNumber = E->isPRValue() && (E->getType()->isArithmeticType() ||
                                     E->getType()->isEnumeralType());
  if (!IsNumber && !isa<CallExpr, CXXConstructExpr>(E))
    return;
  Expr::EvalResult Value;
  bool Folds = E->isGLValue() ? E->EvaluateAsLValue(Value, Table.Context)
                              : E->EvaluateAsRValue(Value, Table.Context);
  MayFold = !Folds && !IsNumber;
  if (!Folds)
    return;
  hash().add("folded");
  for (Use &Used : llvm::drop_begin(uses(), FirstUse))
    if (Used.How == Use::Kind::Direct)
      Used.How = Use::Kind::Folded;
}

/// Adds \p E if its children are not what it means. Returns whether it did.
bool CodeHasher::addWhole(const Expr *E) {
  switch (E->getStmtClass()) {
  case Stmt::StringLiteralClass:
    addString(cast<StringLiteral>(E));
    return true;
  case Stmt::PredefinedExprClass:
    addFunctionName(cast<PredefinedExpr>(E));
    return true;
  case Stmt::SourceLocExprClass:
    addPosition(cast<SourceLocExpr>(E));
    return true;
  case Stmt::PackIndexingExprClass:
    if (E->isInstantiationDependent())
      return false;
    add(cast<PackIndexingExpr>(E)->getSelectedExpr());
    return true;
  case Stmt::CXXDefaultArgExprClass: {
    const auto *Default = cast<CXXDefaultArgExpr>(E);
    addDefault(Default->getParam(), E, Default->getExpr());
    return true;
  }
  case Stmt::CXXDefaultInitExprClass: {
    const auto *Default = cast<CXXDefaultInitExpr>(E);
    addDefault(Default->getField(), E, Default->getExpr());
    return true;
  }
  case Stmt::EmbedExprClass: {
    const auto *Embed = cast<EmbedExpr>(E);
    addType(E->getType());
    hash().add(Embed->getDataStringLiteral()->getBytes().substr(
        Embed->getStartingElementPos(), Embed->getDataElementCount()));
    return true;
  }
  case Stmt::LambdaExprClass:
    // The body is a function of its own.
    addType(E->getType());
    for (const Expr *Capture : cast<LambdaExpr>(E)->capture_inits())
      add(Capture);
    return true;
  case Stmt::StmtExprClass: {
    llvm::SaveAndRestore Undivided(Dividing, FileID());
    addChildren(E);
    return true;
  }
  case Stmt::InitListExprClass:
    if (Table.Unsized && E == Table.Unsized->getInit())
      return true;
    if (const InitListExpr *Meant = cast<InitListExpr>(E)->getSemanticForm()) {
      add(Meant);
      return true;
    }
    return false;
  case Stmt::ArrayTypeTraitExprClass:
  case Stmt::ConceptSpecializationExprClass:
  case Stmt::CXXNoexceptExprClass:
  case Stmt::ExpressionTraitExprClass:
  case Stmt::OffsetOfExprClass:
  case Stmt::RequiresExprClass:
  case Stmt::SizeOfPackExprClass:
  case Stmt::TypeTraitExprClass:
  case Stmt::UnaryExprOrTypeTraitExprClass: {
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
        isSizeOfExemptString(E) ||
        (Size && !Size->isArgumentType() &&
         Table.isUnsized(Size->getTypeOfArgument()))) {
      addChildren(E);
      return true;
    }
    Expr::EvalResult Value;
    if (E->isValueDependent() || !E->EvaluateAsInt(Value, Table.Context))
      return false;
    add(Value.Val.getInt());
    return true;
  }
  default:
    return false;
  }
}

static bool isLockFree(const AtomicExpr *Atomic, const ASTContext &Context) {
  uint64_t Bits =
      Context.getTypeSize(Atomic->getPtr()->getType()->getPointeeType());
  return Context.getTargetInfo().hasBuiltinAtomic(Bits, Bits);
}

/// Adds what a node holds besides its class, its type and its children.
void CodeHasher::addDetails(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    hash().add(Cast->getCastKind());
    if (!Cast->path_empty() || Cast->getCastKind() == CK_Dynamic) {
      addPointee(Cast->getType());
      addPointee(Cast->getSubExpr()->getType());
    }
    if (Cast->getCastKind() == CK_Dynamic) {
      addTypeInformation(Cast->getType());
      addTypeInformation(Cast->getSubExpr()->getType());
    }
    if (isa<ExplicitCastExpr>(E))
      addBounds(E->getType());
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    // The compiler may follow a pointer that it knows to a function.
    const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
    llvm::SaveAndRestore Outer(
        Folding,
        Folding || (Function && Function->isConstexpr() && Name != CalleeName));
    addReference(Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    // A qualifier turns off virtual dispatch.
    const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
    bool Dispatched = Method && Method->isVirtual() && !Member->hasQualifier();
    Facts.Opaque |= Dispatched;
    hash().add(Dispatched);
    addReference(Member->getMemberDecl());
    if (asksForTestPosition(Member))
      uses().push_back(useOfTestPositions());
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    CalleeName = Call->getCallee()->IgnoreParenImpCasts();
    addCall(Call->getDirectCallee());
    exemptArguments(Call->getDirectCallee(), E);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    hash().add(Construct->isElidable());
    hash().add(Construct->requiresZeroInitialization());
    addReference(Construct->getConstructor());
    addCall(Construct->getConstructor());
    exemptArguments(Construct->getConstructor(), E);
  } else if (const auto *Integer = dyn_cast<IntegerLiteral>(E)) {
    addInteger(Integer);
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    hash().add(Binary->getOpcode());
    if (Binary->isAdditiveOp() || Binary->isCompoundAssignmentOp()) {
      addPointee(Binary->getType());
      addPointee(Binary->getLHS()->getType());
    }
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E))
      addType(Compound->getComputationResultType());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    hash().add(Unary->getOpcode());
    if (Unary->isIncrementDecrementOp())
      addPointee(Unary->getType());
  } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(E)) {
    addReference(Temporary->getTemporary()->getDestructor());
  } else if (const auto *Held = dyn_cast<MaterializeTemporaryExpr>(E)) {
    hash().add(Held->getStorageDuration());
  } else if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(E)) {
    hash().add(Truth->getValue());
  } else if (const auto *Character = dyn_cast<CharacterLiteral>(E)) {
    hash().add(Character->getValue());
  } else if (const auto *Real = dyn_cast<FloatingLiteral>(E)) {
    add(Real->getValue().bitcastToAPInt());
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    add(List->getArrayFiller());
    addReference(List->getInitializedFieldInUnion());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(E)) {
    add(Parens->getArrayFiller());
  } else if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
    hash().add(New->isArray());
    addType(New->getAllocatedType());
    addReference(New->getOperatorNew());
    addReference(New->getOperatorDelete());
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
    hash().add(Delete->isArrayForm());
    addType(Delete->getDestroyedType());
    addDestruction(Delete->getDestroyedType());
    addReference(Delete->getOperatorDelete());
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(E)) {
    Facts.Opaque = true;
    if (const Expr *Thrown = Throw->getSubExpr()) {
      addPointee(Thrown->getType());
      addDestruction(Thrown->getType());
      addTypeInformation(Thrown->getType());
    }
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    addReference(Inherited->getConstructor());
  } else if (const auto *Typeid = dyn_cast<CXXTypeidExpr>(E)) {
    QualType Operand = Typeid->isTypeOperand()
                           ? Typeid->getTypeOperand(Table.Context)
                           : Typeid->getExprOperand()->getType();
    addType(Operand);
    if (!Typeid->isPotentiallyEvaluated())
      addTypeInformation(Operand);
    // A key leaves out the digits that a name has from __LINE__.
    if (const TagDecl *Tag = Operand->getAsTagDecl())
      hash().add(Tag->getName());
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E)) {
    hash().add(Size->getKind());
    addType(Size->getTypeOfArgument());
    addBounds(Size->getTypeOfArgument());
  } else if (const auto *Offset = dyn_cast<OffsetOfExpr>(E)) {
    addOffset(Offset);
  } else if (const auto *Constant = dyn_cast<ConstantExpr>(E)) {
    // A template argument may be a value without an expression, and a call of a
    // consteval function keeps the position at which it was evaluated.
    if (isa<OpaqueValueExpr>(Constant->getSubExpr()) ||
        (Constant->isImmediateInvocation() && asksForPosition(Constant)))
      addConstant(Constant->getAPValueResult());
  } else if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(E)) {
    hash().add(Lanes->getAccessor().getName());
  } else if (const auto *Fixed = dyn_cast<FixedPointLiteral>(E)) {
    add(Fixed->getValue());
  } else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E)) {
    add(Opaque->getSourceExpr());
  } else if (const auto *Address = dyn_cast<AddrLabelExpr>(E)) {
    addLabel(Address->getLabel());
  } else if (const auto *Atomic = dyn_cast<AtomicExpr>(E)) {
    hash().add(Atomic->getOp());
    addPointee(Atomic->getPtr()->getType());
    Table.CallsAtomicLibrary |= !isLockFree(Atomic, Table.Context);
  } else if (!isa<CXXThisExpr, FullExpr, AbstractConditionalOperator,
                  ArraySubscriptExpr, SubstNonTypeTemplateParmExpr,
                  CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr,
                  CXXScalarValueInitExpr, CXXStdInitializerListExpr,
                  CXXRewrittenBinaryOperator, CXXPseudoDestructorExpr,
                  ArrayInitLoopExpr, ArrayInitIndexExpr, CompoundLiteralExpr,
                  CoroutineSuspendExpr, VAArgExpr, ImaginaryLiteral,
                  ShuffleVectorExpr, ConvertVectorExpr, MatrixSubscriptExpr,
                  DesignatedInitUpdateExpr, NoInitExpr, PseudoObjectExpr>(E)) {
    addUnknown(E);
  }
}

/// Adds what a use of the type information of \p T depends on. A class without
/// a key function has type information in each module, and that of a final
/// class may be compared by its address.
void CodeHasher::addTypeInformation(QualType T) {
  Table.requireTypeInformation(T);
  while (!T->getPointeeType().isNull())
    T = T->getPointeeType();
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      Class && Class->hasDefinition() && Class->isDynamicClass() &&
      !Class->isDependentType())
    hash()
        .add(Class->isEffectivelyFinal())
        .add(Table.Context.getCurrentKeyFunction(Class->getDefinition()) !=
             nullptr);
}

/// Adds the type and the steps of an offsetof. Its indices are left out, since
/// they are the expression's children.
void CodeHasher::addOffset(const OffsetOfExpr *Offset) {
  addType(Offset->getTypeSourceInfo()->getType());
  for (unsigned I = 0; I < Offset->getNumComponents(); ++I) {
    const OffsetOfNode &Step = Offset->getComponent(I);
    hash().add(Step.getKind());
    if (Step.getKind() == OffsetOfNode::Field)
      addReference(Step.getField());
    else if (Step.getKind() == OffsetOfNode::Base)
      addType(Step.getBase()->getType());
  }
}

void CodeHasher::addCall(const FunctionDecl *Callee) {
  if (!Callee) {
    Facts.Opaque = true;
    // The compiler may know the pointer, and evaluate the call.
    MayFold = !Folding && !Facts.isOutside();
    return;
  }
  // Counts that are derived from others are wrong once a call returns twice.
  if (Callee->hasAttr<ReturnsTwiceAttr>())
    Indivisible = true;
  MayFold =
      Callee->isConstexpr() && !Folding && !Callee->isTrivial() &&
      (!Facts.isOutside() || Table.View.isInProject(Callee->getLocation()));
}

void CodeHasher::addDefault(const ValueDecl *D, const Expr *Use,
                            const Expr *Value) {
  // A default that asks for its position has another value in each place where
  // it is used.
  if (asksForPosition(Value)) {
    llvm::SaveAndRestore Outer(DefaultUse, DefaultUse ? DefaultUse : Use);
    return add(Value);
  }
  std::optional<Digest> Key = Table.requireDefault(D, Value);
  if (!Key)
    return add(Value);
  hash().add(*Key);
  use(*Key);
  // The default may hold a call that the compiler evaluates in this place.
  MayFold |= !Folding && Table.View.isInProject(D->getLocation());
}

} // namespace impact
