// Which compiler a command names.

#ifndef CLANG_IMPACT_PROJECT_COMPILER_H
#define CLANG_IMPACT_PROJECT_COMPILER_H

#include "clang-impact/Support/LLVM.h"
#include <string>

namespace impact {

struct Compiler {
  enum class Family : uint8_t { Other, Clang, GCC };

  Family Kind = Family::Other;
  /// Such as "gcc 12.2.0". Only the file name if the program does not answer.
  std::string Name;
  /// 0 if it is not known.
  unsigned Major = 0;
  /// The triple in the name of a cross compiler.
  std::string Target;
  /// Whether it takes a .c file for C++, as g++ does.
  bool IsCXXDriver = false;

  /// The language standard that it uses when none is given, if that is known.
  StringRef defaultStandard(bool IsCXX) const;
};

/// Asks \p Program for its version.
Compiler identifyCompiler(const std::string &Program);

/// The number of words, such as "ccache", that come before the compiler.
size_t countLaunchers(ArrayRef<std::string> Command);

} // namespace impact

#endif
