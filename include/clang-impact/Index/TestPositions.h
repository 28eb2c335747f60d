// The positions that macros give to a test framework are in no fingerprint.

#ifndef CLANG_IMPACT_INDEX_TESTPOSITIONS_H
#define CLANG_IMPACT_INDEX_TESTPOSITIONS_H

#include "clang-impact/Index/Facts.h"

namespace impact {

/// Returns the use that code has when it asks a framework where a case or a
/// failure is.
inline Use useOfTestPositions() {
  return {nameKey("(the positions of tests)"), Use::Kind::Named};
}

} // namespace impact

#endif
