#include "JointRuns.h"
#include "Rules.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

Task taskAsWritten(const EntryRun &Owner) {
  return {.Test = Owner.Tests.front(),
          .Alone = true,
          .Joint = {.Cases = Owner.Tests, .AsWritten = true}};
}

/// Puts \p Joined in place of the waiting tasks that \p Replaces picks, or else
/// after all.
static void addTask(EntryRun &Owner, Task Joined, bool AlsoApart,
                    function_ref<bool(const Task &)> Replaces) {
  // A rule that skips by output or exit status is applied to each case alone.
  AlsoApart |= !judgesBatches(*Owner.Source);
  std::deque<Task> Kept;
  std::optional<size_t> Place;
  for (Task &Each : Owner.Waiting) {
    if (!Place)
      Joined.Rank = Each.Rank;
    if (AlsoApart || Each.isJoint() || !Replaces(Each)) {
      Kept.push_back(std::move(Each));
    } else {
      Place = Place.value_or(Kept.size());
      Joined.Joint.Owed.push_back(Each.Test);
    }
  }
  llvm::sort(Joined.Joint.Owed);
  Kept.insert(Kept.begin() + Place.value_or(Kept.size()), std::move(Joined));
  Owner.Waiting = std::move(Kept);
  Owner.HasJointRun = true;
}

void joinCases(EntryRun &Owner, std::vector<const TestInfo *> Cases,
               bool AlsoApart) {
  sortUnique(Cases);
  auto IsMember = [&](const Task &Each) {
    return llvm::binary_search(Cases, Each.Test);
  };
  if (Cases.size() < 2 || llvm::none_of(Owner.Waiting, IsMember))
    return;
  size_t Bytes = 0;
  for (const TestInfo *Case : Cases)
    Bytes += filterBytes(*Case);
  Task Joined = taskAsWritten(Owner);
  if (Cases.size() < Owner.Tests.size() && Bytes < MostFilterBytes) {
    Joined.Test = Cases.front();
    Joined.Joint = {.Cases = Cases};
  }
  addTask(Owner, std::move(Joined), AlsoApart, IsMember);
}

void joinEntry(EntryRun &Owner, size_t Urgent, bool AlsoApart) {
  // A case that goes ahead runs twice, and so only a few may.
  size_t Size = Owner.Tests.size();
  size_t Ahead = llvm::count_if(
      Owner.Waiting, [&](const Task &Each) { return Each.Rank < Urgent; });
  bool Few = Ahead < Size && Ahead <= std::max<size_t>(3, Size / 4);
  addTask(Owner, taskAsWritten(Owner), AlsoApart,
          [&](const Task &Each) { return !Few || Each.Rank >= Urgent; });
}

} // namespace impact
