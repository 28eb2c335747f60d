#include "StateTypes.h"
#include "Names.h"
#include "StateLibraries.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace impact {

static void addTypes(ArrayRef<TemplateArgument> Arguments,
                     SmallVectorImpl<QualType> &Into) {
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Pack)
      addTypes(Argument.pack_elements(), Into);
    else if (Argument.getKind() == TemplateArgument::Type)
      Into.push_back(Argument.getAsType());
}

/// The types of what an object holds. A class of the standard library owns its
/// memory, so only its elements count.
static SmallVector<QualType> partsOf(const RecordDecl *Record) {
  SmallVector<QualType> Parts;
  if (outermostNamespace(Record) == "std") {
    if (const auto *Instance =
            dyn_cast<ClassTemplateSpecializationDecl>(Record))
      addTypes(Instance->getTemplateArgs().asArray(), Parts);
    return Parts;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record);
      Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      Parts.push_back(Base.getType());
  for (const FieldDecl *Field : Record->fields())
    Parts.push_back(Field->getType());
  return Parts;
}

/// Whether \p Holds for \p Start, or for a type that it holds or points to.
static bool leadsTo(QualType Start, function_ref<bool(QualType)> Holds) {
  SmallVector<QualType> Open{Start};
  llvm::SmallPtrSet<const RecordDecl *, 8> Seen;
  while (!Open.empty()) {
    QualType T = Open.pop_back_val();
    if (Holds(T))
      return true;
    if (T->isReferenceType() || T->isPointerType())
      Open.push_back(T->getPointeeType());
    else if (T->isArrayType())
      Open.push_back(T->getAsArrayTypeUnsafe()->getElementType());
    else if (const auto *Atomic = T->getAs<AtomicType>())
      Open.push_back(Atomic->getValueType());
    else if (const RecordDecl *Record = T->getAsRecordDecl();
             Record && Seen.insert(Record).second)
      llvm::append_range(Open, partsOf(Record));
  }
  return false;
}

static bool hasMutableFields(QualType T) {
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->hasMutableFields();
}

bool isHandle(QualType Type) {
  return leadsTo(Type, [](QualType T) {
    if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl())
      return isLibraryHandle(Class);
    if (!T->isReferenceType() && !T->isPointerType())
      return false;
    QualType Target = T->getPointeeType();
    return !Target->isFunctionType() &&
           (!Target.isConstQualified() || hasMutableFields(Target));
  });
}

bool isWritableWhenConst(QualType T) {
  return hasMutableFields(T) || isHandle(T);
}

bool holdsCode(QualType Type) {
  return leadsTo(Type, [](QualType T) {
    if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl())
      return !Class->hasDefinition() || Class->isPolymorphic() ||
             Class->isLambda() ||
             (outermostNamespace(Class) == "std" && Class->getName() == "any");
    return T->isFunctionType() || T->isMemberFunctionPointerType() ||
           T->isVoidPointerType();
  });
}

} // namespace impact
