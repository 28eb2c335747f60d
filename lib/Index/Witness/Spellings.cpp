#include "Spellings.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace impact {

static Digest numbered(StringRef Series, uint64_t Number) {
  return Hasher().add(Series).add(Number).digest();
}

void Spellings::replace(SourceLocation Loc, Digest Value) {
  for (StreamToken &Only : Stream[Stream.find(SourceRange(Loc))])
    if (Only.What == StreamToken::Form::Plain)
      Only.Value = Value;
}

void Spellings::group(const Stmt *S) {
  if (TokenRange Range = Stream.find(S->getSourceRange()); !Range.empty()) {
    ++Stream.Tokens[Range.Begin].Opens;
    ++Stream.Tokens[Range.End - 1].Closes;
  }
}

void Spellings::groupBranch(const Stmt *S) {
  if (!S)
    return;
  group(S);
  if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    omit(Block->getLBracLoc());
    omit(Block->getRBracLoc());
  }
}

/// Leaves out a part of a type, with its `const` but not with its literals.
void Spellings::omitType(SourceRange Written) {
  TokenRange Range = Stream.find(Written);
  if (Range.empty())
    return;
  Range.Begin -= Stream.is(Range.Begin - 1, tok::kw_const);
  Range.End += Stream.is(Range.End, tok::kw_const);
  for (uint32_t At : Range.positions())
    if (!tok::isLiteral(Stream.Tokens[At].Kind))
      Stream.omit({At, At + 1});
}

/// Whether \p Type is a name or keywords that mean the same in every use.
static bool isPlainSpecifier(TypeLoc Type) {
  const clang::Type *T = Type.getTypePtr();
  return !Type.getType().hasLocalQualifiers() &&
         (T->isSpecifierType() ||
          isa<DeducedType, DecltypeType, UsingType>(T)) &&
         !T->isInstantiationDependentType() && !T->isVariablyModifiedType();
}

void Spellings::visit(TypeLoc Type) {
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(Type.getTypePtr());
      Parameter && Parameter->getIdentifier())
    return replace(Type.getBeginLoc(), numbered("type", Parameter->getIndex()) +
                                           Parameter->getDepth());
  if (!isPlainSpecifier(Type) || Type.getType()->isUndeducedType())
    return;
  TokenRange Range = Stream.find(Type.getSourceRange());
  if (Range.empty() || Stream.Tokens[Range.End - 1].Omitted ||
      Stream.Tokens[Range.End - 1].What != StreamToken::Form::Plain)
    return;
  // The last token stands for the type, and the types in it leave that alone.
  omitType(Type.getSourceRange());
  StreamToken &Last = Stream.Tokens[Range.End - 1];
  Last.Omitted = false;
  Last.What = StreamToken::Form::Fixed;
  Last.Value = Key.of(Type.getType());
}

void Spellings::visit(const Decl *D) {
  for (const Attr *A : D->attrs())
    if (isa<OverrideAttr, FinalAttr>(A))
      omit(A->getLocation());
  if (const auto *Declarator = dyn_cast<DeclaratorDecl>(D))
    visitDeclarator(Declarator);
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    visitFunction(Function);
  } else if (const auto *Parameter = dyn_cast<ParmVarDecl>(D)) {
    Locals[Parameter] = {
        numbered("parameter", Parameter->getFunctionScopeIndex()),
        Scopes.back().Lambda};
    if (Parameter->getIdentifier())
      omit(D->getLocation());
  } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    refer(D->getLocation(), Field);
  } else if (isa<BindingDecl>(D) ||
             (isa<VarDecl>(D) && cast<VarDecl>(D)->hasLocalStorage())) {
    declareLocal(cast<ValueDecl>(D));
  }
}

/// Leaves out the qualifier and the plain type of \p D. The type of a declared
/// name is in the fingerprints of all that use it.
void Spellings::visitDeclarator(const DeclaratorDecl *D) {
  omit(D->getQualifierLoc().getSourceRange());
  if (!D->getTypeSourceInfo())
    return;
  for (TypeLoc Part = D->getTypeSourceInfo()->getTypeLoc(); Part;
       Part = Part.getNextTypeLoc()) {
    if (isPlainSpecifier(Part))
      return omitType(Part.getSourceRange());
    if (Part.getAs<PointerTypeLoc>() || Part.getAs<ReferenceTypeLoc>())
      omitType(Part.getLocalSourceRange());
  }
}

void Spellings::visitFunction(const FunctionDecl *Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (Initializer->isWritten() && Initializer->isAnyMemberInitializer())
        refer(Initializer->getMemberLocation(), Initializer->getAnyMember());

  FunctionTypeLoc Type = Function->getFunctionTypeLoc();
  if (!Type)
    return;
  TokenRange Parameters = Stream.find(Type.getParensRange());
  if (Parameters.End == Parameters.Begin + 3 &&
      Stream.is(Parameters.Begin + 1, tok::kw_void))
    Stream.omit({Parameters.Begin + 1, Parameters.Begin + 2});
  const auto *Prototype = Function->getType()->getAs<FunctionProtoType>();
  if (!Prototype || !Prototype->hasTrailingReturn())
    return;
  SourceRange Signature(Function->getInnerLocStart(),
                        Type.getReturnLoc().getBeginLoc());
  for (uint32_t At : Stream.find(Signature).positions())
    if (Stream.is(At, tok::kw_auto) || Stream.is(At, tok::arrow))
      Stream.omit({At, At + 1});
}

/// Numbers the local \p D among those that are visible, so that one which is
/// added in a branch renumbers none outside it.
void Spellings::declareLocal(const ValueDecl *D) {
  Locals[D] = {numbered("local", Scopes.back().Locals++), Scopes.back().Lambda};
  if (D->getIdentifier())
    replace(D->getLocation(), Locals[D].Number);
}

void Spellings::refer(SourceLocation Name, const ValueDecl *D) {
  if (!D || !D->getIdentifier())
    return;
  if (const auto *Field = dyn_cast<FieldDecl>(D))
    return replace(Name, numbered("field", Field->getFieldIndex()));
  auto Known = Locals.find(D);
  if (Known == Locals.end())
    return;
  const LambdaExpr *Lambda = Scopes.back().Lambda;
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Lambda || (Known->second.Lambda == Lambda &&
                  !(Variable && Variable->isInitCapture())))
    return replace(Name, Known->second.Number);
  for (auto [Number, Capture] : llvm::enumerate(Lambda->captures()))
    if (Capture.capturesVariable() && Capture.getCapturedVar() == D)
      replace(Name, numbered("capture", Number));
}

void Spellings::visit(const Stmt *S) {
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
    return Scopes.push_back({S, 0, Lambda});
  if (const auto *E = dyn_cast<Expr>(S))
    return visitExpression(E);
  if (isa<CompoundStmt, IfStmt, ForStmt, CXXForRangeStmt, WhileStmt, DoStmt,
          SwitchStmt, CXXCatchStmt>(S))
    Scopes.push_back({S, Scopes.back().Locals, Scopes.back().Lambda});

  if (const auto *If = dyn_cast<IfStmt>(S)) {
    groupBranch(If->getThen());
    groupBranch(If->getElse());
  } else if (const auto *For = dyn_cast<ForStmt>(S)) {
    groupBranch(For->getBody());
    // Here the semicolons tell which part is missing.
    for (StreamToken &Next :
         Stream[Stream.find({For->getLParenLoc(), For->getRParenLoc()})])
      Next.Omitted &= Next.Kind != tok::semi;
  } else if (const auto *Each = dyn_cast<CXXForRangeStmt>(S)) {
    groupBranch(Each->getBody());
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    groupBranch(While->getBody());
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    groupBranch(Do->getBody());
  }
}

void Spellings::leave(const Stmt *S) {
  if (Scopes.back().Statement == S)
    Scopes.pop_back();
}

void Spellings::visitExpression(const Expr *E) {
  if (const auto *Parens = dyn_cast<ParenExpr>(E)) {
    omit(Parens->getLParen());
    omit(Parens->getRParen());
  } else if (isa<BinaryOperator, UnaryOperator, AbstractConditionalOperator,
                 CStyleCastExpr, CXXOperatorCallExpr,
                 CXXRewrittenBinaryOperator>(E)) {
    group(E);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    omitType(Name->getQualifierLoc().getSourceRange());
    refer(Name->getLocation(), Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    refer(Member->getMemberLoc(), Member->getMemberDecl());
    const auto *This =
        dyn_cast<CXXThisExpr>(Member->getBase()->IgnoreImpCasts());
    if (This && !This->isImplicit())
      omit({This->getLocation(), Member->getOperatorLoc()});
  } else if (const auto *Designated = dyn_cast<DesignatedInitExpr>(E)) {
    for (const auto &Step : Designated->designators())
      if (Step.isFieldDesignator())
        refer(Step.getFieldLoc(), Step.getFieldDecl());
  } else {
    visitLiteral(E);
  }
}

void Spellings::visitLiteral(const Expr *E) {
  if (!isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral>(E))
    return;
  TokenRange Range = Stream.find(E->getSourceRange());
  if (Range.empty() ||
      !llvm::all_of(Stream[Range], [](const StreamToken &Next) {
        return tok::isLiteral(Next.Kind) &&
               Next.What == StreamToken::Form::Plain;
      }))
    return;
  Hasher Value;
  if (const auto *Text = dyn_cast<StringLiteral>(E)) {
    Value.add(Text->getCharByteWidth());
    Value.add(Stream.View.Files.Paths.portableText(Text->getBytes()));
  } else if (const auto *Character = dyn_cast<CharacterLiteral>(E)) {
    Value.add(Key.of(E->getType())).add(Character->getValue());
  } else {
    const auto *Integer = dyn_cast<IntegerLiteral>(E);
    llvm::APInt Bits =
        Integer ? Integer->getValue()
                : cast<FloatingLiteral>(E)->getValue().bitcastToAPInt();
    Value.add(Key.of(E->getType()));
    for (uint64_t Word : ArrayRef(Bits.getRawData(), Bits.getNumWords()))
      Value.add(Word);
  }
  Stream.Tokens[Range.Begin].Value = Value.digest();
  Stream.omit({Range.Begin + 1, Range.End});
}

} // namespace impact
