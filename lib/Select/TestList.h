// The tests among which selection chooses.

#ifndef CLANG_IMPACT_LIB_SELECT_TESTLIST_H
#define CLANG_IMPACT_LIB_SELECT_TESTLIST_H

#include "clang-impact/Select/Selection.h"

namespace impact {

/// Returns the tests that there are now, in declared order, each with its
/// recording. Where no program could be asked, they are the baseline's, and one
/// more stands for all the cases that an entry or a program may have gained.
std::vector<PlannedTest> listTests(const SelectionInput &In);

} // namespace impact

#endif
