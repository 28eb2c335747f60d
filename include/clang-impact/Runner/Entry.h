// The commands that start tests, and the rules by which they are judged.

#ifndef CLANG_IMPACT_RUNNER_ENTRY_H
#define CLANG_IMPACT_RUNNER_ENTRY_H

#include "clang-impact/Support/Roots.h"
#include "clang-impact/Support/Test.h"
#include <optional>

namespace impact {

/// Unless it says otherwise, a field is the CTest property of the like name. An
/// entry of the settings needs only the first few.
struct Entry {
  /// Whether it only stands for cases that are discovered once their program is
  /// built.
  bool isPlaceholder() const { return StringRef(Name).contains("_NOT_BUILT"); }

  /// Unique in the project.
  std::string Name;
  /// The first word is looked for on PATH if it has no slash, and otherwise
  /// from Folder.
  std::vector<std::string> Command;
  /// Absolute.
  std::string Folder;
  /// NAME=VALUE, on top of the caller's environment.
  std::vector<std::string> Environment;
  /// In seconds; 0 is no limit.
  std::optional<double> Timeout;
  /// A person operates it. It has the caller's terminal and no time limit, runs
  /// once, is never split, and may be ended with Ctrl-C.
  bool Manual = false;

  /// CTest's number for the entry in its build folder, else 0.
  unsigned Number = 0;
  std::vector<std::string> EnvironmentModification;
  std::vector<std::string> Depends, ResourceLocks, RequiredFiles;
  std::vector<std::string> FixturesSetup, FixturesCleanup, FixturesRequired;
  std::vector<std::string> PassPatterns, FailPatterns, SkipPatterns;
  std::optional<int> SkipReturnCode;
  unsigned Processors = 1;
  bool WillFail = false, Disabled = false, RunSerial = false;
};

/// The entries of the build folder of \p Paths, disabled ones included; none if
/// the project does not use CTest. \p Config is for multi-configuration
/// generators. The folder need not be compiled, but until it is, one entry
/// named TARGET_NOT_BUILT stands for those of gtest_discover_tests.
Expected<std::vector<Entry>> readCTestEntries(const Roots &Paths,
                                              StringRef Config = "");

/// Each of \p Entries as one test, in the same order. The tests inside an entry
/// share its Program, Definition and Fixtures. No program is started.
std::vector<TestInfo> describeEntries(ArrayRef<Entry> Entries,
                                      const Roots &Paths);

} // namespace impact

#endif
