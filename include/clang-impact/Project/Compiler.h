// Which compiler a command names.

#ifndef CLANG_IMPACT_PROJECT_COMPILER_H
#define CLANG_IMPACT_PROJECT_COMPILER_H

#include "clang-impact/Support/LLVM.h"
#include <string>

namespace impact {

struct Compiler {
  enum class Family : uint8_t { Other, Clang, GCC };

  Family Kind = Family::Other;
  /// The name and version, such as "gcc 12.2.0". It is only the file name if
  /// the program does not answer.
  std::string Name;
  /// The major version, or 0 if it is not known.
  unsigned Major = 0;
  /// The triple in the name of a cross compiler.
  std::string Target;
  /// Whether the compiler takes a .c file for C++, as g++ does.
  bool IsCXXDriver = false;

  /// The language standard that the compiler uses when none is given, or "" if
  /// that is not known.
  StringRef defaultStandard(bool IsCXX) const;
};

/// Asks \p Program for its version, and returns what the answer and its file
/// name say of it.
Compiler identifyCompiler(const std::string &Program);

/// The number of words, such as "ccache", that come before the compiler.
size_t countLaunchers(ArrayRef<std::string> Command);

} // namespace impact

#endif
