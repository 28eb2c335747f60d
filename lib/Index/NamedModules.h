// The C++20 modules that units import. They are precompiled here from the text
// that is indexed, since the build's own files may be old, absent or GCC's.

#ifndef CLANG_IMPACT_LIB_INDEX_NAMEDMODULES_H
#define CLANG_IMPACT_LIB_INDEX_NAMEDMODULES_H

#include "FileCache.h"
#include "clang-impact/Project/Compilation.h"
#include "llvm/ADT/DenseMap.h"

namespace impact {

/// Precompiles modules as units come to import them. It may be used from
/// several threads.
class NamedModules {
public:
  NamedModules(ArrayRef<CompileCommand> Commands, FileCache &Files)
      : Commands(Commands), Files(Files) {}
  NamedModules(const NamedModules &) = delete;
  ~NamedModules();

  /// Returns \p Command with the flags that let it import. Adds what the
  /// modules are made from to \p Inputs.
  CompileCommand prepare(CompileCommand Command,
                         std::vector<Shared<UnitInput>> &Inputs);

  /// Makes \p Unit depend on \p Imported, which its modules are made from, and
  /// not on the precompiled files.
  void replaceInputs(UnitFacts &Unit,
                     ArrayRef<Shared<UnitInput>> Imported) const;

private:
  struct Declarations {
    /// The module or partition that can be imported from the unit, if any.
    std::string Provides;
    std::vector<std::string> Imports;
  };
  struct Provider {
    const CompileCommand *Command = nullptr;
    bool IsBuilt = false;
    std::vector<Shared<UnitInput>> Inputs;
  };

  Declarations scan(const CompileCommand &Command) const;
  const Provider *build(const std::string &Name);

  ArrayRef<CompileCommand> Commands;
  FileCache &Files;
  std::recursive_mutex Lock;
  /// The folder of the precompiled files, and the provider of each module. Both
  /// are empty until a unit imports something.
  std::string Folder;
  std::map<std::string, Provider> Providers;
};

} // namespace impact

#endif
