// How the build links its object files into programs.

#ifndef CLANG_IMPACT_PROJECT_LINKS_H
#define CLANG_IMPACT_PROJECT_LINKS_H

#include "clang-impact/Support/Digest.h"
#include <optional>
#include <string>
#include <tuple>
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
  /// For Objects and Archive, the object files in order. Each is some
  /// CompileCommand::Output.
  std::vector<std::string> Objects;
  /// For Prebuilt, the digest of its bytes.
  Digest Content = 0;
  /// For Prebuilt, where the file is. Outside the roots that differs between
  /// machines, so it is no part of what the input is.
  std::string Location;

  bool operator==(const LinkInput &Other) const {
    return std::tie(What, Path, Objects, Content) ==
           std::tie(Other.What, Other.Path, Other.Objects, Other.Content);
  }
  void fields(auto &Visit) { Visit(What, Path, Objects, Content, Location); }
};

/// What the loader sees in a linked file.
struct LinkedShape {
  /// The libraries that the file needs, in order.
  std::vector<std::string> Needed;
  /// The file's run path, in the form of Module::RunPath.
  std::vector<std::string> RunPath;
  /// The rest that bears on loading the file, such as its soname, its
  /// interpreter and its dynamic flags, each as NAME=VALUE.
  std::vector<std::string> Traits;
  /// The names that other files must define, and those that they may. One that
  /// asks for a version is NAME@VERSION. These lists and the following ones are
  /// sorted.
  std::vector<std::string> Undefined, WeakUndefined;
  /// The names that the file defines for other files, each also as NAME@VERSION
  /// if it has one. The weak ones are mostly inline functions and templates.
  std::vector<std::string> Exported, WeakExported;
  /// The file names of the sources of the objects that the linker took, as far
  /// as the symbol table has them. A name can come more than once.
  std::vector<std::string> Sources;

  bool operator==(const LinkedShape &) const = default;
  void fields(auto &Visit) {
    Visit(Needed, RunPath, Traits, Undefined, WeakUndefined, Exported,
          WeakExported, Sources);
  }
};

/// An executable, a shared library or a plugin that the build makes.
struct Module {
  /// The file that the linker writes, not a symbolic link to it.
  std::string Path;
  /// What is linked, in the order of the link line.
  std::vector<LinkInput> Inputs;
  /// The link flags that can alter the program, as portable text.
  std::vector<std::string> Flags;
  /// The folders in which the link line has the loader look, in order. An
  /// outside one that holds a linked library is known by that library.
  std::vector<std::string> RunPath;
  /// The shape of the real file, if it has been built.
  std::optional<LinkedShape> Shape;
  /// The keys of the project's definitions that its prebuilt inputs need, which
  /// the linker takes from an archive. Sorted.
  std::vector<Digest> NeededByPrebuilt;

  bool operator==(const Module &) const = default;
  void fields(auto &Visit) {
    Visit(Path, Inputs, Flags, RunPath, Shape, NeededByPrebuilt);
  }
};

} // namespace impact

#endif
