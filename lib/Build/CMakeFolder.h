// What CMake leaves in a build folder.

#ifndef CLANG_IMPACT_LIB_BUILD_CMAKEFOLDER_H
#define CLANG_IMPACT_LIB_BUILD_CMAKEFOLDER_H

#include "clang-impact/Support/JSON.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

std::string cachePathIn(StringRef BuildFolder);

struct CacheEntry {
  /// Whether the entry is only for CMake or the project, and is no setting.
  bool isInternal() const { return Type == "INTERNAL" || Type == "STATIC"; }
  bool isPath() const { return Type == "PATH" || Type == "FILEPATH"; }
  /// Returns the entry as a line of the cache, which is also how -D takes it.
  std::string spelling() const;

  std::string Name, Type, Value;

  void fields(auto &Visit) { Visit(Name, Type, Value); }
};

struct CMakeCache {
  /// Reads the cache of \p BuildFolder. It has no entries if the folder has
  /// none.
  explicit CMakeCache(StringRef BuildFolder);
  std::string operator[](StringRef Name) const;

  std::vector<CacheEntry> Entries;
};

/// What InstrumentProject.cmake tells of a target.
struct TargetFiles {
  /// The file that the linker writes. For one with a version, the file API
  /// names only a symbolic link.
  std::string File;
  /// The object files that the target compiles itself, as Roots::identify()
  /// names them.
  llvm::StringSet<> Objects;
  /// Whether the default target need not build this one.
  bool IsExcluded = false;
};

/// Returns the file in which InstrumentProject.cmake lists the targets.
std::string targetListPath(const Roots &Paths);
/// Reads that list, by the name of the target. It is empty if the module has
/// not run.
llvm::StringMap<TargetFiles> readTargetFiles(const Roots &Paths);

/// Has the next configure step write the replies that we read.
Error requestReplies(const Roots &Paths);

/// The newest reply of the file API that is of \p Kind, such as "codemodel", or
/// null.
Expected<llvm::json::Value> readReply(const Roots &Paths, StringRef Kind);

/// What the file API tells of a target. Paths are as it spells them.
struct TargetReply {
  std::string Id, Name, Type;
  /// The target's first artifact, if it has one, and its folder in the build.
  std::string Artifact, Folder;
  std::vector<std::string> Sources, LinkFragments;
  /// The ids of the targets that are built before this one.
  std::vector<std::string> Dependencies;

  void fields(auto &Visit) {
    Visit(Id, Name, Type, Artifact, Folder, Sources, LinkFragments,
          Dependencies);
  }
};

/// The replies for the targets that \p Model has in our configuration.
Expected<std::vector<TargetReply>> readTargets(const Roots &Paths,
                                               const llvm::json::Value &Model);

} // namespace impact

#endif
