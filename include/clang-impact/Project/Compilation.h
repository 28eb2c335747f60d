// The compilation database, made fit for Clang's parser.

#ifndef CLANG_IMPACT_PROJECT_COMPILATION_H
#define CLANG_IMPACT_PROJECT_COMPILATION_H

#include "clang-impact/Support/Digest.h"
#include "clang-impact/Support/Roots.h"
#include <string>
#include <vector>

namespace impact {

/// How one translation unit is compiled. A file compiled twice has two.
struct CompileCommand {
  /// Portable paths of the source file (Roots::identify) and the object file.
  std::string File, Output;
  /// An absolute folder that exists, to resolve relative arguments against.
  std::string Directory;
  /// A Clang driver command line that parses the unit as its compiler would,
  /// with the source file as its last word. It has no launcher, response file,
  /// output, dependency file, binary precompiled header, instrumentation or
  /// flag that Clang does not know. -Wno-everything overrides its warning
  /// flags.
  std::vector<std::string> Arguments;
  /// The name and version of the build's compiler, without its path.
  std::string Compiler;
  /// The original flags that can alter the generated code without showing in
  /// the AST, as portable text: all but macros, include paths, diagnostics,
  /// debug information, path maps, dependency files and our instrumentation.
  std::vector<std::string> CodeFlags;
  /// Whether the unit is C or C++. It is not for assembly and other languages
  /// that Clang has no such AST for.
  bool IsCFamily = true;
  /// Whether the build compiles the unit with a coverage mapping.
  bool Instrumented = false;
  /// A digest of the flags that are in neither Arguments nor CodeFlags, such as
  /// those for debug information. They can still alter the bytes of the object
  /// file.
  Digest OtherFlags = 0;
  /// The compiler's path, or a name to look for on PATH.
  std::string Program;
};

/// Reads compile_commands.json in the build folder, keeping its order.
Expected<std::vector<CompileCommand>> readCompileCommands(const Roots &Paths);

/// Returns \p Paths with an annex for each folder outside them from which the
/// build compiles code. Without a readable compilation database there are none.
Roots findAnnexes(const Roots &Paths);

} // namespace impact

#endif
