// Where the readers of each format put the lines that they find.

#ifndef CLANG_IMPACT_LIB_COVERAGE_COLLECTOR_H
#define CLANG_IMPACT_LIB_COVERAGE_COLLECTOR_H

#include "clang-impact/Coverage/Import.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace impact {

/// One file of coverage.
struct Input {
  StringRef Path, Bytes;
  /// The test that the file's path names.
  StringRef Test;
};

class Collector {
public:
  /// The highest line number. A larger one is taken for damage, not given
  /// memory.
  static constexpr uint32_t MaxLine = 1 << 24;

  Collector(ArrayRef<Remapping> Remappings, const Roots &Paths,
            function_ref<bool(StringRef)> IsSource);

  /// The number of a test, which is added if it is new.
  uint32_t test(StringRef Name, const Input &From);
  /// The number of the source file that the coverage calls \p Name, if any.
  std::optional<uint32_t> file(StringRef Name);
  void addExecutable(uint32_t File, uint32_t Line) { idOf(File, Line); }
  void addExecuted(uint32_t Test, uint32_t File, uint32_t Line) {
    Tests[Test].Blocks.push_back(idOf(File, Line));
  }

  /// Returns all that was collected, in line form. \p Origin names the inputs
  /// in an error.
  Expected<ImportedCoverage> finish(StringRef Origin, Console &Log);

private:
  struct SourceFile {
    std::string Path;
    /// By line, its id; 0 for a line that is not executable.
    std::vector<uint32_t> Ids;
  };

  uint32_t idOf(uint32_t File, uint32_t Line);
  std::optional<uint32_t> sourceAt(StringRef Absolute);
  std::string suggestRemapping();
  void warnOfOddTests(Console &Log) const;

  std::vector<Remapping> Remappings;
  const Roots &Paths;
  function_ref<bool(StringRef)> IsSource;

  llvm::StringMap<std::optional<uint32_t>> FileByName, FileByPath;
  std::vector<SourceFile> Files;
  /// The names of the files that are no source files, in the order in which
  /// they came.
  std::vector<std::string> Strangers;
  uint32_t LastId = 0;

  llvm::StringMap<uint32_t> TestByName;
  /// The tests so far. Until finish(), their Blocks hold the ids of lines.
  std::vector<TestCoverage> Tests;
  /// For each test, Input::Test of the file that first had it.
  std::vector<std::string> FirstInput;
  /// A test that files of different names have, if there is one.
  std::optional<uint32_t> Joined;
};

} // namespace impact

#endif
