// What a value can lead to, going by its type.

#ifndef CLANG_IMPACT_LIB_INDEX_STATETYPES_H
#define CLANG_IMPACT_LIB_INDEX_STATETYPES_H

namespace clang {
class QualType;
} // namespace clang

namespace impact {

/// Whether a value of type \p T lets its holder write to some other object.
bool isHandle(clang::QualType T);

/// Whether a const object of type \p T lets its holder write to itself or to
/// some other object.
bool isWritableWhenConst(clang::QualType T);

/// Whether a value of type \p T may lead to a function's address, a closure or
/// an object with a vtable.
bool holdsCode(clang::QualType T);

} // namespace impact

#endif
