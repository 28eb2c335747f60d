// Per-test coverage that was made elsewhere.

#ifndef CLANG_IMPACT_COVERAGE_IMPORT_H
#define CLANG_IMPACT_COVERAGE_IMPORT_H

#include "clang-impact/Coverage/Blocks.h"
#include "clang-impact/Support/Console.h"
#include "clang-impact/Support/Roots.h"

namespace impact {

/// Paths below the folder From are taken to be below To. A relative To starts
/// at the source root.
struct Remapping {
  std::string From, To;
};

/// Reads the FROM=TO of `--remap`.
Expected<Remapping> parseRemapping(StringRef Text);

struct ImportRequest {
  /// The files to read, and the folders to search: llvm-cov's JSON, LCOV
  /// tracefiles, .profraw and .profdata.
  std::vector<std::string> Inputs;
  /// The executables and shared libraries that wrote the profiles.
  std::vector<std::string> Binaries;
  /// The rules of --remap. The one with the longest matching From applies.
  std::vector<Remapping> Remappings;
};

struct TestCoverage {
  std::string Name;
  BlockSet Blocks;
};

struct ImportedCoverage {
  /// The map in line form, with the files in order of their paths. Block 0 of a
  /// file's function is entered if any of its lines is, and its region spans
  /// them. Each further block has one region, from column 1 of its line to
  /// column 1 of the next.
  CoverageMap Map;
  /// The tests, each name once, in the order of the inputs; a folder is read in
  /// order of path.
  std::vector<TestCoverage> Tests;
};

/// Keeps the coverage of the files whose portable path \p IsSource accepts. It
/// is an error if that leaves none. \p IsSource is asked once for each path.
Expected<ImportedCoverage>
importCoverage(const ImportRequest &Request, const Roots &Paths,
               function_ref<bool(StringRef)> IsSource, Console &Log);

} // namespace impact

#endif
