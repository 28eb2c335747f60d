// A harness of the project's own looks up its cases in a table. A case does not
// depend on the rows of the others.

#ifndef CLANG_IMPACT_LIB_SELECT_CASETABLES_H
#define CLANG_IMPACT_LIB_SELECT_CASETABLES_H

#include "clang-impact/Select/Selection.h"

namespace impact {

/// Returns the sorted places in \p Tests of the cases that \p Change cannot
/// reach, since it comes only from rows that name other cases.
std::vector<uint32_t> casesOfOtherRows(const SymbolChange &Change,
                                       const SelectionInput &In,
                                       ArrayRef<PlannedTest> Tests);

} // namespace impact

#endif
