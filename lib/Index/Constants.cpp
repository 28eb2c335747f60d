// The digests of values that the compiler has worked out.

#include "Keys.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace impact {

Digest digestOfBits(const llvm::APInt &Value) {
  Hasher Bits;
  for (uint64_t Word : ArrayRef(Value.getRawData(), Value.getNumWords()))
    Bits.add(Word);
  return Bits.digest();
}

Digest Keys::of(const APValue &Value,
                function_ref<void(const ValueDecl *)> Mention) {
  Hasher Key;
  Key.add(Value.getKind());
  auto AddPart = [&](const APValue &Part) { Key.add(of(Part, Mention)); };
  auto AddReal = [&](const llvm::APFloat &Real) {
    Key.add(digestOfBits(Real.bitcastToAPInt()));
  };
  switch (Value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    break;
  case APValue::Int:
    Key.add(digestOfBits(Value.getInt()));
    break;
  case APValue::Float:
    AddReal(Value.getFloat());
    break;
  case APValue::ComplexInt:
    Key.add(digestOfBits(Value.getComplexIntReal()));
    Key.add(digestOfBits(Value.getComplexIntImag()));
    break;
  case APValue::ComplexFloat:
    AddReal(Value.getComplexFloatReal());
    AddReal(Value.getComplexFloatImag());
    break;
  case APValue::Vector:
    for (unsigned I = 0; I < Value.getVectorLength(); ++I)
      AddPart(Value.getVectorElt(I));
    break;
  case APValue::Array:
    Key.add(Value.getArraySize());
    for (unsigned I = 0; I < Value.getArrayInitializedElts(); ++I)
      AddPart(Value.getArrayInitializedElt(I));
    if (Value.hasArrayFiller())
      AddPart(Value.getArrayFiller());
    break;
  case APValue::Struct:
    for (unsigned I = 0; I < Value.getStructNumBases(); ++I)
      AddPart(Value.getStructBase(I));
    for (unsigned I = 0; I < Value.getStructNumFields(); ++I)
      AddPart(Value.getStructField(I));
    break;
  case APValue::Union:
    if (const FieldDecl *Active = Value.getUnionField()) {
      Key.add(Active->getFieldIndex());
      AddPart(Value.getUnionValue());
    }
    break;
  case APValue::MemberPointer:
    if (const ValueDecl *Member = Value.getMemberPointerDecl()) {
      Key.add(of(Member)).add(Value.isMemberPointerToDerivedMember());
      for (const CXXRecordDecl *Step : Value.getMemberPointerPath())
        Key.add(of(Step));
      if (Mention)
        Mention(Member);
    }
    break;
  case APValue::LValue:
    Key.add(ofAddress(Value, Mention));
    break;
  default:
    Key.add(ofWholeUnit());
  }
  return Key.digest();
}

Digest Keys::ofAddress(const APValue &Value,
                       function_ref<void(const ValueDecl *)> Mention) {
  Hasher Key;
  Key.add(Value.getLValueOffset().getQuantity()).add(Value.isNullPointer());
  APValue::LValueBase Base = Value.getLValueBase();
  if (!Base)
    return Key.digest();
  if (const auto *D = Base.dyn_cast<const ValueDecl *>()) {
    // An unnamed constant is what a std::source_location points to.
    if (const auto *Unnamed = dyn_cast<UnnamedGlobalConstantDecl>(D))
      return Key.add(of(Unnamed->getValue(), Mention)).digest();
    if (Mention)
      Mention(D);
    return Key.add(of(D)).digest();
  }
  if (const auto *Text =
          dyn_cast_or_null<StringLiteral>(Base.dyn_cast<const Expr *>()))
    return Key.add(Paths.portableText(Text->getBytes())).digest();
  return Key.add(ofWholeUnit()).digest();
}

} // namespace impact
