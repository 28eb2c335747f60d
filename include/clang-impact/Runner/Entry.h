// The commands that start tests, and the rules by which they are judged.

#ifndef CLANG_IMPACT_RUNNER_ENTRY_H
#define CLANG_IMPACT_RUNNER_ENTRY_H

#include "clang-impact/Support/Roots.h"
#include "clang-impact/Support/Test.h"
#include <optional>

namespace impact {

/// One command that starts tests. Unless its comment says otherwise, a field is
/// the CTest property of the like name. An entry of the settings needs only the
/// first few.
struct Entry {
  bool isPlaceholder() const { return namesPlaceholder(Name); }

  /// The entry's name, which is unique in the project.
  std::string Name;
  /// The command to run. Its first word is looked for on PATH if it has no
  /// slash, and otherwise from Folder.
  std::vector<std::string> Command;
  /// The absolute folder in which the command runs.
  std::string Folder;
  /// The variables to set on top of the caller's environment, each as
  /// NAME=VALUE.
  std::vector<std::string> Environment;
  /// The time limit in seconds; 0 is no limit.
  std::optional<double> Timeout;
  /// For a harness, the command that prints a case on each line. Command then
  /// has "${case}" where the name of one goes.
  std::vector<std::string> List;
  /// Whether a person operates the entry. It then has the caller's terminal and
  /// no time limit, runs once, is never split, and may be ended with Ctrl-C.
  bool Manual = false;

  /// CTest's number for the entry in its build folder, else 0.
  unsigned Number = 0;
  /// The entry's name in its runner, which may have one name for several
  /// entries.
  std::string RunnersName;
  /// NAME=VALUE for the properties that only its runner understands. With any,
  /// Delegate is a command that has the runner run and judge the entry.
  std::vector<std::string> OtherProperties, Delegate;
  std::vector<std::string> Labels;
  /// Whether the entry is Disabled because the suite was narrowed.
  bool IsLeftOut = false;
  std::vector<std::string> EnvironmentModification;
  std::vector<std::string> Depends, ResourceLocks, RequiredFiles;
  std::vector<std::string> FixturesSetup, FixturesCleanup, FixturesRequired;
  std::vector<std::string> PassPatterns, FailPatterns, SkipPatterns;
  std::optional<int> SkipReturnCode;
  unsigned Processors = 1;
  bool WillFail = false, Disabled = false, RunSerial = false;
};

/// Returns the entries of the build folder of \p Paths, disabled ones included;
/// none if the project does not use CTest. \p Config is for multi-configuration
/// generators, and \p Preset is a test preset. The folder need not be compiled,
/// but until it is, one entry named TARGET_NOT_BUILT stands for those of
/// gtest_discover_tests.
Expected<std::vector<Entry>> readCTestEntries(const Roots &Paths,
                                              StringRef Config = "",
                                              StringRef Preset = "");

/// Appends a number to each name that an earlier entry has too, since a runner
/// lets several entries have the same name.
void makeNamesUnique(std::vector<Entry> &Entries);

/// Describes each of \p Entries as one test, in the same order. The tests
/// inside an entry share its Program, Definition and Fixtures. No program is
/// started.
std::vector<TestInfo> describeEntries(ArrayRef<Entry> Entries,
                                      const Roots &Paths);

} // namespace impact

#endif
