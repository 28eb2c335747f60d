// The changed code that each test may run, in its old and its new version.

#ifndef CLANG_IMPACT_LIB_SELECT_CHANGEDCODE_H
#define CLANG_IMPACT_LIB_SELECT_CHANGEDCODE_H

#include "clang-impact/Select/CodeComparison.h"

namespace impact {

struct ChangedCode {
  /// Symbols of the old and of the new program.
  std::vector<const Symbol *> Old, New;
};

/// The changes that bear on one module's list of cases.
struct ChangedCases {
  /// The tests that load the module.
  TestSet Loading;
  /// The registrations that are new, and those that have gone or moved.
  ChangedCode Added, Displaced;
};

/// The symbols of \p Other that \p S, which is of another version, stands for.
std::vector<const Symbol *> counterparts(const Symbol &S, const Program &Other);

/// For each recorded test, the symbols at which changes reach it.
std::vector<ChangedCode> findChangedCode(const CodeComparison &Code);

std::vector<ChangedCases> findChangedCases(const CodeComparison &Code);

/// The registrations of \p Whole that may make a case with one of \p Names.
std::vector<const Symbol *> registrationsNaming(ArrayRef<StringRef> Names,
                                                const Program &Whole);

} // namespace impact

#endif
