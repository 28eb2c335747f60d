// The LLVM types that every part uses without qualification.

#ifndef CLANG_IMPACT_SUPPORT_LLVM_H
#define CLANG_IMPACT_SUPPORT_LLVM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace impact {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::function_ref;
using llvm::raw_ostream;
using llvm::StringRef;
using llvm::Twine;

/// An error for the user. It says what was wrong, where, and what to do next.
inline Error makeError(const Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace impact

#endif
