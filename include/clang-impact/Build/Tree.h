// Where the sources and the build folders are.

#ifndef CLANG_IMPACT_BUILD_TREE_H
#define CLANG_IMPACT_BUILD_TREE_H

#include "clang-impact/Project/Globs.h"

namespace impact {

/// The build folder that is meant in \p CurrentFolder when none is named.
std::string defaultBuildFolder(StringRef CurrentFolder);

/// Returns the source root: the nearest folder with a .clang-impact, from
/// \p CurrentFolder up; else the source folder of \p BuildFolder; else
/// \p CurrentFolder, which must be absolute.
std::string findSourceRoot(StringRef CurrentFolder, StringRef BuildFolder);

/// Whether a build system has configured \p Folder, or keeps its own files in
/// it.
bool isBuildFolder(StringRef Folder);

/// Whether a build system, or we, keep a file of this name in a build folder
/// for our own use.
bool isBookkeepingFile(StringRef Name);

/// The sorted portable paths of the files, folders and links below the source
/// root. Version control's folders and build folders are passed over.
std::vector<std::string> listTree(const Roots &Paths);
/// Returns those of listTree() that are files and \p Wanted.
std::vector<std::string> listFiles(const Roots &Paths,
                                   function_ref<bool(StringRef)> Wanted);
std::vector<std::string> listFiles(const Roots &Paths, const Globs &Wanted);

/// The files that a change can touch, sorted: those below the source root that
/// git does not ignore, and all that its repository tracks.
std::vector<std::string> listRepository(const Roots &Paths);

} // namespace impact

#endif
