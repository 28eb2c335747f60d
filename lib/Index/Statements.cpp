// The fingerprints of statements, and the division of a body into pieces.

#include "Attributes.h"
#include "CodeHasher.h"
#include "Counters.h"
#include "Tokens.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace impact {

CodeHasher::CodeHasher(SymbolTable &Table, Symbol &Facts)
    : Table(Table), Facts(Facts), Open(1) {
  Facts.Pieces.emplace_back();
}

void CodeHasher::use(Digest Key, Use::Kind How) {
  if (How == Use::Kind::Direct && (Folding || Dead))
    How = Folding ? Use::Kind::Folded : Use::Kind::Weak;
  if (Key)
    uses().push_back({Key, How});
}

void CodeHasher::finish() {
  if (Indivisible) {
    for (unsigned I = 1; I < Open.size(); ++I) {
      Open[0].Hash.add(Open[I].Hash.digest());
      llvm::append_range(Facts.Pieces[0].Uses, Facts.Pieces[I].Uses);
    }
    Facts.Pieces.resize(1);
    for (SlotFact &Slot : Facts.Slots)
      Slot.Piece = 0;
  }
  sortUnique(Facts.Slots);
  for (auto [I, Part] : llvm::enumerate(Facts.Pieces)) {
    Part.Fingerprint = Open[I].Hash.digest();
    sortUnique(Part.Uses);
  }
}

/// Returns where a coverage region would begin for code that starts at \p Loc.
/// Within a macro that cannot be told. Nor can it at a system macro, since
/// Clang moves the regions of all its branches to the place where it is used.
Position CodeHasher::regionStart(SourceLocation Loc) const {
  const SourceManager &SM = Table.View.SM;
  if (Dividing.isInvalid() || Loc.isInvalid() || SM.isInSystemMacro(Loc) ||
      (Loc.isMacroID() && !Lexer::isAtStartOfMacroExpansion(
                              Loc, SM, Table.Context.getLangOpts(), &Loc)))
    return {};
  return SM.getFileID(Loc) == Dividing ? Table.View.positionOf(Loc)
                                       : Position();
}

/// Makes a child of the current piece the current one, if it can be told apart.
void CodeHasher::openPiece(SourceLocation Begin, SourceLocation End) {
  Position Start = regionStart(Begin);
  if (!Start.Line)
    return;
  hash().add("piece");
  Digest Path =
      Hasher().add(Open[Current].Path).add(++Open[Current].Children).digest();
  Position Last =
      Table.View.positionOf(Table.View.SM.getExpansionRange(End).getEnd());
  Facts.Pieces.push_back({0, Current, Start, Last});
  Open.push_back({{}, Path});
  Current = Open.size() - 1;
}

void CodeHasher::addBody(const Stmt *Body) {
  SourceLocation Begin = Body->getBeginLoc();
  if (!Facts.isOutside() && Begin.isValid() && Begin.isFileID()) {
    const SourceManager &SM = Table.View.SM;
    Dividing = SM.getFileID(Begin);
    Indivisible |= hasUncountedJump(Body, Table.Context);
    Facts.Pieces[0].Begin = Table.View.positionOf(Begin);
    Facts.Pieces[0].End =
        Table.View.positionOf(SM.getExpansionRange(Body->getEndLoc()).getEnd());
  }
  add(Body);
}

void CodeHasher::add(const Stmt *S) {
  if (!S)
    hash().add(uint64_t(0));
  else if (const auto *E = dyn_cast<Expr>(S))
    addExpression(E);
  else
    addStatement(S);
}

/// Returns the statements of the block \p S, or else \p S alone, so that braces
/// around a branch change nothing.
static ArrayRef<const Stmt *> statementsOf(const Stmt *const &S) {
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return {Block->body_begin(), Block->body_end()};
  return S;
}

void CodeHasher::addBranch(const Stmt *S) {
  if (!S)
    return add(S);
  llvm::SaveAndRestore Outer(Current);
  openPiece(S->getBeginLoc(), S->getEndLoc());
  addSequence(statementsOf(S));
}

static bool makesNoCode(const Stmt *S) {
  if (const auto *Declarations = dyn_cast<DeclStmt>(S))
    return llvm::none_of(Declarations->decls(), [](const Decl *D) {
      const auto *Alias = dyn_cast<TypedefNameDecl>(D);
      return isa<VarDecl>(D) ||
             (Alias && Alias->getUnderlyingType()->isVariablyModifiedType());
    });
  if (const auto *Marked = dyn_cast<AttributedStmt>(S))
    return llvm::all_of(Marked->getAttrs(), llvm::IsaPred<FallThroughAttr>);
  return isa<NullStmt>(S);
}

/// Adds \p Statements in order. Whatever follows a statement with branches is a
/// piece, whether or not one of them jumps. The shape of the tree thus does not
/// depend on what is in them.
void CodeHasher::addSequence(ArrayRef<const Stmt *> Statements) {
  llvm::SaveAndRestore Outer(Current);
  bool AfterBranches = false;
  hash().add("{");
  const Stmt *First = nullptr;
  for (const Stmt *S : Statements) {
    if (!First && !isa<NullStmt>(S))
      First = S;
    if (makesNoCode(S))
      continue;
    if (AfterBranches)
      openPiece(First->getBeginLoc(), Statements.back()->getEndLoc());
    First = nullptr;
    if (isa<CompoundStmt>(S))
      addBranch(S);
    else
      add(S);
    AfterBranches = !isa<Expr, DeclStmt>(S);
  }
  hash().add("}");
}

void CodeHasher::addStatement(const Stmt *S) {
  hash().add(S->getStmtClass());
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return addSequence(statementsOf(S));
  case Stmt::IfStmtClass:
    return addIf(cast<IfStmt>(S));
  case Stmt::SwitchStmtClass:
    return addSwitch(cast<SwitchStmt>(S));
  case Stmt::CXXTryStmtClass:
    return addTry(cast<CXXTryStmt>(S));
  case Stmt::DeclStmtClass:
    return addDeclarations(cast<DeclStmt>(S));
  case Stmt::DoStmtClass:
    addBranch(cast<DoStmt>(S)->getBody());
    return add(cast<DoStmt>(S)->getCond());
  case Stmt::WhileStmtClass:
  case Stmt::ForStmtClass:
  case Stmt::CXXForRangeStmtClass: {
    // The body is the last child.
    llvm::SmallVector<const Stmt *, 8> Parts(S->children());
    const auto *Range = dyn_cast<CXXForRangeStmt>(S);
    for (const Stmt *Part : llvm::drop_end(Parts))
      // The end of an array is its start plus the number of its rows.
      if (Range && Part && Part == Range->getEndStmt() &&
          Table.isUnsized(Range->getRangeInit()->getType()))
        Locals[Range->getEndStmt()->getSingleDecl()] = 1;
      else
        add(Part);
    return addBranch(Parts.back());
  }
  case Stmt::ReturnStmtClass: {
    const VarDecl *Returned = cast<ReturnStmt>(S)->getNRVOCandidate();
    hash().add(Returned && Returned->isNRVOVariable());
    break;
  }
  case Stmt::LabelStmtClass:
    addLabel(cast<LabelStmt>(S)->getDecl());
    break;
  case Stmt::GotoStmtClass:
    addLabel(cast<GotoStmt>(S)->getLabel());
    break;
  case Stmt::CoroutineBodyStmtClass:
    Indivisible = true;
    break;
  case Stmt::AttributedStmtClass:
    for (const Attr *A : cast<AttributedStmt>(S)->getAttrs()) {
      if (const auto *Assumed = dyn_cast<CXXAssumeAttr>(A))
        add(Assumed->getAssumption());
      else
        hash().add(digestAttribute(A, Table.Context, Table.Key));
    }
    break;
  case Stmt::GCCAsmStmtClass:
    addAssembly(cast<GCCAsmStmt>(S));
    break;
  case Stmt::MSAsmStmtClass:
    addAssembly(cast<MSAsmStmt>(S)->getAsmString());
    addUnknown(S);
    break;
  case Stmt::CapturedStmtClass:
    // The statement's body becomes a function of its own, with other counters.
    Indivisible = true;
    add(cast<CapturedStmt>(S)->getCapturedStmt());
    break;
  case Stmt::BreakStmtClass:
  case Stmt::CaseStmtClass:
  case Stmt::ContinueStmtClass:
  case Stmt::CoreturnStmtClass:
  case Stmt::DefaultStmtClass:
  case Stmt::IndirectGotoStmtClass:
  case Stmt::NullStmtClass:
    break;
  default:
    if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S))
      addDirective(Directive);
    else
      addUnknown(S);
  }
  addChildren(S);
}

static bool hasLabel(const Stmt *S) {
  return S && (isa<LabelStmt, SwitchCase>(S) ||
               llvm::any_of(S->children(), hasLabel));
}

/// The branch for which the compiler makes no code even without optimizing.
static const Stmt *deadBranch(const IfStmt *If, const ASTContext &Context) {
  const Expr *Condition = If->getCond();
  Expr::EvalResult Value;
  if (!Condition || Condition->isValueDependent() ||
      !Condition->EvaluateAsInt(Value, Context))
    return nullptr;
  const Stmt *Branch =
      Value.Val.getInt().isZero() ? If->getThen() : If->getElse();
  return hasLabel(Branch) ? nullptr : Branch;
}

void CodeHasher::addIf(const IfStmt *If) {
  add(If->getInit());
  add(If->getConditionVariableDeclStmt());
  if (std::optional<const Stmt *> Taken =
          If->getNondiscardedCase(Table.Context)) {
    if (*Taken)
      addSequence(statementsOf(*Taken));
    return;
  }
  if (If->isConsteval())
    Indivisible = true;
  hash().add(static_cast<unsigned>(If->getStatementKind()));
  add(If->getCond());
  const Stmt *Unreached = deadBranch(If, Table.Context);
  for (const Stmt *Branch : {If->getThen(), If->getElse()}) {
    llvm::SaveAndRestore Outer(Dead, Dead || Branch == Unreached);
    addBranch(Branch);
  }
}

/// Adds a switch, with a piece for each case. The labels belong to the piece
/// that holds the switch, since a new one takes over values that went to
/// another.
void CodeHasher::addSwitch(const SwitchStmt *Switch) {
  add(Switch->getInit());
  add(Switch->getConditionVariableDeclStmt());
  add(Switch->getCond());

  const Stmt *Body = Switch->getBody();
  ArrayRef<const Stmt *> Rest = statementsOf(Body);
  ptrdiff_t Nested = 0;
  for (auto *L = Switch->getSwitchCaseList(); L; L = L->getNextSwitchCase())
    ++Nested;
  for (const Stmt *S : Rest)
    for (; isa<SwitchCase>(S); S = cast<SwitchCase>(S)->getSubStmt())
      --Nested;
  if (Nested) {
    // A label inside another statement leads into the middle of it.
    llvm::SaveAndRestore Undivided(Dividing, FileID());
    return addSequence(Rest);
  }

  while (!Rest.empty()) {
    llvm::SmallVector<const Stmt *, 8> Case = {Rest.front()};
    llvm::append_range(Case,
                       Rest.drop_front().take_until(llvm::IsaPred<SwitchCase>));
    Rest = Rest.drop_front(Case.size());
    SourceLocation LastLabel;
    while (const auto *Label = dyn_cast<SwitchCase>(Case[0])) {
      const auto *Valued = dyn_cast<CaseStmt>(Label);
      add(Valued ? Valued->getLHS() : nullptr);
      add(Valued ? Valued->getRHS() : nullptr);
      LastLabel = Label->getBeginLoc();
      Case[0] = Label->getSubStmt();
    }
    llvm::SaveAndRestore Outer(Current);
    openPiece(LastLabel, Case.back()->getEndLoc());
    addSequence(Case);
  }
}

void CodeHasher::addTry(const CXXTryStmt *Try) {
  addBranch(Try->getTryBlock());
  for (unsigned I = 0; I < Try->getNumHandlers(); ++I) {
    const CXXCatchStmt *Handler = Try->getHandler(I);
    if (const VarDecl *Caught = Handler->getExceptionDecl()) {
      addLocal(Caught);
      addPointee(Caught->getType());
      addTypeInformation(Caught->getType());
    }
    addBranch(Handler->getHandlerBlock());
  }
}

/// Adds the bounds of the variable-length arrays in \p T, which are code that a
/// type holds.
void CodeHasher::addBounds(QualType T) {
  while (T->isVariablyModifiedType()) {
    if (const auto *Array = Table.Context.getAsVariableArrayType(T))
      add(Array->getSizeExpr());
    if (!T->isArrayType() && !T->isPointerType())
      break;
    T = T->isArrayType() ? T->getAsArrayTypeUnsafe()->getElementType()
                         : T->getPointeeType();
  }
}

void CodeHasher::addDeclarations(const DeclStmt *S) {
  for (const Decl *D : S->decls()) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
      addBounds(Alias->getUnderlyingType());
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || Variable->hasExternalStorage())
      continue;
    addBounds(Variable->getType());
    if (Variable->hasLocalStorage())
      addLocal(Variable);
    else
      addReference(Variable);
    if (const auto *Parts = dyn_cast<DecompositionDecl>(D))
      for (const BindingDecl *Name : Parts->bindings())
        if (const VarDecl *Holder = Name->getHoldingVar())
          addLocal(Holder);
  }
}

void CodeHasher::addParameter(const ParmVarDecl *Parameter) {
  Locals[Parameter] = Parameter->getFunctionScopeIndex() + 1;
  hash().add(digestAttributes(Parameter, Table.Key));
  addLayout(Parameter->getType());
  addBounds(Parameter->getOriginalType());
  if (const RecordDecl *Class = Parameter->getType()->getAsRecordDecl();
      Class && Class->isParamDestroyedInCallee())
    addDestruction(Parameter->getType());
}

void CodeHasher::addLocal(const VarDecl *Variable) {
  Locals[Variable] =
      Hasher().add(Open[Current].Path).add(++Open[Current].Locals).digest();
  hash().add(Variable->isNRVOVariable());
  if (Variable->hasAttrs()) {
    hash().add(digestAttributes(Variable, Table.Key));
    if (const auto *Cleanup = Variable->getAttr<CleanupAttr>())
      addReference(Cleanup->getFunctionDecl());
  }
  addObject(Variable);
}

void CodeHasher::addObject(const VarDecl *Variable) {
  QualType Type = Variable->getType();
  addType(Type);
  if (!Type->isIncompleteType() && !Type->isDependentType())
    hash().add(Table.Context.getDeclAlign(Variable).getQuantity());
  addDestruction(Type);
  // The compiler leaves out a destructor that it can evaluate.
  hash().add(Variable->needsDestruction(Table.Context));
  bool IsConstant = Variable->isConstexpr() ||
                    (Variable->getInit() && Variable->hasGlobalStorage() &&
                     Variable->hasConstantInitialization());
  hash().add(IsConstant);
  // The compiler also works out a local `const int`.
  llvm::SaveAndRestore Outer(
      Folding, Folding || IsConstant ||
                   Variable->isUsableInConstantExpressions(Table.Context));
  add(Variable->getInit());
}

/// Adds \p Label by number, since macros make the names of labels from
/// __LINE__.
void CodeHasher::addLabel(const LabelDecl *Label) {
  Indivisible = true;
  hash().add(Locals.try_emplace(Label, Locals.size()).first->second);
}

void CodeHasher::addAssembly(StringRef Text) {
  Facts.Opaque = true;
  if (assemblyReadsFiles(Text))
    Table.Failure = AssemblyReadsFiles;
  hash().add(scanAssembly(Text, uses()));
}

/// Adds an asm statement, less its operands, which are the statement's
/// children.
void CodeHasher::addAssembly(const GCCAsmStmt *Assembly) {
  // This is the text that the assembler is given, with operands by number.
  addAssembly(Assembly->generateAsmString(Table.Context));
  hash().add(Assembly->isVolatile()).add(Assembly->getNumOutputs());
  hash().add(Assembly->getNumInputs());
  for (unsigned I = 0; I < Assembly->getNumOutputs(); ++I)
    hash()
        .add(Assembly->getOutputName(I))
        .add(Assembly->getOutputConstraint(I));
  for (unsigned I = 0; I < Assembly->getNumInputs(); ++I)
    hash().add(Assembly->getInputConstraint(I));
  for (unsigned I = 0; I < Assembly->getNumClobbers(); ++I)
    hash().add(Assembly->getClobber(I));
}

static std::string textOf(const FileScopeAsmDecl *Assembly) {
#if LLVM_VERSION_MAJOR >= 21
  return Assembly->getAsmString();
#else
  return Assembly->getAsmString()->getString().str();
#endif
}

void CodeHasher::add(const FileScopeAsmDecl *Assembly) {
  addAssembly(textOf(Assembly));
}

Digest CodeHasher::keyOf(const FileScopeAsmDecl *Assembly) {
  return Hasher().add("asm").add(textOf(Assembly)).digest();
}

} // namespace impact
