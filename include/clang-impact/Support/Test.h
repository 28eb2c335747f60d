// What is known about one test. Runner finds it out and Baseline keeps it.

#ifndef CLANG_IMPACT_SUPPORT_TEST_H
#define CLANG_IMPACT_SUPPORT_TEST_H

#include "clang-impact/Support/Digest.h"
#include <string>
#include <vector>

namespace impact {

enum class Framework : uint8_t {
  /// The test is a whole entry, or came from imported coverage.
  None,
  GoogleTest,
  Catch2,
  Catch3,
  Doctest,
  BoostTest,
  Pytest,
  Unittest,
  Lit,
  /// The settings say how the entry lists its cases and runs one.
  Harness,
};

/// Whether the code of a program shows that it has gained a case.
inline bool registersCases(Framework Kind) {
  return Kind == Framework::GoogleTest || Kind == Framework::Catch2 ||
         Kind == Framework::Catch3 || Kind == Framework::Doctest ||
         Kind == Framework::BoostTest;
}

/// What follows the name of a target in that of its placeholder.
inline constexpr StringRef PlaceholderMark = "_NOT_BUILT";

/// Whether the entry of this name only stands for cases that are discovered
/// once their program is built.
inline bool namesPlaceholder(StringRef Entry) {
  return Entry.contains(PlaceholderMark);
}

enum class Verdict : uint8_t {
  /// The verdict is not known, as with imported coverage.
  Unknown,
  Passed,
  Failed,
  TimedOut,
  /// The test failed, and then passed when it was tried again.
  Flaky,
  /// The test started and asked to be skipped.
  Skipped,
  /// The test was not started, because a fixture failed or its program is
  /// missing.
  NotRun,
};

inline bool isFailure(Verdict Result) {
  return Result == Verdict::Failed || Result == Verdict::TimedOut ||
         Result == Verdict::NotRun;
}

/// An *entry* is a command that CTest or the settings name. A *test* is one
/// case of an entry's framework, or else the whole entry.
struct TestInfo {
  /// The test's id, which is unique in the project, and the same in every build
  /// folder.
  std::string Id;
  /// The framework's name for the case, else the entry's name.
  std::string Name;
  std::string Entry;
  Framework Kind = Framework::None;
  /// The portable path of the program that the entry starts.
  std::string Program;
  /// A digest of all that says how the entry is run and judged: its command,
  /// folder, environment and properties, as portable text.
  Digest Definition = 0;
  /// The entries that must run with the test: the set-up and clean-up of its
  /// fixtures.
  std::vector<std::string> Fixtures;
  /// The sorted entries that prepare for the test: the set-up of its fixtures,
  /// and those that it DEPENDS on.
  std::vector<std::string> SetUps;

  void fields(auto &Visit) {
    Visit(Id, Name, Entry, Kind, Program, Definition, Fixtures, SetUps);
  }
};

} // namespace impact

#endif
