// What people know about their tests: features, values and costs.

#ifndef CLANG_IMPACT_CATALOG_CATALOG_H
#define CLANG_IMPACT_CATALOG_CATALOG_H

#include "clang-impact/Support/LLVM.h"
#include <optional>
#include <string>
#include <vector>

namespace impact {

/// One row of the file. An empty cell gives an empty string, or no number.
struct CatalogRow {
  /// The line of the file on which the row starts.
  unsigned Line = 0;
  /// A test's name or id, or a glob of them.
  std::string Test;
  std::string Feature;
  std::optional<double> Value;
  /// Both costs are in seconds.
  std::optional<double> RunCost, MaintenanceCost;
  /// One cell for each of Catalog::FurtherColumns.
  std::vector<std::string> Further;
};

struct Catalog {
  /// The headings that mean nothing to us, as they were written.
  std::vector<std::string> FurtherColumns;
  std::vector<CatalogRow> Rows;
};

/// Reads a CSV file as a spreadsheet saves it. With \p NeedFeatures it is an
/// error if there is no `feature` column.
Expected<Catalog> readCatalog(StringRef Path, bool NeedFeatures = false);

struct TestNames {
  StringRef Name, Id;
};

/// Which row belongs to which test. It points into the Catalog that was
/// matched.
struct CatalogMatch {
  /// For each test, the last row that matches its name or its id, or null.
  std::vector<const CatalogRow *> RowOfTest;
  /// The rows that match no test, in order, less a spreadsheet's rows of
  /// totals.
  std::vector<const CatalogRow *> Unmatched;
};

CatalogMatch matchCatalog(const Catalog &Table, ArrayRef<TestNames> Tests);

/// Returns the seconds in a cost such as "90", "1.5m" or "3d". The units are
/// ms, s, m, h, and d for a person-day of 8 hours. An error quotes \p Text, and
/// leaves it to the caller to say where that came from.
Expected<double> parseCost(StringRef Text);

/// Returns \p Text as a field of a comma-separated file, in a form that a
/// spreadsheet takes neither for a formula nor for a number or a date.
std::string csvText(StringRef Text);

} // namespace impact

#endif
