// What linked files and prebuilt libraries show to the linker and the loader.

#ifndef CLANG_IMPACT_PROJECT_BINARIES_H
#define CLANG_IMPACT_PROJECT_BINARIES_H

#include "clang-impact/Project/Links.h"
#include "clang-impact/Support/Roots.h"
#include <map>
#include <memory>

namespace impact {

/// Gives each module the shape of its file, or none if there is no such file.
void readShapes(const Roots &Paths, llvm::MutableArrayRef<Module> Modules);

/// The external names of one ELF file, as sorted digests.
struct ObjectNames {
  /// A file name, or "ARCHIVE(MEMBER)".
  std::string Name;
  std::vector<Digest> Defines, Needs, WeakNeeds;
};

/// The code in a module's process that the build does not compile.
struct PrebuiltCode {
  using Files = std::vector<std::shared_ptr<const ObjectNames>>;

  /// What the link line names: object files, the members of archives, and
  /// shared libraries.
  Files Objects, Members, Libraries;
  /// The shared libraries that come with the module, directly or not.
  Files Loaded;
  /// A file that could not be found or read, and so may use any name.
  std::string Unread;
};

/// The prebuilt code of each module, by Module::Path. The empty path stands for
/// a module whose link is unknown.
using PrebuiltByModule = std::map<std::string, PrebuiltCode>;

/// Reads the prebuilt code of \p Modules. A module that has no shape is taken
/// to need the libraries of its namesake in \p Recorded, or else those of C and
/// C++. If \p IsWanted is given, it says which modules to read, by path.
PrebuiltByModule readPrebuilt(const Roots &Paths, ArrayRef<Module> Modules,
                              ArrayRef<Module> Recorded = {},
                              function_ref<bool(StringRef)> IsWanted = {});

} // namespace impact

#endif
