// What tests depend on, and changes alter.

#ifndef CLANG_IMPACT_LIB_SELECT_RESOURCES_H
#define CLANG_IMPACT_LIB_SELECT_RESOURCES_H

#include "clang-impact/Select/Selection.h"
#include <variant>

namespace impact {

/// A piece of a symbol. Its users depend on it, and in the end the tests that
/// ran one of those.
struct PieceResource {
  const SymbolChange *Change;
  /// Sorted indices into Selection::Tests of the tests that do not depend on
  /// the piece.
  std::vector<uint32_t> Spared;
};

/// A whole function that counts as changed, although its fingerprint is the
/// same.
struct UsersResource {
  const Symbol *Function;
};

/// A function that has coverage and no symbol.
struct FunctionResource {
  const Function *Code;
};

/// A module of the baseline, on which every test that loads it depends.
struct ModuleResource {
  const LinkedModule *Where;
};

/// A program or library of the tested build, by its portable path.
struct ProgramResource {
  StringRef Path;
};

/// The list of a module's cases. The tests that run it whole depend on that.
struct CaseListResource {
  const LinkedModule *Where;
};

/// The cases of a module whose names match a glob.
struct NamedCasesResource {
  const LinkedModule *Where;
  StringRef Glob;
};

struct FileResource {
  std::string Path;
  /// If this is set, only the tests that found the path in this state are
  /// concerned.
  std::optional<FileState> Was;
};

/// The names in a folder.
struct ListingResource {
  std::string Path;
};

// A generated file that may be out of date. No test depends on it, or on a
// TargetResource: these two say what a build could settle.
struct GeneratedResource {
  std::string Path;
};
struct TargetResource {
  /// The target's name, or empty if it is not known.
  std::string Name;
};

/// What an entry leaves behind for the tests that it sets up.
struct SetUpResource {
  std::string Entry;
};

/// A test's own definition and history, by index into Selection::Tests.
struct TestResource {
  uint32_t Test;
};

/// Every test depends on the project as a whole.
struct ProjectResource {};

using Resource =
    std::variant<PieceResource, UsersResource, FunctionResource, ModuleResource,
                 ProgramResource, CaseListResource, NamedCasesResource,
                 FileResource, ListingResource, GeneratedResource,
                 TargetResource, SetUpResource, TestResource, ProjectResource>;

struct ChangedResource {
  Resource What;
  Cause Why;
};

using ChangedResources = std::vector<ChangedResource>;

/// Names a module for people to read, such as "lib/libfare.so".
inline std::string nameOf(const LinkedModule &Module) {
  StringRef Path = Module.Recipe.Path;
  Path.consume_front("<build>/");
  return Path.starts_with(UnknownModule) ? "the project's code" : Path.str();
}

/// Names an input for people to read, such as "data/a.txt" or "the variable
/// HOME".
inline std::string nameOf(const FileState &File) {
  switch (File.What) {
  case FileState::Kind::Variable:
    return "the variable " + File.Path.substr(1);
  case FileState::Kind::Command:
    return StringRef(File.Path).split('/').second.str() + " from PATH";
  case FileState::Kind::Revision:
    return "what git has checked out or staged";
  default:
    return File.Path;
  }
}

} // namespace impact

#endif
