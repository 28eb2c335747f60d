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
  /// A person runs it.
  bool Manual = false;
  /// A change has reached it since it was recorded.
  bool Due = false;
  /// These three are as in Trace.
  bool Threaded = false;
  std::string Incomplete, Unseen;

  BlockBits Blocks;
  /// Portable paths of the instrumented binaries that it loaded.
  std::vector<std::string> Modules;
  std::vector<FileState> Inputs;
  std::vector<std::string> Written;
  /// As in Trace, but only in the build folder.
  std::vector<std::string> Made;

  void fields(auto &Visit) {
    bool Unused = false;
    Visit(Info, Result, Seconds, Manual, Due, Unused, Threaded, Incomplete,
          Blocks, Modules, Inputs, Written, Unseen, Made);
  }
};

/// The files from which the build itself is made.
struct BuildInputs {
  /// Those that describe it.
  std::vector<FileState> Configure;
  /// This and the next two stand in for a trace that has a gap. They are read
  /// by generators, or compiled into them.
  std::vector<FileState> Generators;
  /// There are generated files whose inputs the build cannot name.
  bool UnknownGenerators = false;
  /// What a step of the build makes without naming any input.
  std::vector<std::string> Undeclared;
  /// Those that matched `run-all-on`.
  std::vector<FileState> RunAll;
  /// What the user gave the build system, as portable text. It is never run.
  std::vector<std::string> Arguments;
  /// Less what the index and the link account for, and what no test depends on.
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

  /// From 1. Both are 0 for a whole baseline.
  uint32_t Number = 0, Count = 0;
  /// What the suite was divided by: all of its tests, in declared order.
  std::vector<Time> Suite;

  void fields(auto &Visit) { Visit(Number, Count, Suite); }
};

struct Baseline {
  /// The fingerprintVersion() of Units.
  std::string Fingerprints;
  /// The coverage was made elsewhere, and has only lines.
  bool Imported = false;
  /// Of each file of the project that a unit reads, by portable path.
  std::map<std::string, std::string> Texts;
  Index Units;
  std::vector<Module> Modules;
  BuildInputs Build;
  CoverageMap Map;
  /// In declared order.
  std::vector<RecordedTest> Tests;
  /// The entries whose cases cannot run apart, or not side by side.
  std::vector<std::string> WholeEntries, SerialEntries;
  ShardInfo Shard;
  /// The Blocks of Tests turned round, if they were read from a file. Whoever
  /// changes the tests resets it.
  std::optional<TestsByBlock> Entering;

  /// Empty for a file that it does not have.
  StringRef textOf(const std::string &Path) const {
    auto Text = Texts.find(Path);
    return Text == Texts.end() ? StringRef() : Text->second;
  }
};

/// The version of the file format that this release writes.
inline constexpr int BaselineFormat = 2;

/// Reads all of a file. Store.h has the means to read or write a part.
Expected<Baseline> readBaseline(StringRef Path);

/// Replaces the file in one step: after a failure or a kill, the earlier one is
/// still there.
Error writeBaseline(const Baseline &Base, StringRef Path);

} // namespace impact

#endif
