// What an entry's properties mean, as CTest has it.

#ifndef CLANG_IMPACT_LIB_RUNNER_RULES_H
#define CLANG_IMPACT_LIB_RUNNER_RULES_H

#include "Process.h"
#include "clang-impact/Runner/Outcome.h"
#include "clang-impact/Runner/Suite.h"

namespace impact {

/// The absolute path of the program; empty if it is not on PATH.
std::string programOf(const Entry &Test);

Launch launchOf(const Entry &Test, const RunOptions &Options);

/// The time limit of \p Test in seconds; 0 is no limit.
double timeLimitOf(const Entry &Test, const RunOptions &Options);

/// Why the entry cannot be started; empty if it can.
std::string obstacleTo(const Entry &Test);

/// Whether the entry's rules can be applied to each case, and to several.
bool judgesCasesAlone(const Entry &Test);
bool judgesBatches(const Entry &Test);

Outcome judge(const Entry &Test, const Ending &Ended);

/// Converts a regular expression of CMake's to the form that llvm::Regex takes.
std::string toExtendedRegex(StringRef Pattern);

/// Returns \p Output, or only its start and its end if it is too long to show.
std::string abridge(StringRef Output);

} // namespace impact

#endif
