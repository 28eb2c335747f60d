// Reads single ELF files.

#ifndef CLANG_IMPACT_LIB_PROJECT_ELF_H
#define CLANG_IMPACT_LIB_PROJECT_ELF_H

#include "clang-impact/Project/Binaries.h"

namespace llvm::object {
class Binary;
} // namespace llvm::object

namespace impact {

/// The shape of a program or shared library, with its run path as it is
/// written.
Expected<LinkedShape> shapeOf(const llvm::object::Binary &File);

/// The names of an object file.
Expected<ObjectNames> namesOf(const llvm::object::Binary &Object);

} // namespace impact

#endif
