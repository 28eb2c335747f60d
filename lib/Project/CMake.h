// What CMake leaves in a build folder.

#ifndef CLANG_IMPACT_LIB_PROJECT_CMAKE_H
#define CLANG_IMPACT_LIB_PROJECT_CMAKE_H

#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

namespace impact {

/// The entries of CMakeCache.txt; none if there is no such file.
llvm::StringMap<std::string> readCMakeCache(StringRef BuildFolder);

/// The Ninja that builds the folder; empty if it has another build tool.
std::string findNinja(const Roots &Paths);

/// The configuration that InstrumentProject.cmake chose, if it ran.
std::string configurationOf(const Roots &Paths);

/// Where InstrumentProject.cmake lists each linked target: a line of its name,
/// a space and its file.
std::string linkedFilesPath(const Roots &Paths);

/// Has the next configure step write the replies that we read.
Error requestReplies(const Roots &Paths);

/// The newest reply of the file API that is of \p Kind, such as "codemodel", or
/// null.
Expected<llvm::json::Value> readReply(const Roots &Paths, StringRef Kind);

/// The reply that the "jsonFile" of \p Reference names.
Expected<llvm::json::Value> followReply(const Roots &Paths,
                                        const llvm::json::Value &Reference);

// A reply leaves out the members that are empty, so these take any absent or
// mistyped one for empty.
const llvm::json::Value &member(const llvm::json::Value &Object, StringRef Key);
StringRef textOf(const llvm::json::Value &Object, StringRef Key);
ArrayRef<llvm::json::Value> listOf(const llvm::json::Value &Object,
                                   StringRef Key);

} // namespace impact

#endif
