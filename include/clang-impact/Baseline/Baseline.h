// What is kept of the version on which the tests were recorded.

#ifndef CLANG_IMPACT_BASELINE_BASELINE_H
#define CLANG_IMPACT_BASELINE_BASELINE_H

#include "clang-impact/Baseline/TestsByBlock.h"
#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Links.h"
#include "clang-impact/Project/Steps.h"
#include "clang-impact/Project/Targets.h"
#include "clang-impact/Support/Test.h"
#include <map>
#include <optional>

namespace impact {

struct RecordedTest {
  TestInfo Info;
  Verdict Result = Verdict::Unknown;
  std::optional<double> Seconds;
  /// Whether a person runs the test.
  bool Manual = false;
  /// Whether a change has reached the test since it was recorded.
  bool Due = false;
  /// Threaded, Incomplete and Unseen are copies of those members of Trace.
  bool Threaded = false;
  std::string Incomplete, Unseen;

  BlockBits Blocks;
  /// The portable paths of the instrumented binaries that the test loaded.
  std::vector<std::string> Modules;
  std::vector<FileState> Inputs;
  std::vector<std::string> Written;
  /// The paths of Trace::Made that lie in the build folder.
  std::vector<std::string> Made;

  void fields(auto &Visit) {
    bool Unused = false;
    Visit(Info, Result, Seconds, Manual, Due, Unused, Threaded, Incomplete,
          Blocks, Modules, Inputs, Written, Unseen, Made);
  }
};

/// The files from which the build itself is made.
struct BuildInputs {
  /// The files that describe the build.
  std::vector<FileState> Configure;
  /// The files that generators read, or that are compiled into them. This
  /// member and the next two stand in for a trace that has a gap.
  std::vector<FileState> Generators;
  /// Whether there are generated files whose inputs the build cannot name.
  bool UnknownGenerators = false;
  /// What a step of the build makes without naming any input.
  std::vector<std::string> Undeclared;
  /// The files that matched `run-all-on`.
  std::vector<FileState> RunAll;
  /// What the user gave the build system, as portable text. It is never run.
  std::vector<std::string> Arguments;
  /// The trace of the build, less what the index and the link account for, and
  /// what no test depends on.
  BuildTrace Traced;
  /// Every file of the repository, sorted.
  std::vector<FileState> Files;
  /// What the steps made that is compiled, linked or used, sorted by path.
  std::vector<Product> Products;
  BuildOutline Outline;
  /// The sorted names of the default targets that `record --only-needed` left
  /// out.
  std::vector<std::string> Omitted;

  void fields(auto &Visit) {
    Visit(Configure, Generators, UnknownGenerators, Undeclared, RunAll,
          Arguments, Traced, Files, Products, Outline, Omitted);
  }
};

/// Which of several recordings side by side a baseline is.
struct ShardInfo {
  struct Time {
    std::string Id;
    double Seconds = 0;

    bool operator==(const Time &) const = default;
    void fields(auto &Visit) { Visit(Id, Seconds); }
  };

  /// The shard's number, from 1, and the count of shards. Both are 0 for a
  /// whole baseline.
  uint32_t Number = 0, Count = 0;
  /// What the suite was divided by: all of its tests, in declared order.
  std::vector<Time> Suite;

  void fields(auto &Visit) { Visit(Number, Count, Suite); }
};

struct Baseline {
  /// The fingerprintVersion() of Units.
  std::string Fingerprints;
  /// Whether the coverage was made elsewhere, and has only lines.
  bool Imported = false;
  /// The text of each file of the project that a unit reads, by portable path.
  std::map<std::string, std::string> Texts;
  Index Units;
  std::vector<Module> Modules;
  BuildInputs Build;
  CoverageMap Map;
  /// The recorded tests, in declared order.
  std::vector<RecordedTest> Tests;
  /// The entries whose cases cannot run apart, or not side by side.
  std::vector<std::string> WholeEntries, SerialEntries;
  ShardInfo Shard;
  /// The Blocks of Tests turned round, if they were read from a file. Whoever
  /// changes the tests resets it.
  std::optional<TestsByBlock> Entering;

  /// Returns the recorded text of \p Path, or an empty string if there is none.
  StringRef textOf(const std::string &Path) const {
    auto Text = Texts.find(Path);
    return Text == Texts.end() ? StringRef() : Text->second;
  }
};

/// The version of the file format that this release writes.
inline constexpr int BaselineFormat = 2;

/// Reads the whole baseline at \p Path. Store.h has the means to read or write
/// a part.
Expected<Baseline> readBaseline(StringRef Path);

/// Writes \p Base to \p Path, replacing the file in one step: after a failure
/// or a kill, the earlier one is still there.
Error writeBaseline(const Baseline &Base, StringRef Path);

} // namespace impact

#endif
