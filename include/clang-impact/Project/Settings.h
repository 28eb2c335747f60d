// The source root, its optional .clang-impact file, and the code under test.

#ifndef CLANG_IMPACT_PROJECT_SETTINGS_H
#define CLANG_IMPACT_PROJECT_SETTINGS_H

#include "clang-impact/Project/Globs.h"
#include "llvm/ADT/StringMap.h"
#include <mutex>
#include <optional>

namespace impact {

/// Whether the name is that of a C or C++ source file or header.
bool isCFamilyFile(StringRef Path);

/// Tells the code under test from test code and vendored code.
struct Scope {
  /// If there are any, these replace the defaults that go by name.
  Globs Include;
  Globs Exclude;

  /// Goes by the path alone, whatever the file's language and whether or not
  /// the build uses it. Nothing outside the source root is in scope.
  /// It remembers its answers, so the globs must be whole by the first call.
  bool contains(StringRef Portable) const;

  struct Answers {
    std::mutex Lock;
    llvm::StringMap<bool> ByPath;
  };
  std::shared_ptr<Answers> Known = std::make_shared<Answers>();
};

/// A test that the settings list, for a build system without CTest. The roots
/// are filled in for ${source} and ${build}.
struct ListedTest {
  /// Unique among the listed tests.
  std::string Name;
  /// The first word is an absolute path, or a bare name to look for on PATH.
  std::vector<std::string> Command;
  /// Absolute. The default is the build folder.
  std::string Directory;
  /// Each is NAME=VALUE.
  std::vector<std::string> Environment;
  /// In seconds.
  std::optional<double> Timeout;
  /// As Command. It prints the cases, one of which Command takes as ${case}.
  std::vector<std::string> List;
  std::optional<int> SkipStatus;
};

/// What the file does not set is empty.
struct Settings {
  Scope CodeUnderTest;
  /// An absolute path.
  std::string Catalog;
  /// "refined" or "paper".
  std::string Model;
  /// Nothing stands for `auto`.
  std::optional<double> Lambda;
  std::vector<std::string> CMakeArgs;
  NameGlobs AlwaysRun, IgnoreSymbols;
  Globs RunAllOn, Ignore;
  std::optional<unsigned> Retries;
  /// In seconds, for a test that has no time-out of its own.
  std::optional<double> Timeout;
  std::vector<ListedTest> Tests;
  std::string TestPreset;
  std::vector<std::string> MesonArgs;
  /// Brings a build that we cannot drive up to date, in the source root.
  std::vector<std::string> BuildCommand;
};

inline constexpr llvm::StringLiteral SettingsFileName = ".clang-impact";

/// Reads .clang-impact at the source root, if there is one.
Expected<Settings> readSettings(const Roots &Paths);

} // namespace impact

#endif
