// What a build compiles and links, by its own files.

#ifndef CLANG_IMPACT_BUILD_BUILDGRAPH_H
#define CLANG_IMPACT_BUILD_BUILDGRAPH_H

#include "clang-impact/Project/Compilation.h"
#include "llvm/ADT/StringSet.h"
#include <functional>

namespace impact {

/// The units and the links of one configuration. Paths are as Roots::identify()
/// gives them.
struct BuildGraph {
  using Edges = llvm::StringMap<std::vector<std::string>>;

  std::vector<CompileCommand> Units;
  /// By object file or library, the files that the build links it into. Empty
  /// if the link is not known.
  Edges LinkedInto;
  /// By output, the words after the program in the command that links it, as
  /// portable text and without our instrumentation.
  Edges LinkWords;
  /// The object files for which a warning is an error.
  llvm::StringSet<> Strict;
  /// Reads, for each object file that has been compiled, the files of the
  /// project that the compiler said it depends on.
  std::function<Edges()> ReadDependencies;
  /// The files for which the build is configured again, and one that is written
  /// whenever that happens. Both are empty if they are not known.
  std::vector<std::string> Scripts;
  std::string Manifest;
  /// The files from which the user may have taken the build's options.
  std::vector<std::string> Presets;
  /// A file that is written whenever a step runs, if there is one.
  std::string Log;
};

} // namespace impact

#endif
