// What the ways to find a change have in common.

#ifndef CLANG_IMPACT_LIB_DIFF_COMPARE_H
#define CLANG_IMPACT_LIB_DIFF_COMPARE_H

#include "clang-impact/Diff/Change.h"

namespace impact {

inline StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

/// Completes \p Files, which have paths and texts: joins deleted and new files
/// into renames, finds the edits, drops what is unchanged, and sorts.
Expected<Change> completeChange(Change Files);

} // namespace impact

#endif
