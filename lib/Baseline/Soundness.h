// Checks the numbers of a baseline that the rest of the library follows
// blindly.

#ifndef CLANG_IMPACT_LIB_BASELINE_SOUNDNESS_H
#define CLANG_IMPACT_LIB_BASELINE_SOUNDNESS_H

#include "clang-impact/Baseline/Baseline.h"

namespace impact {

bool isSound(const Function &F, size_t FileCount, BlockId BlockCount);
bool isSound(const CoverageMap &Map);
bool isSound(const BlockBits &Blocks, BlockId BlockCount);
/// Whether the members of \p Test are sound. Its Blocks are not checked.
bool isSound(const RecordedTest &Test);

/// Fails unless the parts of a baseline \p Agree.
Error checkAgreement(bool Agree);

} // namespace impact

#endif
