// Placeholders in text.

#ifndef CLANG_IMPACT_SUPPORT_SUBSTITUTE_H
#define CLANG_IMPACT_SUPPORT_SUBSTITUTE_H

#include "clang-impact/Support/LLVM.h"
#include <string>

namespace impact {

/// Returns \p Text with each placeholder replaced by its value, in one pass.
inline std::string
substitute(StringRef Text, ArrayRef<std::pair<StringRef, StringRef>> Values) {
  std::string Result;
  while (!Text.empty()) {
    const auto *Found = llvm::find_if(
        Values, [&](const auto &Each) { return Text.starts_with(Each.first); });
    bool Replaced = Found != Values.end();
    Result += Replaced ? Found->second : Text.take_front();
    Text = Text.drop_front(Replaced ? Found->first.size() : 1);
  }
  return Result;
}

} // namespace impact

#endif
