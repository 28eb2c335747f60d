// An instrumented program with a shared library, and llvm-cov's view of it.

#ifndef CLANG_IMPACT_TEST_COVERAGE_SAMPLE_H
#define CLANG_IMPACT_TEST_COVERAGE_SAMPLE_H

#include "Testing.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Coverage/Lines.h"
#include <set>

namespace impact {

using Words = std::vector<std::string>;
/// Each is "file:line".
using Places = std::set<std::string>;

Places placesOf(const CoverageMap &Map, const LineSet &Lines);
/// All but the file that Workshop adds to each binary.
inline bool isSample(StringRef File) { return File != "dump.cpp"; }

/// A folder in which to build and run instrumented binaries.
class Workshop : public ScratchFolder {
public:
  /// \p Tools is the folder of an LLVM's programs.
  explicit Workshop(std::string Tools = llvmTool(""));

  /// Compiles and links in one step. \p Arguments may be relative to the
  /// folder.
  std::string build(StringRef Output, const Words &Arguments) const;
  /// Runs a program, and returns the folder of its raw profiles.
  std::string run(StringRef Program, StringRef Argument) const;
  /// The counter section of \p Binary as the last run left it.
  std::vector<uint64_t> counters(StringRef Binary) const;
  /// Makes a .profdata file of the folder that run() returned.
  std::string merge(StringRef Profiles) const;

  const std::string Tools;
  const Roots Paths{path(), path("build")};
};

/// Builds a program that uses much of C++, and returns it and its library. It
/// does something else for each of SampleArguments.
Words buildSample(const Workshop &Shop, const Words &Flags = {},
                  const Words &ProgramFlags = {});
inline const Words SampleArguments = {"0", "1", "2", "3", "4", "5", "6"};

/// The output of `llvm-cov export`.
std::string exportWith(StringRef LlvmCov, StringRef Format, StringRef Profile,
                       const Words &Binaries);

struct ReportedLines {
  Places Executed, Executable;
};
ReportedLines linesOfLcov(StringRef Tracefile, const Roots &Paths);

} // namespace impact

#endif
