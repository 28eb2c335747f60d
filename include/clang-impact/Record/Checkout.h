// The folders and files that a command works on.

#ifndef CLANG_IMPACT_RECORD_CHECKOUT_H
#define CLANG_IMPACT_RECORD_CHECKOUT_H

#include "clang-impact/Project/Settings.h"
#include "clang-impact/Support/Console.h"

namespace impact {

struct Checkout {
  Console &Log;
  Roots Paths;
  /// The same roots as Paths, but with the folder that tests run in as the
  /// build folder.
  Roots TestPaths;
  Settings Rules;
  std::string BaselinePath;
  unsigned Jobs = 1;
  /// Whether the user vouches that what we do not build is of the work tree.
  bool AssumeFresh = false;
};

} // namespace impact

#endif
