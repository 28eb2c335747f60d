// Per-test coverage as an LCOV tracefile.

#ifndef CLANG_IMPACT_COVERAGE_EXPORT_H
#define CLANG_IMPACT_COVERAGE_EXPORT_H

#include "clang-impact/Coverage/Lines.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

/// Writes one `TN:` section for each test, which genhtml accepts and
/// importCoverage() reads back under the same name.
class LcovWriter {
public:
  /// \p Table must be the line table of \p Map, and must outlive the writer.
  LcovWriter(const CoverageMap &Map, const LineTable &Table, const Roots &Paths,
             raw_ostream &Out);

  /// Writes the section of a test that ran the blocks \p Entered. Tests with
  /// the same \p Name are read back as one.
  void write(StringRef Name, ArrayRef<BlockId> Entered);

private:
  const LineTable &Table;
  raw_ostream &Out;
  /// The absolute paths, by index into CoverageMap::Files.
  std::vector<std::string> Files;
  /// The names after `TN:` so far.
  llvm::StringSet<> Taken;
};

} // namespace impact

#endif
