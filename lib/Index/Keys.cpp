#include "Keys.h"
#include "clang-impact/Index/Facts.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace impact {

/// The nearest enclosing declaration that is part of \p D's name.
static const NamedDecl *parentOf(const Decl *D) {
  const DeclContext *Parent = D->getDeclContext();
  while (Parent && !isa<NamedDecl>(Parent))
    Parent = Parent->getParent();
  return cast_or_null<NamedDecl>(Parent);
}

/// The name by which the linker knows \p D, if that is not a mangled one.
static StringRef unmangledName(const NamedDecl *D) {
  if (!isa<FunctionDecl, VarDecl>(D) || !D->getIdentifier() ||
      !D->isExternallyVisible())
    return "";
  if (const auto *Label = D->getMostRecentDecl()->getAttr<AsmLabelAttr>())
    return Label->getLabel();
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->isExternC() || Function->isMain() ? D->getName() : "";
  bool Plain = cast<VarDecl>(D)->isExternC() ||
               (!parentOf(D) && !isa<VarTemplateSpecializationDecl>(D));
  return Plain ? D->getName() : "";
}

Digest Keys::of(const NamedDecl *D) {
  D = cast<NamedDecl>(D->getCanonicalDecl());
  // A name can mention a class that is local to the entity itself, as that of a
  // conversion function can. While it is being computed, the key is 0.
  auto [Entry, New] = Known.try_emplace(D);
  if (!New)
    return Entry->second;

  Digest Key;
  if (StringRef Name = unmangledName(D); !Name.empty()) {
    Key = exportedKey(Name);
  } else {
    Key = compute(D);
    if (unsigned Earlier = Taken[Key]++)
      Key = Hasher().add(Key).add(Earlier).digest();
  }
  return Known[D] = Key;
}

Digest Keys::compute(const NamedDecl *D) {
  Hasher Key;
  if (const NamedDecl *Parent = parentOf(D))
    Key.add(of(Parent));
  Key.add(ofName(D)).add(isa<TypeDecl>(D));
  // ABI tags are part of the name that a type has at run time.
  if (isa<TagDecl, NamespaceDecl>(D))
    if (const auto *Tags = D->getCanonicalDecl()->getAttr<AbiTagAttr>())
      for (StringRef Tag : Tags->tags())
        Key.add(Tag);

  if (const auto *Function = dyn_cast<FunctionDecl>(D);
      Function && Context.getLangOpts().CPlusPlus) {
    for (const ParmVarDecl *Parameter : Function->parameters())
      Key.add(of(Parameter->getType().getUnqualifiedType()));
    Key.add(Function->isVariadic());
    if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
      Key.add(Method->getMethodQualifiers().getAsOpaqueValue())
          .add(Method->getRefQualifier());
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      add(Key.add("<"), Arguments->asArray());
  } else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D)) {
    add(Key, Class->getTemplateArgs().asArray());
  } else if (const auto *Variable =
                 dyn_cast<VarTemplateSpecializationDecl>(D)) {
    add(Key, Variable->getTemplateArgs().asArray());
  } else if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(D)) {
    Key.add(of(Object->getType())).add(of(Object->getValue()));
  } else if (isa<TemplateDecl>(D)) {
    Key.add(D->getKind());
  }
  return Key.digest();
}

Digest Keys::ofName(const NamedDecl *D) {
  DeclarationName Name = D->getDeclName();
  if (const IdentifierInfo *Identifier = Name.getAsIdentifierInfo()) {
    StringRef Text = Identifier->getName();
    return Volatile.standIn(Text, D->getLocation()).value_or(digestOf(Text));
  }
  Hasher Key;
  Key.add(Name.getNameKind());
  switch (Name.getNameKind()) {
  case DeclarationName::Identifier:
    return ofUnnamed(D);
  case DeclarationName::CXXOperatorName:
    return Key.add(Name.getCXXOverloadedOperator()).digest();
  case DeclarationName::CXXConversionFunctionName:
    return Key.add(of(Name.getCXXNameType())).digest();
  case DeclarationName::CXXLiteralOperatorName:
    return Key.add(Name.getCXXLiteralIdentifier()->getName()).digest();
  default:
    return Key.digest();
  }
}

/// Returns what stands for the name of the unnamed \p D. A type is known by a
/// neighbour that has a name, so that adding one elsewhere does not renumber
/// it.
Digest Keys::ofUnnamed(const NamedDecl *D) {
  Hasher Key;
  Key.add(D->getKind());
  const auto *Tag = dyn_cast<TagDecl>(D);
  if (!Tag)
    return Key.digest();
  if (const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl())
    return Key.add(ofName(Alias)).digest();

  const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
  if (!Class || !Class->isLambda()) {
    for (const Decl *Member : Tag->decls())
      if (isa<FieldDecl, EnumConstantDecl>(Member) &&
          cast<NamedDecl>(Member)->getIdentifier())
        return Key.add(ofName(cast<NamedDecl>(Member))).digest();
    return Key.digest();
  }

  // A lambda is known by the declaration before it, such as the variable that
  // it initializes. Local names are not part of a fingerprint, so in a function
  // it is known by number.
  bool IsLocal = D->getDeclContext()->isFunctionOrMethod();
  const NamedDecl *Before = nullptr;
  unsigned Number = 0;
  for (const Decl *Sibling : D->getDeclContext()->decls()) {
    if (Sibling == D)
      break;
    const auto *Named = dyn_cast<NamedDecl>(Sibling);
    if (!IsLocal && Named && Named->getIdentifier()) {
      Before = Named;
      Number = 0;
    } else if (const auto *Other = dyn_cast<CXXRecordDecl>(Sibling)) {
      Number += Other->isLambda();
    }
  }
  return Key.add(Before ? ofName(Before) : 0).add(Number).digest();
}

void Keys::add(Hasher &Key, ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments) {
    Key.add(Argument.getKind());
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      Key.add(of(Argument.getAsType()));
      break;
    case TemplateArgument::Declaration:
      Key.add(of(Argument.getAsDecl())).add(of(Argument.getParamTypeForDecl()));
      break;
    case TemplateArgument::NullPtr:
      Key.add(of(Argument.getNullPtrType()));
      break;
    case TemplateArgument::Integral:
      Key.add(digestOfBits(Argument.getAsIntegral()))
          .add(of(Argument.getIntegralType()));
      break;
    case TemplateArgument::StructuralValue:
      Key.add(of(Argument.getAsStructuralValue()))
          .add(of(Argument.getStructuralValueType()));
      break;
    case TemplateArgument::Pack:
      add(Key.add(Argument.pack_size()), Argument.pack_elements());
      break;
    case TemplateArgument::Template:
      if (const TemplateDecl *Template =
              Argument.getAsTemplate().getAsTemplateDecl()) {
        Key.add(of(Template));
        break;
      }
      [[fallthrough]];
    default:
      // No code is made from what is still dependent.
      if (Argument.isNull() || !Argument.isDependent())
        Key.add(ofWholeUnit());
    }
  }
}

Digest Keys::ofWholeUnit() {
  if (WholeUnit)
    return WholeUnit;
  const SourceManager &SM = Context.getSourceManager();
  Hasher Key;
  // The first entry is a placeholder.
  for (unsigned I = 1; I < SM.local_sloc_entry_size(); ++I)
    if (const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
        Entry.isFile() && Entry.getFile().getName() != "<scratch space>")
      Key.add(Paths.portableText(Entry.getFile().getName()))
          .add(Paths.portableText(Entry.getFile()
                                      .getContentCache()
                                      .getBufferDataIfLoaded()
                                      .value_or("")));
  return WholeUnit = Key.digest();
}

Digest Keys::of(QualType T) {
  if (T.isNull())
    return 0;
  SplitQualType Parts = T.getCanonicalType().split();
  Digest Key = Known.lookup(Parts.Ty);
  if (!Key) {
    Key = compute(Parts.Ty);
    Known[Parts.Ty] = Key;
  }
  return Key + Parts.Quals.getAsOpaqueValue();
}

Digest Keys::compute(const Type *T) {
  Hasher Key;
  Key.add(T->getTypeClass());
  if (const auto *Builtin = dyn_cast<BuiltinType>(T))
    return Key.add(Builtin->getKind()).digest();
  if (const TagDecl *Tag = T->getAsTagDecl())
    return Key.add(of(Tag)).digest();
  if (isa<PointerType, ReferenceType>(T))
    return Key.add(of(T->getPointeeType())).digest();
  if (const auto *Member = dyn_cast<MemberPointerType>(T);
      Member && !T->isDependentType())
    return Key.add(of(Member->getMostRecentCXXRecordDecl()))
        .add(of(Member->getPointeeType()))
        .digest();
  if (const auto *Array = dyn_cast<ArrayType>(T)) {
    if (const auto *Sized = dyn_cast<ConstantArrayType>(T))
      Key.add(Sized->getSize().getZExtValue());
    return Key.add(of(Array->getElementType())).digest();
  }
  if (const auto *Function = dyn_cast<FunctionProtoType>(T)) {
    for (QualType Parameter : Function->param_types())
      Key.add(of(Parameter));
    return Key.add(of(Function->getReturnType()))
        .add(Function->isVariadic())
        .add(Function->getMethodQuals().getAsOpaqueValue())
        .add(Function->getRefQualifier())
        .add(Function->isNothrow())
        .add(Function->getCallConv())
        .add(Function->getNoReturnAttr())
        .digest();
  }
  if (const auto *Function = dyn_cast<FunctionNoProtoType>(T))
    return Key.add(of(Function->getReturnType()))
        .add(Function->getCallConv())
        .add(Function->getNoReturnAttr())
        .digest();
  if (const auto *Vector = dyn_cast<VectorType>(T))
    return Key.add(of(Vector->getElementType()))
        .add(Vector->getNumElements())
        .add(static_cast<unsigned>(Vector->getVectorKind()))
        .digest();
  if (const auto *Matrix = dyn_cast<ConstantMatrixType>(T))
    return Key.add(of(Matrix->getElementType()))
        .add(Matrix->getNumRows())
        .add(Matrix->getNumColumns())
        .digest();
  if (const auto *Complex = dyn_cast<ComplexType>(T))
    return Key.add(of(Complex->getElementType())).digest();
  if (const auto *Atomic = dyn_cast<AtomicType>(T))
    return Key.add(of(Atomic->getValueType())).digest();
  if (const auto *Integer = dyn_cast<BitIntType>(T))
    return Key.add(Integer->getNumBits()).add(Integer->isSigned()).digest();
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(T))
    return Key.add(Parameter->getDepth()).add(Parameter->getIndex()).digest();
  // No code is made from a type that is still open.
  if (T->isDependentType() || T->isUndeducedType())
    return Key.digest();
  return Key.add(ofWholeUnit()).digest();
}

std::string displayName(const NamedDecl *D) {
  std::string Name;
  const auto *Tag = dyn_cast<TagDecl>(D);
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(D))
    Name =
        (isa<CXXDestructorDecl>(D) ? "~" : "") + parentOf(D)->getNameAsString();
  else if (!D->getDeclName().isEmpty())
    Name = D->getDeclName().getAsString();
  else if (Tag && Tag->getTypedefNameForAnonDecl())
    Name = Tag->getTypedefNameForAnonDecl()->getName();
  else if (isa<CXXRecordDecl>(D) && cast<CXXRecordDecl>(D)->isLambda())
    Name = "(lambda)";
  else
    Name = "(unnamed)";

  // Leave out the scopes that a user would not write.
  const NamedDecl *Parent = parentOf(D);
  for (; Parent; Parent = parentOf(Parent)) {
    const auto *Space = dyn_cast<NamespaceDecl>(Parent);
    const auto *Enum = dyn_cast<EnumDecl>(Parent);
    if (!(Space && (Space->isAnonymousNamespace() || Space->isInline())) &&
        !(Enum && !Enum->isScoped()))
      break;
  }
  return Parent ? displayName(Parent) + "::" + Name : Name;
}

} // namespace impact
