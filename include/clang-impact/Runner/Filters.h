// A selection in the forms that other runners take.
//
// Each form leaves out what is known to be skippable rather than naming what is
// selected, so a test that neither list has will run. So will a skipped test
// that the form cannot tell from a selected one, or has no room for.

#ifndef CLANG_IMPACT_RUNNER_FILTERS_H
#define CLANG_IMPACT_RUNNER_FILTERS_H

#include "clang-impact/Runner/Entry.h"

namespace impact {

/// How the numbers of entries relate to those that CTest will give them.
enum class Numbering : uint8_t {
  Same,
  /// CTest counts only the entries that its options leave.
  MayShrink,
  Unknown,
};

/// Whether the entries of a build folder depend on `ctest -C`.
bool ctestGoesByConfiguration(StringRef Folder);

/// Returns the text of a file for `ctest -I FILE` in the build folder that has
/// \p Entries. An entry is left out if it is the Entry of a skipped test and of
/// no selected one, so one that may have gained a case must be among
/// \p Selected. If a test among those stands for entries that are not there
/// yet, none is left out.
std::string ctestFilter(ArrayRef<Entry> Entries, ArrayRef<TestInfo> Selected,
                        ArrayRef<TestInfo> Skipped, Numbering Numbers);

/// Returns the text of a file for `ctest --exclude-from-file FILE`.
std::string ctestExclusions(ArrayRef<Entry> Entries,
                            ArrayRef<TestInfo> Selected,
                            ArrayRef<TestInfo> Skipped);

/// Returns the text of a file for `--gtest_flagfile=FILE`.
std::string googleTestFilter(ArrayRef<TestInfo> Selected,
                             ArrayRef<TestInfo> Skipped);

/// Returns the text of a file for `--input-file FILE` of Catch2 2 and 3.
std::string catch2Filter(ArrayRef<TestInfo> Selected,
                         ArrayRef<TestInfo> Skipped);

/// Returns one argument for a doctest program, and a newline.
std::string doctestFilter(ArrayRef<TestInfo> Selected,
                          ArrayRef<TestInfo> Skipped);

/// Returns the source of a plugin for pytest.
std::string pytestFilter(ArrayRef<TestInfo> Selected,
                         ArrayRef<TestInfo> Skipped);

/// Returns a script that takes the place of `-m unittest`.
std::string unittestFilter(ArrayRef<TestInfo> Selected,
                           ArrayRef<TestInfo> Skipped);

/// Returns one argument for lit, and a newline.
std::string litFilter(ArrayRef<TestInfo> Selected, ArrayRef<TestInfo> Skipped);

} // namespace impact

#endif
