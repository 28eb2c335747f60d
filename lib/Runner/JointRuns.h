// Plans the runs in which cases share a process, so that one that leaves state
// behind can break a later one as it would under the entry's own runner.

#ifndef CLANG_IMPACT_LIB_RUNNER_JOINTRUNS_H
#define CLANG_IMPACT_LIB_RUNNER_JOINTRUNS_H

#include "Scheduler.h"

namespace impact {

/// Returns a task that runs the entry's command without a filter, and that no
/// case depends on for its result.
Task taskAsWritten(const EntryRun &Owner);

/// Makes \p Cases of \p Owner run in one process. Unless \p AlsoApart, that
/// takes the place of their own tasks.
void joinCases(EntryRun &Owner, std::vector<const TestInfo *> Cases,
               bool AlsoApart);

/// Makes \p Owner run as it is written. Unless \p AlsoApart, that takes the
/// place of its tasks, but for a few whose rank is below \p Urgent.
void joinEntry(EntryRun &Owner, size_t Urgent, bool AlsoApart);

} // namespace impact

#endif
