// Vectors that are used as sets.

#ifndef CLANG_IMPACT_SUPPORT_SORTED_H
#define CLANG_IMPACT_SUPPORT_SORTED_H

#include "llvm/ADT/STLExtras.h"

namespace impact {

void sortUnique(auto &Values) {
  // The values are often in order already.
  if (!llvm::is_sorted(Values))
    llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

} // namespace impact

#endif
