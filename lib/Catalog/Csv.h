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
  /// Without quotes, and without the spaces around them.
  std::vector<std::string> Cells;
  /// The last cell has a quote that is never closed.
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

/// \p Text without white space, no-break spaces included, at its ends.
StringRef trimSpaces(StringRef Text);

/// \p Cell without the apostrophe that csvText() may have put before it.
StringRef unguarded(StringRef Cell);

} // namespace impact

#endif
