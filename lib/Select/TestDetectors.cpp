// What makes a test run that lies with the test itself.

#include "Detectors.h"

namespace impact {

using Kind = Cause::Kind;

/// Notes each test for which \p CauseOf gives a cause.
static void
examine(ArrayRef<PlannedTest> Tests, ChangedResources &Found,
        function_ref<std::optional<Cause>(const PlannedTest &)> CauseOf) {
  for (uint32_t Number = 0; Number < Tests.size(); ++Number)
    if (std::optional<Cause> Why = CauseOf(Tests[Number]))
      Found.push_back({TestResource{Number}, std::move(*Why)});
}

void detectRequestedTests(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                          ChangedResources &Found) {
  const NameGlobs &Wanted = In.Rules.AlwaysRun;
  examine(Tests, Found, [&](const PlannedTest &Test) -> std::optional<Cause> {
    if (Wanted.matches(Test.Info.Name) || Wanted.matches(Test.Info.Id) ||
        Wanted.matches(Test.Info.Entry))
      return Cause{Kind::AlwaysRun};
    return std::nullopt;
  });
}

void detectNewTests(const SelectionInput &, ArrayRef<PlannedTest> Tests,
                    ChangedResources &Found) {
  examine(Tests, Found, [](const PlannedTest &Test) -> std::optional<Cause> {
    if (Test.Recorded)
      return std::nullopt;
    if (const Symbol *From = Test.StandsFor)
      return Cause{.What = Kind::UnlistedTests,
                   .Detail =
                       From->File + ":" + std::to_string(From->Lines.First)};
    return Cause{Kind::NewTest};
  });
}

static std::optional<Cause> doubtAbout(const RecordedTest &Was) {
  if (!Was.Incomplete.empty())
    return Cause{.What = Kind::Incomplete, .Detail = Was.Incomplete};
  if (Was.Result == Verdict::Flaky)
    return Cause{Kind::RecordedFlaky};
  if (Was.Result == Verdict::Skipped)
    return Cause{Kind::RecordedSkipping};
  if (isFailure(Was.Result))
    return Cause{Kind::RecordedFailing};
  return std::nullopt;
}

/// Notes the tests whose recording or last result cannot vouch for them. A test
/// is skipped only if it was seen to pass as it is now.
void detectUnprovenTests(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                         ChangedResources &Found) {
  examine(Tests, Found, [](const PlannedTest &Test) -> std::optional<Cause> {
    if (Test.Recorded && Test.Recorded->Due)
      return Cause{Kind::Due};
    return std::nullopt;
  });
  const auto &Failed = In.Now.FailedLately;
  examine(Tests, Found, [&](const PlannedTest &Test) -> std::optional<Cause> {
    if (!Test.Recorded)
      return std::nullopt;
    if (std::optional<Cause> Doubt = doubtAbout(*Test.Recorded))
      return Doubt;
    if (!Failed)
      return Cause{Kind::FailuresUnknown};
    // An entry that failed as a whole does not say which case it was.
    if (llvm::binary_search(*Failed, Test.Info.Id) ||
        llvm::binary_search(*Failed, Test.Info.Entry))
      return Cause{Kind::FailedLately};
    return std::nullopt;
  });
}

void detectRedefinedTests(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                          ChangedResources &Found) {
  if (In.Base.Imported)
    return;
  llvm::StringMap<const TestInfo *> Entries;
  for (const TestInfo &Entry : In.Now.Entries)
    Entries[Entry.Entry] = &Entry;
  examine(Tests, Found, [&](const PlannedTest &Test) -> std::optional<Cause> {
    const TestInfo *Is =
        In.Now.Tests ? &Test.Info : Entries.lookup(Test.Info.Entry);
    if (!Test.Recorded || Test.manual() || !Is)
      return std::nullopt;
    const TestInfo &Was = Test.Recorded->Info;
    // CTest gives no command for a program that is not built.
    if ((!Is->Program.empty() && Is->Definition != Was.Definition) ||
        Is->SetUps != Was.SetUps)
      return Cause{Kind::Redefined, Test.Info.Entry};
    return std::nullopt;
  });
}

} // namespace impact
