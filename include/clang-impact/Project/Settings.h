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
  /// The files under test. If there are any patterns, they replace the defaults
  /// that go by name.
  Globs Include;
  Globs Exclude;

  /// Whether \p Portable is code under test. It goes by the path alone,
  /// whatever the file's language and whether or not the build uses it. Nothing
  /// outside the source root is in scope. The answers are remembered, so the
  /// globs must be complete by the first call.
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
  /// The test's name, which is unique among the listed tests.
  std::string Name;
  /// The command to run. Its first word is an absolute path, or a bare name to
  /// look for on PATH.
  std::vector<std::string> Command;
  /// The absolute folder to run in. The default is the build folder.
  std::string Directory;
  /// The variables to set, each as NAME=VALUE.
  std::vector<std::string> Environment;
  /// The test's time-out, in seconds.
  std::optional<double> Timeout;
  /// A command, in the form of Command, that prints the cases. Command takes
  /// one of them as ${case}.
  std::vector<std::string> List;
  std::optional<int> SkipStatus;
};

/// The contents of .clang-impact. What the file does not set is empty.
struct Settings {
  Scope CodeUnderTest;
  /// The absolute path of the catalog of features.
  std::string Catalog;
  /// The model that orders the tests: "refined" or "paper".
  std::string Model;
  /// The model's lambda. No value stands for `auto`.
  std::optional<double> Lambda;
  std::vector<std::string> CMakeArgs;
  NameGlobs AlwaysRun, IgnoreSymbols;
  Globs RunAllOn, Ignore;
  std::optional<unsigned> Retries;
  /// The time-out, in seconds, of a test that has none of its own.
  std::optional<double> Timeout;
  std::vector<ListedTest> Tests;
  std::string TestPreset;
  std::vector<std::string> MesonArgs;
  /// The command that brings a build that we cannot drive up to date. It runs
  /// in the source root.
  std::vector<std::string> BuildCommand;
};

inline constexpr llvm::StringLiteral SettingsFileName = ".clang-impact";

/// Reads .clang-impact at the source root, if there is one.
Expected<Settings> readSettings(const Roots &Paths);

} // namespace impact

#endif
