// The JSON of build tools leaves out the members that are empty, so these take
// any absent or mistyped one for empty.

#ifndef CLANG_IMPACT_LIB_BUILD_JSONACCESS_H
#define CLANG_IMPACT_LIB_BUILD_JSONACCESS_H

#include "clang-impact/Support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace impact {

inline const llvm::json::Value &member(const llvm::json::Value &Object,
                                       StringRef Key) {
  static const llvm::json::Value Null = nullptr;
  const llvm::json::Object *Members = Object.getAsObject();
  const llvm::json::Value *Found = Members ? Members->get(Key) : nullptr;
  return Found ? *Found : Null;
}

inline StringRef textOf(const llvm::json::Value &Object, StringRef Key) {
  return member(Object, Key).getAsString().value_or("");
}

inline ArrayRef<llvm::json::Value> elementsOf(const llvm::json::Value &Array) {
  const llvm::json::Array *List = Array.getAsArray();
  return List ? ArrayRef(List->data(), List->size())
              : ArrayRef<llvm::json::Value>();
}

inline ArrayRef<llvm::json::Value> listOf(const llvm::json::Value &Object,
                                          StringRef Key) {
  return elementsOf(member(Object, Key));
}

} // namespace impact

#endif
