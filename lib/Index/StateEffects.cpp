// Walks each expression from the outside in, carrying what the code around it
// does with its value, until that arrives at a variable, `this` or a call.

#include "StateEffects.h"
#include "Frameworks.h"
#include "Names.h"
#include "StateLibraries.h"
#include "StateTypes.h"
#include "SymbolTable.h"
#include "clang-impact/Index/ProcessState.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace impact {
namespace {

/// What is done with the value of an expression.
enum class Access : uint8_t {
  Read,
  /// The object itself is written, but not what it points to.
  Assign,
  /// The object and all that it leads to may be written.
  Modify,
  /// Whoever gets the symbol's result may write the object and all that it
  /// leads to.
  Expose,
  /// The object may be written at once, and later by whoever keeps the way to
  /// it.
  Lend,
  /// The object is a stream, and text is added to it.
  Print,
};

/// Whether \p S names `this` or a local that is not a constant.
bool usesLocals(const Stmt *S) {
  if (!S)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return isa<BindingDecl>(Name->getDecl()) ||
           (Variable && Variable->hasLocalStorage() &&
            !Variable->isUsableInConstantExpressions(
                Variable->getASTContext()));
  }
  // What a lambda takes from the function around it shows in its captures.
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    return llvm::any_of(Lambda->capture_inits(), usesLocals);
  return isa<CXXThisExpr>(S) || llvm::any_of(S->children(), usesLocals);
}

/// Whether \p S is made of literals, and of objects constructed from those.
bool isLiteral(const Stmt *S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(S))
    return isa<EnumConstantDecl>(Name->getDecl());
  return !isa<CallExpr, CXXThisExpr, LambdaExpr>(S) &&
         llvm::all_of(S->children(), [](const Stmt *Child) {
           return Child && isLiteral(Child);
         });
}

/// Whether \p S is an assignment, a call of a member or a call that alters the
/// process, with only literals.
bool storesLiterals(const Stmt *S) {
  const auto *E = dyn_cast<Expr>(S);
  if (!E)
    return false;
  E = E->IgnoreImplicit();
  if (const auto *Call = dyn_cast<CallExpr>(E);
      Call && (isa<CXXMemberCallExpr>(Call) || altersProcess(Call)))
    return llvm::all_of(Call->arguments(), isLiteral) && !usesLocals(Call);
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  return Binary && Binary->isAssignmentOp() && isLiteral(Binary->getRHS()) &&
         !usesLocals(Binary);
}

/// Whether \p E only reads its operands, or gives one of them as its value.
bool handsOnOperands(const Expr *E) {
  return isa<AbstractConditionalOperator, BinaryOperator, CXXBindTemporaryExpr,
             CXXRewrittenBinaryOperator, CXXStdInitializerListExpr,
             CXXTypeidExpr, FullExpr, MaterializeTemporaryExpr,
             SubstNonTypeTemplateParmExpr>(E);
}

class EffectWalker {
public:
  EffectWalker(SymbolTable &Table, StateEffects &Result)
      : Table(Table), Result(Result) {}

  void walkFunction(const FunctionDecl *Function) {
    Returned = referring(Function->getReturnType(), Access::Expose);
    // An object that is being made or destroyed is not one that others use.
    OwnsThis = isa<CXXConstructorDecl, CXXDestructorDecl>(Function);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        store(Initializer->getInit());
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Function->getBody());
    if (!Block)
      return visit(Function->getBody());
    bool Always = true;
    for (const Stmt *S : Block->body()) {
      llvm::SaveAndRestore Outer(Fixed, Always && storesLiterals(S));
      visit(S);
      // A statement between a write and its undoing may throw.
      Always &=
          isa<Expr, DeclStmt>(S) &&
          (Fixed || (Result.FixedWrites.empty() && !Result.FixedProcessWide));
    }
  }

  void walkVariable(const VarDecl *Variable) {
    visit(Variable->getInit(), passing(Variable->getType(), Access::Expose));
    addHeld(Variable->getType());
    Result.HoldsCode = holdsCode(Variable->getType());
  }

  /// Visits a value that is put where the walk cannot follow it.
  void store(const Expr *Value) {
    if (!Value)
      return;
    bool Binds = Value->isGLValue() && !Value->getType().isConstQualified();
    visit(Value,
          Binds ? Access::Lend : passing(Value->getType(), Access::Lend));
  }

private:
  static Access passing(QualType Type, Access How) {
    return How != Access::Read && isHandle(Type) ? How : Access::Read;
  }
  /// Does what passing() does, but for a value that the walk goes on to follow,
  /// and so sees if `const` is cast away.
  static Access referring(QualType Type, Access How) {
    return Type->isPointerType() || Type->isReferenceType()
               ? How
               : passing(Type, How);
  }
  /// The access to a pointer whose target gets \p How.
  static Access beyond(Access How) {
    return How == Access::Assign ? Access::Modify : How;
  }

  void visit(const Stmt *S, Access How = Access::Read) {
    if (!S || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S))
      return;
    if (const auto *E = dyn_cast<Expr>(S))
      return visitExpression(E->IgnoreParens(), How);
    if (const auto *Return = dyn_cast<ReturnStmt>(S))
      return visit(Return->getRetValue(), Returned);
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D))
          noteFirstUse(Variable);
    visitChildren(S, isa<AsmStmt>(S) ? Access::Modify : Access::Read);
  }

  void visitChildren(const Stmt *S, Access How) {
    for (const Stmt *Child : S->children())
      visit(Child, How);
  }

  void visitExpression(const Expr *E, Access How) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      visitName(Name->getDecl(), How);
    } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      visitMember(Member, How);
    } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      visitCast(Cast, How);
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      visitCall(Call, How);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
      visitConstruction(Construct, How);
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      visit(Unary->getSubExpr(),
            Unary->isIncrementDecrementOp() && How == Access::Read
                ? Access::Assign
            : Unary->isIncrementDecrementOp() ? Access::Modify
                                              : beyond(How));
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E);
               Binary && Binary->isAssignmentOp()) {
      visit(Binary->getLHS(),
            How == Access::Read ? Access::Assign : Access::Modify);
      store(Binary->getRHS());
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
      // The body is a symbol of its own, which follows captures to their
      // source.
      for (const Expr *Capture : Lambda->capture_inits())
        visit(Capture);
      noteCallback(Lambda->getCallOperator());
    } else if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
      for (const Expr *Place : New->placement_arguments())
        store(Place);
      visitChildren(New, How);
    } else if (isa<CXXThisExpr>(E)) {
      if (!OwnsThis)
        noteModified(E->getType(), How);
    } else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E)) {
      visit(Opaque->getSourceExpr(), How);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
      visit(Default->getExpr(), How);
    } else if (const auto *Block = dyn_cast<StmtExpr>(E)) {
      // The last statement that is not empty gives the value.
      const Stmt *Last = nullptr;
      for (const Stmt *S : Block->getSubStmt()->body())
        Last = isa<NullStmt>(S) ? Last : S;
      for (const Stmt *S : Block->getSubStmt()->body())
        visit(S, S == Last ? How : Access::Read);
    } else if (isa<CXXDeleteExpr>(E)) {
      visitChildren(E, Access::Modify);
    } else if (isa<ArraySubscriptExpr>(E) || (Binary && Binary->isPtrMemOp())) {
      visitChildren(E, beyond(How));
    } else if (handsOnOperands(E)) {
      visitChildren(E, How);
    } else {
      // What is not understood may keep its operands, and write through them.
      for (const Stmt *Part : E->children())
        if (const auto *Operand = dyn_cast_or_null<Expr>(Part))
          store(Operand);
        else
          visit(Part);
    }
  }

  void visitCast(const CastExpr *Cast, Access How) {
    if (Cast->getCastKind() == CK_PointerToIntegral)
      store(Cast->getSubExpr());
    else if (Cast->getCastKind() == CK_LValueToRValue)
      visit(Cast->getSubExpr(), referring(Cast->getType(), How));
    else
      visit(Cast->getSubExpr(), How);
  }

  void visitMember(const MemberExpr *Member, Access How) {
    const ValueDecl *D = Member->getMemberDecl();
    if (isa<VarDecl>(D)) {
      visitName(D, How);
      return visit(Member->getBase());
    }
    bool Indirect = Member->isArrow() || D->getType()->isReferenceType();
    visit(Member->getBase(), Indirect ? beyond(How) : How);
  }

  void visitName(const ValueDecl *D, Access How) {
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      noteCallback(Function);
    if (How == Access::Read)
      return;
    if (const auto *Name = dyn_cast<BindingDecl>(D))
      return visit(Name->getHoldingVar() ? Name->getHoldingVar()->getInit()
                                         : Name->getBinding(),
                   How);
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable)
      return;
    QualType Type = Variable->getType();
    if (Variable->hasGlobalStorage())
      return noteAccess(Variable, How);
    if (!Type->isReferenceType() &&
        (How == Access::Assign || referring(Type, How) == Access::Read))
      return;
    // A local stands for what it was bound to.
    if (isa<ParmVarDecl>(Variable))
      noteModified(Type, How);
    else if (Followed.insert({Variable, static_cast<unsigned>(How)}).second)
      visit(Variable->getInit(), How);
  }

  void visitCall(const CallExpr *Call, Access How) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee) {
      visit(Call->getCallee(),
            isa<CXXMemberCallExpr>(Call) ? Access::Modify : Access::Read);
      for (const Expr *Argument : Call->arguments())
        store(Argument);
      return;
    }
    if (altersProcess(Call))
      noteProcessWide(Callee);
    Access Onward = referring(Callee->getReturnType(), beyond(How));
    if (Onward != Access::Read && isOurs(Callee))
      noteTarget(Callee, Onward, Fixed ? Result.FixedWrites : Result.Writes);
    else if (Onward != Access::Read && givesTestParameter(Callee))
      noteProcessWide(Callee);

    ArrayRef<const Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    const Expr *Object = nullptr;
    if (Method && Method->isImplicitObjectMemberFunction()) {
      if (const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(Call)) {
        Object = MemberCall->getImplicitObjectArgument();
      } else if (isa<CXXOperatorCallExpr>(Call)) {
        Object = Arguments.front();
        Arguments = Arguments.drop_front();
      }
      if (Method->isVirtual())
        Result.Dispatches.push_back(Table.Key.of(Method));
    }
    // The name of the callee does not give its address away.
    if (!Object && !isa<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts()))
      visit(Call->getCallee());

    if (printsToStream(Callee) || onlyLooksUp(Callee)) {
      const Expr *First = Object || Arguments.empty() ? Object : Arguments[0];
      Access Done = Onward;
      if (printsToStream(Callee) && !Arguments.empty() &&
          isManipulator(Arguments.back()))
        Done = Access::Modify;
      else if (printsToStream(Callee) && Onward == Access::Read)
        Done = Access::Print;
      visit(First, Done);
      for (const Expr *Argument : Arguments)
        if (Argument != First)
          visit(Argument);
      return;
    }
    if (Object)
      visit(Object, accessToObject(Method, Onward));
    visitArguments(Callee, Arguments);
    // A library may return a way into what it only reads, as bsearch() does.
    if (Onward != Access::Read && Callee->isExternC() && !isOurs(Callee))
      for (const Expr *Argument : Arguments)
        if (Argument->getType()->isPointerType())
          visit(Argument, Onward);
  }

  /// What a call of \p Method does to its object, if its result gets \p Onward.
  Access accessToObject(const CXXMethodDecl *Method, Access Onward) {
    const CXXRecordDecl *Class = Method->getParent();
    if (Method->isConst())
      return writesDespiteConst(Method) ? Access::Modify : Onward;
    // Stepping an iterator leaves its container alone.
    return isLibraryHandle(Class) && Onward == Access::Read &&
                   llvm::is_contained({OO_PlusPlus, OO_MinusMinus, OO_PlusEqual,
                                       OO_MinusEqual},
                                      Method->getOverloadedOperator())
               ? Access::Assign
               : Access::Modify;
  }

  bool writesDespiteConst(const CXXMethodDecl *Method) {
    if (!isOurs(Method))
      return !isInTestFramework(Method) && !constMeansRead(Method);
    return isWritableWhenConst(Method->getFunctionObjectParameterType());
  }

  void visitConstruction(const CXXConstructExpr *Construct, Access How) {
    const CXXConstructorDecl *Constructor = Construct->getConstructor();
    if (isLibraryHandle(Constructor->getParent()))
      return visitChildren(Construct, How);
    if (Constructor->isCopyOrMoveConstructor() && How != Access::Read)
      visit(Construct->getArg(0), passing(Construct->getType(), How));
    visitArguments(Constructor,
                   {Construct->getArgs(), Construct->getNumArgs()});
  }

  void visitArguments(const FunctionDecl *Callee,
                      ArrayRef<const Expr *> Arguments) {
    // An assertion binds references to what it compares.
    bool Compares = isInTestFramework(Callee);
    Access Given = isOurs(Callee) ? Access::Lend : Access::Modify;
    for (auto [I, Argument] : llvm::enumerate(Arguments))
      if (Compares && (I >= Callee->getNumParams() ||
                       !givesToMock(Callee->getParamDecl(I), Argument)))
        visit(Argument);
      else if (I < Callee->getNumParams())
        visit(Argument, passing(Callee->getParamDecl(I)->getType(), Given));
      else
        store(Argument);
  }

  bool isOurs(const Decl *D) {
    return Table.View.isInProject(D->getLocation()) && !isInTestFramework(D);
  }

  void noteTarget(const NamedDecl *Target, Access How,
                  std::vector<Digest> &Writes) {
    if (How == Access::Expose || How == Access::Lend)
      Result.Exposes.push_back(Table.Key.of(Target));
    if (How != Access::Expose)
      Writes.push_back(Table.Key.of(Target));
  }

  void noteAccess(const VarDecl *Variable, Access How) {
    QualType Type = Variable->getType();
    // GoogleTest puts its own flags back after each case, but not those of
    // GoogleMock.
    bool IsMockFlag = Variable->getIdentifier() &&
                      Variable->getName().starts_with("FLAGS_gmock_");
    if ((isInTestFramework(Variable) && !IsMockFlag) ||
        (Type.isConstant(Table.Context) && !isWritableWhenConst(Type)))
      return;
    if (isOurs(Variable))
      noteTarget(Variable, How, Result.Writes);
    else if (How != Access::Print &&
             (How == Access::Assign || !isStandardFile(Variable)))
      noteProcessWide(Variable);
  }

  void noteProcessWide(const NamedDecl *Through) {
    bool IsFirst = Result.ProcessWide.empty();
    Result.FixedProcessWide = Fixed && (IsFirst || Result.FixedProcessWide);
    if (std::string Name = displayName(Through);
        IsFirst || altersEnvironment(Name))
      Result.ProcessWide = std::move(Name);
  }

  void noteCallback(const FunctionDecl *Function) {
    if (const FunctionTemplateDecl *Generic =
            Function->getDescribedFunctionTemplate())
      for (const FunctionDecl *Instance : Generic->specializations())
        noteCallback(Instance);
    else if (isOurs(Function))
      Result.Callbacks.push_back(Table.Key.of(Function));
  }

  /// Notes a static local that is built on first use. The first caller to reach
  /// it decides its value for all others.
  void noteFirstUse(const VarDecl *Variable) {
    if (Variable->isStaticLocal() && Variable->getInit() &&
        !Variable->hasConstantInitialization())
      (usesLocals(Variable->getInit()) ? Result.Writes : Result.Caches)
          .push_back(Table.Key.of(Variable));
  }

  void noteModified(QualType Handle, Access How) {
    if (How != Access::Read)
      addClasses(Handle, /*WithFields=*/false);
  }
  void addHeld(QualType Type) { addClasses(Type, /*WithFields=*/true); }

  /// Adds the project's classes that a value of \p Type is or points to.
  void addClasses(QualType Type, bool WithFields) {
    const clang::Type *Inner = Type.getNonReferenceType().getTypePtr();
    while (Inner->isPointerType() || Inner->isArrayType())
      Inner = Inner->getPointeeOrArrayElementType();
    const RecordDecl *Record = Inner->getAsRecordDecl();
    if (!Record || !Seen.insert(Record).second)
      return;
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(Record))
      addArguments(Instance->getTemplateArgs().asArray(), WithFields);
    if (!isOurs(Record))
      return;
    Result.Classes.push_back(digestOf(displayName(Record)));
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
        Class && Class->hasDefinition())
      for (const CXXBaseSpecifier &Base : Class->bases())
        addClasses(Base.getType(), WithFields);
    if (WithFields)
      for (const FieldDecl *Field : Record->fields())
        addHeld(Field->getType());
  }

  void addArguments(ArrayRef<TemplateArgument> Arguments, bool WithFields) {
    for (const TemplateArgument &Argument : Arguments)
      if (Argument.getKind() == TemplateArgument::Pack)
        addArguments(Argument.pack_elements(), WithFields);
      else if (Argument.getKind() == TemplateArgument::Type)
        addClasses(Argument.getAsType(), WithFields);
  }

  SymbolTable &Table;
  StateEffects &Result;
  Access Returned = Access::Read;
  bool OwnsThis = false;
  /// Whether the statement at hand does the same whenever its function runs.
  bool Fixed = false;
  llvm::DenseSet<std::pair<const VarDecl *, unsigned>> Followed;
  llvm::DenseSet<const RecordDecl *> Seen;
};

} // namespace

void findStateEffects(SymbolTable &Table) {
  for (SymbolTable::Entry &Entry : Table.Entries) {
    if (Entry.Facts.isOutside() ||
        !isa<FunctionDecl, VarDecl, FieldDecl>(Entry.Source) ||
        isInTestFramework(Entry.Source))
      continue;
    StateEffects &State = Entry.Facts.State;
    EffectWalker Walker(Table, State);
    if (Entry.Value)
      Walker.store(Entry.Value);
    else if (const auto *Function = dyn_cast<FunctionDecl>(Entry.Source))
      Walker.walkFunction(Function);
    else if (const auto *Variable = dyn_cast<VarDecl>(Entry.Source))
      Walker.walkVariable(Variable);
    for (auto *List :
         {&State.Writes, &State.FixedWrites, &State.Exposes, &State.Caches,
          &State.Dispatches, &State.Classes, &State.Callbacks})
      sortUnique(*List);
  }
}

} // namespace impact
