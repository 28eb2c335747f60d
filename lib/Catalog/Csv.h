// Rows and cells of a CSV file.

#ifndef CLANG_IMPACT_LIB_CATALOG_CSV_H
#define CLANG_IMPACT_LIB_CATALOG_CSV_H

#include "clang-impact/Support/LLVM.h"
#include <optional>
#include <string>
#include <vector>

namespace impact {

struct CsvRow {
  unsigned Line = 0;
  /// The cells, without their quotes and without the spaces around them.
  std::vector<std::string> Cells;
  /// Whether the last cell has a quote that is never closed.
  bool IsCutShort = false;
};

class CsvReader {
public:
  CsvReader(StringRef Text, char Separator)
      : Rest(Text), Separator(Separator) {}

  std::optional<CsvRow> next();
  char separator() const { return Separator; }

private:
  std::string readCell(CsvRow &Row);

  StringRef Rest;
  char Separator;
  unsigned Line = 1;
};

/// Returns \p Text without white space, no-break spaces included, at its ends.
StringRef trimSpaces(StringRef Text);

/// Returns \p Cell without the apostrophe that csvText() may have put before
/// it.
StringRef unguarded(StringRef Cell);

} // namespace impact

#endif
