// Our readers, each as a function of any bytes. It throws if a result that the
// reader calls good is not.

#ifndef CLANG_IMPACT_TEST_FUZZ_TARGETS_H
#define CLANG_IMPACT_TEST_FUZZ_TARGETS_H

#include "clang-impact/Support/LLVM.h"
#include <string>
#include <vector>

namespace impact {

struct FuzzTarget {
  StringRef Name;
  /// Returns whether the reader took the input.
  bool (*Run)(StringRef Bytes);
  /// Good inputs to start from.
  std::vector<std::string> Seeds;
};

ArrayRef<FuzzTarget> fuzzTargets();

} // namespace impact

#endif
