// Tells the rows in which a spreadsheet sums up its other rows.

#ifndef CLANG_IMPACT_LIB_CATALOG_TOTALS_H
#define CLANG_IMPACT_LIB_CATALOG_TOTALS_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// Whether \p Cell labels a row of totals, as "Total" and "Grand total:" do. So
/// does "Fares Total", if \p IsGroup holds for "Fares".
bool labelsTotals(StringRef Cell, function_ref<bool(StringRef)> IsGroup);

} // namespace impact

#endif
