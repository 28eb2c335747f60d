// What the rest of this part needs of compile_commands.json.

#ifndef CLANG_IMPACT_LIB_PROJECT_DATABASE_H
#define CLANG_IMPACT_LIB_PROJECT_DATABASE_H

#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

std::string databasePath(const Roots &Paths);

/// Each CompileCommand::Output, by its CompileCommand::File.
using ObjectsBySource = llvm::StringMap<std::vector<std::string>>;

/// Unlike readCompileCommands(), this starts no compiler.
Expected<ObjectsBySource> readObjectFiles(const Roots &Paths);

/// A unit whose source file is below neither root. Its paths are absolute.
struct OutsideUnit {
  std::string File;
  /// The values of -I.
  std::vector<std::string> IncludeFolders;
};

Expected<std::vector<OutsideUnit>> readOutsideUnits(const Roots &Paths);

} // namespace impact

#endif
