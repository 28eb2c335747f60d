// How the build links its object files into programs.

#ifndef CLANG_IMPACT_PROJECT_LINKS_H
#define CLANG_IMPACT_PROJECT_LINKS_H

#include "clang-impact/Support/Digest.h"
#include <string>
#include <vector>

namespace impact {

/// One item of a link line. All paths are portable.
struct LinkInput {
  enum class Kind : uint8_t {
    /// Object files that are all taken: the target's own, those of object
    /// libraries, and the members of a whole archive.
    Objects,
    /// A static library of the project; members are taken when needed.
    Archive,
    /// A shared library of the project, which is the Module named Path.
    Shared,
    /// A library, object or linker script that the build does not compile.
    Prebuilt,
  };

  Kind What = Kind::Objects;
  /// The library. For a prebuilt input outside the roots, only its file name.
  std::string Path;
  /// For Objects and Archive, in order. Each is some CompileCommand::Output.
  std::vector<std::string> Objects;
  /// For Prebuilt, the digest of its bytes.
  Digest Content = 0;

  bool operator==(const LinkInput &) const = default;
  void fields(auto &Visit) { Visit(What, Path, Objects, Content); }
};

/// An executable, a shared library or a plugin that the build makes.
struct Module {
  /// The file that the linker writes, not a symbolic link to it.
  std::string Path;
  /// In the order of the link line.
  std::vector<LinkInput> Inputs;
  /// The link flags that can alter the program, as portable text.
  std::vector<std::string> Flags;

  bool operator==(const Module &) const = default;
  void fields(auto &Visit) { Visit(Path, Inputs, Flags); }
};

} // namespace impact

#endif
