// What the build systems need of compile_commands.json.

#ifndef CLANG_IMPACT_PROJECT_DATABASE_H
#define CLANG_IMPACT_PROJECT_DATABASE_H

#include "clang-impact/Project/Compilation.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// The compiler plugin, in lib/clang-impact.
inline constexpr StringRef PluginName = "clang-impact-plugin.so";

std::string databasePath(const Roots &Paths);

/// A folder that we configure is of one configuration, also if its build system
/// has several. This file then names it.
std::string configurationPath(const Roots &Paths);
std::string configurationOf(const Roots &Paths);

/// As readCompileCommands(), from the text of a database.
Expected<std::vector<CompileCommand>>
parseCompileCommands(const Roots &Paths, StringRef Text,
                     StringRef Configuration);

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
