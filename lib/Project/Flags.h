// Sorts the flags of a GCC or Clang command by what they bear on.

#ifndef CLANG_IMPACT_LIB_PROJECT_FLAGS_H
#define CLANG_IMPACT_LIB_PROJECT_FLAGS_H

#include "clang-impact/Project/Compiler.h"
#include <vector>

namespace impact {

enum class Language : uint8_t { C, CXX, Header, Other };

struct SortedFlags {
  Language Input = Language::Other;
  /// What Clang's parser needs, less the forced includes.
  std::vector<std::string> Parse;
  /// What can alter the generated code without showing in the AST.
  std::vector<std::string> Code;
  /// The values of -include, -include-pch and -I, in the order they take
  /// effect.
  std::vector<std::string> Includes, Precompiled, IncludeFolders;
  /// The file as the command spells it, which __FILE__ shows.
  std::string Source;
  /// The value of -o.
  std::string Output;
  bool HasCoverageMapping = false;
  /// What is in neither Parse nor Code, less dependency files and our plugin.
  std::vector<std::string> Others;
};

/// Sorts \p Words, the words after the compiler's name in a command that
/// compiles \p File. Relative include paths are made absolute against \p Base,
/// unless that is empty.
SortedFlags sortFlags(ArrayRef<const char *> Words, StringRef File,
                      const Compiler &Tool, StringRef Base);

/// The words of a link command, with those of -Wl, and -Xlinker unpacked.
struct LinkWords {
  /// The compiler driver's own flags that can alter the program.
  std::vector<std::string> Driver;
  /// The files and the flags that reach the linker, in order.
  std::vector<std::string> Linker;
};

LinkWords sortLinkWords(ArrayRef<std::string> Words);

} // namespace impact

#endif
