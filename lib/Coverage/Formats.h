// The readers of coverage that was made elsewhere.

#ifndef CLANG_IMPACT_LIB_COVERAGE_FORMATS_H
#define CLANG_IMPACT_LIB_COVERAGE_FORMATS_H

#include "Collector.h"
#include "FunctionTable.h"
#include "clang-impact/Coverage/Lines.h"

namespace impact {

Error readLcov(const Input &From, Collector &Into);
Error readJson(const Input &From, Collector &Into);

/// Reads .profraw and .profdata files, parsing their binaries once.
class ProfileReader {
public:
  ProfileReader(ArrayRef<std::string> Binaries, Collector &Into, Console &Log);

  static bool isProfile(StringRef Bytes);
  Error read(const Input &From);

private:
  Error loadBinaries();

  ArrayRef<std::string> Binaries;
  Collector &Into;
  Console &Log;
  FunctionTable Functions;
  /// The lines of the functions' blocks, made when the first profile comes.
  std::optional<LineTable> Table;
  /// For each file of the functions, the collector's number.
  std::vector<std::optional<uint32_t>> Files;
  bool HasWarned = false;
};

} // namespace impact

#endif
