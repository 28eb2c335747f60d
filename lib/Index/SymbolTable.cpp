#include "SymbolTable.h"
#include "Attributes.h"
#include "CodeHasher.h"
#include "Counters.h"
#include "ExternalNames.h"
#include "Frames.h"
#include "Frameworks.h"
#include "Slots.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace impact {

SymbolTable::SymbolTable(ASTContext &Context, SourceView &View,
                         VolatileTokens &Volatile, bool Instrumented)
    : Context(Context), View(View), Volatile(Volatile),
      Key(Context, Volatile, View.Files.Paths), Instrumented(Instrumented),
      Mangler(Context.createMangleContext()) {}

static const NamedDecl *definitionOf(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->getDefinition();
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    return Tag->getDefinition();
  if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    // A constant member has its value even where it has no definition.
    const VarDecl *Found = nullptr;
    if (Variable->getAnyInitializer(Found))
      return Found;
    Found = Variable->getDefinition();
    return Found ? Found : Variable->getMostRecentDecl()->getActingDefinition();
  }
  return dyn_cast<EnumConstantDecl>(D);
}

static SymbolKind kindOf(const Decl *D) {
  return isa<FunctionDecl>(D)       ? SymbolKind::Function
         : isa<VarDecl>(D)          ? SymbolKind::Variable
         : isa<TagDecl>(D)          ? SymbolKind::Type
         : isa<EnumConstantDecl>(D) ? SymbolKind::Enumerator
                                    : SymbolKind::Assembly;
}

static Binding bindingOf(const ValueDecl *D, GVALinkage Linkage) {
  if (Linkage == GVA_Internal)
    return Binding::Local;
  if (Linkage != GVA_StrongExternal && Linkage != GVA_StrongODR)
    return Binding::Inline;
  return D->isWeak() || Linkage == GVA_StrongODR ? Binding::Weak
                                                 : Binding::Strong;
}

SymbolTable::Entry &SymbolTable::add(Digest Key, SymbolKind Kind,
                                     const Decl *Source) {
  Entry *&Known = ByKey[Key];
  if (!Known)
    Known = &Entries.emplace_back(Entry{Source, nullptr, {Key, Kind}});
  return *Known;
}

Digest SymbolTable::require(const NamedDecl *D) {
  if (Digest Known = Required.lookup(D))
    return Known;
  Digest Result = Key.of(D);
  if (const NamedDecl *Definition = definitionOf(D))
    add(Result, kindOf(D), Definition);
  return Required[D] = Result;
}

Digest SymbolTable::requireVTable(const CXXRecordDecl *Class) {
  Digest Result = Hasher().add(Key.of(Class)).add("vtable").digest();
  add(Result, SymbolKind::VTable, Class);
  return Result;
}

void SymbolTable::requireTypeInformation(QualType T) {
  while (!T->getPointeeType().isNull())
    T = T->getPointeeType();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !(Class = Class->getDefinition()) || !Class->isDynamicClass() ||
      Class->isDependentType())
    return;
  if (isVTableElsewhere(Class))
    requireVTable(Class);
  else
    for (const CXXBaseSpecifier &Base : Class->bases())
      requireTypeInformation(Base.getType());
}

std::optional<Digest> SymbolTable::requireDefault(const ValueDecl *D,
                                                  const Expr *Value) {
  const auto *Parameter = dyn_cast<ParmVarDecl>(D);
  const auto *Parent = dyn_cast<NamedDecl>(D->getDeclContext());
  if (!Parent)
    return std::nullopt;
  unsigned Number = Parameter ? Parameter->getFunctionScopeIndex()
                              : cast<FieldDecl>(D)->getFieldIndex();
  Digest Result = Hasher().add(Key.of(Parent)).add("=").add(Number).digest();
  Entry &Known = add(Result,
                     Parameter ? SymbolKind::DefaultArgument
                               : SymbolKind::MemberInitializer,
                     D);
  if (!Known.Value)
    Known.Value = Value;
  return Known.Value == Value ? std::optional(Result) : std::nullopt;
}

Symbol *SymbolTable::requireEmitted(const Decl *D) {
  Digest Found;
  if (const auto *Assembly = dyn_cast<FileScopeAsmDecl>(D)) {
    Found = CodeHasher::keyOf(Assembly);
    add(Found, SymbolKind::Assembly, D);
  } else {
    Found = require(cast<NamedDecl>(D));
  }
  auto Known = ByKey.find(Found);
  if (Known == ByKey.end())
    return nullptr;
  Known->second->Facts.Emitted = true;
  return &Known->second->Facts;
}

Digest SymbolTable::requireLayout(QualType T) {
  const Type *Canonical = T.getCanonicalType().getTypePtr();
  if (auto Known = Layouts.find(Canonical); Known != Layouts.end())
    return Known->second;
  const Type *Element = Canonical->getBaseElementTypeUnsafe();
  if (const auto *Atomic = dyn_cast<AtomicType>(Element))
    Element = Atomic->getValueType().getTypePtr();
  const TagDecl *Tag = Element->getAsTagDecl();
  bool Known = Tag && Tag->getDefinition() && !Tag->isDependentType();
  Digest Result = Known ? require(Tag) : 0;
  return Layouts[Canonical] = Result;
}

/// Returns a digest of the type of \p D, with whether it is noexcept. An
/// exception that leaves a noexcept function ends the process, and a caller of
/// one has no handler for it.
static Digest digestDeclaredType(const ValueDecl *D, Keys &Key) {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  const auto *Type = D->getType()->getAs<FunctionProtoType>();
  if (!Function || !Type)
    return Key.of(D->getType());
  // What a defaulted function has without saying follows from its callees.
  bool Says = !isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
              (!Function->isDefaulted() ||
               Function->getExceptionSpecSourceRange().isValid());
  QualType Plain =
      D->getASTContext().getFunctionTypeWithExceptionSpec(D->getType(), {});
  return Hasher().add(Key.of(Plain)).add(Says && Type->isNothrow()).digest();
}

Digest SymbolTable::interfaceOf(const ValueDecl *D) {
  if (Digest Known = Interfaces.lookup(D); Known && D != Unsized)
    return Known;
  Hasher Result;
  Result.add(Key.of(D)).add(
      D == Unsized ? Key.of(Context.getBaseElementType(D->getType()))
                   : digestDeclaredType(D, Key));
  Result.add(digestAttributes(D, Key));
  Result.add(D->isExternallyVisible()).add(D->isWeak());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
    Result.add(Method->isVirtual())
        .add(Method->isTrivial())
        .add(Method->isStatic());
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    Result.add(Variable->getTLSKind())
        .add(Variable->isUsableInConstantExpressions(Context));
  return D == Unsized ? Result.digest() : Interfaces[D] = Result.digest();
}

void SymbolTable::complete() {
  for (size_t I = 0; I < Entries.size(); ++I) {
    auto &[Source, Value, Facts] = Entries[I];
    // What the compiler wrote may have no range.
    SourceRange Range =
        Value ? Value->getSourceRange() : Source->getSourceRange();
    if (Range.isInvalid())
      Range = Source->getLocation();
    Facts.File = View.fileOf(Range.getEnd());
    if (!Facts.isOutside())
      Facts.Lines = View.linesOf(Range);
    const Decl *Named = isa<ParmVarDecl>(Source)
                            ? cast<Decl>(Source->getDeclContext())
                            : Source;
    Facts.Name =
        isa<NamedDecl>(Named) ? displayName(cast<NamedDecl>(Named)) : "asm";

    Facts.Member =
        Facts.isFunctionOrVariable() && Source->getDeclContext()->isRecord();

    if (Facts.Kind == SymbolKind::VTable) {
      describeVTable(cast<CXXRecordDecl>(Source), Facts);
    } else if (const auto *Function = dyn_cast<FunctionDecl>(Source)) {
      UsedTable = nullptr;
      describe(Function, Facts);
      if (UsedTable && !Facts.isOutside())
        describeWithoutRows(Function, UsedTable, Facts);
    } else if (Facts.Kind == SymbolKind::Variable) {
      const auto *Variable = cast<VarDecl>(Source);
      describe(Variable, Facts);
      if (rowsOfCaseTable(Variable))
        describeWithoutRows(Variable, Variable, Facts);
    } else if (const auto *Tag = dyn_cast<TagDecl>(Source)) {
      describe(Tag, Facts);
    } else {
      CodeHasher Code(*this, Facts);
      if (Value)
        Code.add(Value);
      else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Source))
        Code.add(Enumerator->getInitVal());
      else
        Code.add(cast<FileScopeAsmDecl>(Source));
      Code.finish();
    }
  }
}

static void addVisibility(const NamedDecl *D, Symbol &Facts, CodeHasher &Code) {
  if (Facts.Bound != Binding::Local)
    Code.hash().add(D->getVisibility());
  Facts.Hidden = D->getVisibility() == HiddenVisibility;
  Facts.Protected = D->getVisibility() == ProtectedVisibility;
}

void SymbolTable::describe(const FunctionDecl *Function, Symbol &Facts) {
  Facts.Bound = bindingOf(Function, Context.GetGVALinkageForFunction(Function));
  // Clang evaluates a lambda through its pointer, and does not mark what that
  // points to.
  const auto *Member = dyn_cast<CXXMethodDecl>(Function);
  Facts.Constexpr =
      Function->isConstexpr() || (Member && Member->isLambdaStaticInvoker());
  Facts.Uncounted = runsUncounted(Function) || Function->isMultiVersion();

  CodeHasher Code(*this, Facts);
  Code.hash().add(interfaceOf(Function));
  addVisibility(Function, Facts, Code);
  // The loader chooses among the versions, whichever of them a caller names.
  if (Function->isMultiVersion())
    Context.forEachMultiversionedFunctionVersion(
        Function, [&](FunctionDecl *Version) { Code.addReference(Version); });
  for (const ParmVarDecl *Parameter : Function->parameters())
    Code.addParameter(Parameter);
  Code.addLayout(Function->getReturnType());
  if (const auto *Alias = Function->getAttr<AliasAttr>())
    Code.use(nameKey(Alias->getAliasee()), Use::Kind::Named);
  if (const auto *Resolver = Function->getAttr<IFuncAttr>())
    Code.use(nameKey(Resolver->getResolver()), Use::Kind::Named);
  if (Member)
    addImplicitCode(Member, Code);

  if (const Stmt *Body = Function->getBody()) {
    if (!Facts.isOutside() && !Function->isImplicit())
      addLinkNames(Function, Facts);
    Code.addBody(Body);
    if (!Facts.isOutside())
      Facts.FrameBytes = frameBytes(Function);
  }
  Code.finish();
}

/// Adds what a member function does that is not in its body.
void SymbolTable::addImplicitCode(const CXXMethodDecl *Method,
                                  CodeHasher &Code) {
  const CXXRecordDecl *Class = Method->getParent();
  if (Method->isLambdaStaticInvoker())
    return Code.addCallOperators(Class);
  if (Class->isLambda())
    Code.addCaptures(Class);
  if (Class->isLambda() || Method->isDefaulted() ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
    Code.use(require(Class));
  // The unit with the key function is the one that has all that the vtable
  // refers to.
  if (Method->isVirtual() && Method->isOutOfLine())
    requireVTable(Class);

  if (Class->isDynamicClass() &&
      isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
    Code.use(requireVTable(Class));

  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method)) {
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      if (const FieldDecl *Field = Initializer->getAnyMember())
        Code.hash().add(Field->getFieldIndex());
      Code.add(Initializer->getInit());
    }
  } else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Method)) {
    if (!Class->isUnion())
      for (const FieldDecl *Field : Class->fields())
        Code.addDestruction(Field->getType());
    for (const CXXBaseSpecifier &Base : Class->bases())
      Code.addDestruction(Base.getType());
    Code.addReference(Destructor->getOperatorDelete());
  }
}

void SymbolTable::addLinkNames(const FunctionDecl *Function, Symbol &Facts) {
  if (!Instrumented ||
      View.SM.isInSystemHeader(Function->getBody()->getBeginLoc()))
    return;
  auto Add = [&](GlobalDecl Form) {
    std::string Name;
    llvm::raw_string_ostream Out(Name);
    if (Facts.Bound == Binding::Local)
      Out << llvm::sys::path::filename(
                 View.SM.getFileEntryRefForID(View.SM.getMainFileID())
                     ->getName())
          << ':';
    if (Mangler->shouldMangleDeclName(Function))
      Mangler->mangleName(Form, Out);
    else
      Out << Function->getName();
    Facts.LinkNames.push_back(linkDigest(StringRef(Name).ltrim('\01')));
  };
  // Clang counts in the base form. The complete one only calls that, unless it
  // has virtual bases or variable arguments to deal with.
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function)) {
    Add(GlobalDecl(Constructor, Ctor_Base));
    if (Constructor->getParent()->getNumVBases() || Function->isVariadic() ||
        Constructor->isDelegatingConstructor())
      Add(GlobalDecl(Constructor, Ctor_Complete));
  } else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Function)) {
    Add(GlobalDecl(Destructor, Dtor_Base));
  } else {
    Add(GlobalDecl(Function));
  }
}

void SymbolTable::describe(const VarDecl *Variable, Symbol &Facts) {
  QualType Type = Variable->getType();
  bool OnlyDeclared = Variable->hasDefinition() == VarDecl::DeclarationOnly;
  Facts.Bound =
      OnlyDeclared
          ? Binding::Inline
          : bindingOf(Variable, Context.GetGVALinkageForVariable(Variable));
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  Facts.Mutable =
      !Type.isConstant(Context) ||
      (Variable->getInit() && !Variable->hasConstantInitialization()) ||
      (Class && Class->hasDefinition() && Class->hasMutableFields());

  CodeHasher Code(*this, Facts);
  Code.hash().add(interfaceOf(Variable));
  addVisibility(Variable, Facts, Code);
  if (Variable->getTLSKind() != VarDecl::TLS_None && !Type->isIncompleteType())
    Facts.ThreadBytes = Context.getTypeSizeInChars(Type).getQuantity();
  if (const auto *Alias = Variable->getAttr<AliasAttr>())
    Code.use(nameKey(Alias->getAliasee()), Use::Kind::Named);
  // An inline variable is initialized apart from the rest of its unit.
  Code.hash().add(Variable->isInline() && Facts.Mutable);
  Code.addObject(Variable);
  Code.finish();
}

void SymbolTable::describe(const TagDecl *Tag, Symbol &Facts) {
  CodeHasher Code(*this, Facts);
  Hasher &Hash = Code.hash();
  Hash.add(digestAttributes(Tag, Key));
  if (const auto *Enum = dyn_cast<EnumDecl>(Tag)) {
    Hash.add(Key.of(Enum->getIntegerType()));
    return Code.finish();
  }
  const auto *Record = cast<RecordDecl>(Tag);
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
  Hash.add(Record->isUnion()).add(Record->canPassInRegisters());
  Hash.add(Layout.getSize().getQuantity());
  Hash.add(Layout.getAlignment().getQuantity());
  for (const FieldDecl *Field : Record->fields()) {
    Hash.add(Layout.getFieldOffset(Field->getFieldIndex()));
    Hash.add(Field->isMutable());
    if (Field->isBitField())
      Code.add(Field->getBitWidth()->EvaluateKnownConstInt(Context));
    Code.addType(Field->getType());
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record)) {
    Hash.add(Class->isDynamicClass()).add(Class->hasTrivialDestructor());
    // Access decides what a handler catches and what dynamic_cast finds.
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      Hash.add(Base.isVirtual()).add(Base.getAccessSpecifier());
      Code.addType(Base.getType());
      // A base can move into the padding of another while all sizes stay.
      const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
      if (!Base.isVirtual())
        Hash.add(Layout.getBaseClassOffset(Part).getQuantity());
    }
    for (const CXXBaseSpecifier &Base : Class->vbases())
      Hash.add(Layout.getVBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
                   .getQuantity());
  }
  Code.finish();
}

void SymbolTable::describeVTable(const CXXRecordDecl *Class, Symbol &Facts) {
  Facts.Pieces.emplace_back();
  CXXFinalOverriderMap Slots;
  Class->getFinalOverriders(Slots);
  for (const auto &[Method, Subobjects] : Slots) {
    Piece Slot{Key.of(Method)};
    for (const auto &[Number, Overriders] : Subobjects)
      for (const UniqueVirtualMethod &Final : Overriders) {
        // A thunk adjusts a covariant result.
        QualType Result = Final.Method->getReturnType();
        if (!Context.hasSameType(Result, Method->getReturnType()))
          Slot.Uses.push_back({requireLayout(Result->getPointeeType())});
        Slot.Uses.push_back({Final.Method->isPureVirtual()
                                 ? exportedKey("__cxa_pure_virtual")
                                 : require(Final.Method)});
      }
    llvm::sort(Slot.Uses);
    noteSlot(*this, Method, SlotFact::Kind::Holds, Facts.Pieces.size(), Facts);
    Facts.Pieces.push_back(std::move(Slot));
  }
}

} // namespace impact
