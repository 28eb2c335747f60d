// Reads single ELF files.

#ifndef CLANG_IMPACT_LIB_PROJECT_ELF_H
#define CLANG_IMPACT_LIB_PROJECT_ELF_H

#include "clang-impact/Project/Binaries.h"

namespace llvm::object {
class Binary;
} // namespace llvm::object

namespace impact {

/// Returns the shape of a program or shared library, with its run path as it is
/// written.
Expected<LinkedShape> shapeOf(const llvm::object::Binary &File);

/// Returns the external names that the object file \p Object defines and needs.
Expected<ObjectNames> namesOf(const llvm::object::Binary &Object);

} // namespace impact

#endif
