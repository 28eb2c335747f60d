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
  /// For a harness, the command that prints a case on each line. Command then
  /// has "${case}" where the name of one goes.
  std::vector<std::string> List;
  /// A person operates it. It has the caller's terminal and no time limit, runs
  /// once, is never split, and may be ended with Ctrl-C.
  bool Manual = false;

  /// CTest's number for the entry in its build folder, else 0.
  unsigned Number = 0;
  /// The runner may have the same for several.
  std::string RunnersName;
  /// NAME=VALUE for the properties that only its runner understands. With any,
  /// Delegate is a command that has the runner run and judge the entry.
  std::vector<std::string> OtherProperties, Delegate;
  std::vector<std::string> Labels;
  /// It is Disabled because the suite was narrowed.
  bool IsLeftOut = false;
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
/// generators, and \p Preset is a test preset. The folder need not be compiled,
/// but until it is, one entry named TARGET_NOT_BUILT stands for those of
/// gtest_discover_tests.
Expected<std::vector<Entry>> readCTestEntries(const Roots &Paths,
                                              StringRef Config = "",
                                              StringRef Preset = "");

/// A runner lets several entries have the same name.
void makeNamesUnique(std::vector<Entry> &Entries);

/// Each of \p Entries as one test, in the same order. The tests inside an entry
/// share its Program, Definition and Fixtures. No program is started.
std::vector<TestInfo> describeEntries(ArrayRef<Entry> Entries,
                                      const Roots &Paths);

} // namespace impact

#endif
