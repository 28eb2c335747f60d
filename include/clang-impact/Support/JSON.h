// Reading JSON. That of build tools leaves out the members that are empty, so
// any absent or mistyped one is taken for empty.

#ifndef CLANG_IMPACT_SUPPORT_JSON_H
#define CLANG_IMPACT_SUPPORT_JSON_H

#include "clang-impact/Support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace impact {

/// The deepest nesting that is accepted in JSON and YAML, since LLVM's parsers
/// recurse.
constexpr unsigned MostNesting = 64;

bool nestsTooDeeply(StringRef JSON);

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

inline std::vector<std::string> textsOf(const llvm::json::Value &Array) {
  std::vector<std::string> Texts;
  for (const llvm::json::Value &Each : elementsOf(Array))
    Texts.emplace_back(Each.getAsString().value_or(""));
  return Texts;
}

inline std::vector<std::string> textsOf(const llvm::json::Value &Object,
                                        StringRef Key) {
  return textsOf(member(Object, Key));
}

} // namespace impact

#endif
