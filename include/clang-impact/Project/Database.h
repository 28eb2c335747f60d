// What the build systems need of compile_commands.json.

#ifndef CLANG_IMPACT_PROJECT_DATABASE_H
#define CLANG_IMPACT_PROJECT_DATABASE_H

#include "clang-impact/Project/Compilation.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// The compiler plugin, in lib/clang-impact.
inline constexpr StringRef PluginName = "clang-impact-plugin.so";

std::string databasePath(const Roots &Paths);

/// Returns the path of the file that names the build folder's configuration. A
/// folder that we configure has only one, even if its build system has several.
std::string configurationPath(const Roots &Paths);
std::string configurationOf(const Roots &Paths);

/// Does what readCompileCommands() does, but takes the database from \p Text.
Expected<std::vector<CompileCommand>>
parseCompileCommands(const Roots &Paths, StringRef Text,
                     StringRef Configuration);

/// Each CompileCommand::Output, by its CompileCommand::File.
using ObjectsBySource = llvm::StringMap<std::vector<std::string>>;

/// Reads from the database which object files each source file is compiled to.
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
