#include "TestList.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static std::vector<PlannedTest> matchListed(const Baseline &Base,
                                            ArrayRef<TestInfo> Listed) {
  llvm::StringMap<const RecordedTest *> ById;
  for (const RecordedTest &Test : Base.Tests)
    if (!Test.Manual)
      ById[Test.Info.Id] = &Test;
  std::vector<PlannedTest> Tests;
  for (const TestInfo &Info : Listed) {
    const RecordedTest *Was = ById.lookup(Info.Id);
    Tests.push_back(
        {Info, Was || !Base.Imported ? Was : ById.lookup(Info.Name)});
  }
  for (const RecordedTest &Test : Base.Tests)
    if (Test.Manual)
      Tests.push_back({Test.Info, &Test});
  return Tests;
}

static std::vector<PlannedTest> assumeRecorded(const SelectionInput &In) {
  llvm::StringMap<const TestInfo *> Entries;
  for (const TestInfo &Entry : In.Now.Entries)
    Entries[Entry.Entry] = &Entry;
  std::vector<PlannedTest> Tests;
  Tests.reserve(In.Base.Tests.size());
  for (const RecordedTest &Test : In.Base.Tests) {
    TestInfo &Info = Tests.emplace_back(PlannedTest{Test.Info, &Test}).Info;
    if (const TestInfo *Entry = Entries.lookup(Info.Entry))
      std::tie(Info.Fixtures, Info.SetUps) =
          std::tie(Entry->Fixtures, Entry->SetUps);
  }
  return Tests;
}

static void addStandIns(const SelectionInput &In,
                        std::vector<PlannedTest> &Tests) {
  const CodeDependents &Recorded = In.Code->Recorded;
  llvm::StringSet<> Known, Added;
  auto Add = [&](TestInfo Info, const Symbol *Registration) {
    if (!Added.insert(Info.Entry).second)
      return;
    Info.Id = Info.Entry + " (new tests)";
    Info.Name = Info.Entry;
    Info.Kind = Framework::None;
    Tests.push_back({.Info = std::move(Info), .StandsFor = Registration});
  };
  for (const RecordedTest &Test : In.Base.Tests)
    Known.insert(Test.Info.Entry);
  for (const RegistrationChange &New : In.Code->Changes.Registrations)
    for (uint32_t Number : Recorded.testsLoading(*New.Where))
      // An entry with the name of its case can hold no other.
      if (const TestInfo &Info = In.Base.Tests[Number].Info;
          New.IsNew && !Recorded.isWholeProgram(Number) &&
          Info.Entry != Info.Name)
        Add(Info, New.Subject);
  for (const TestInfo &Entry : In.Now.Entries)
    if (!Known.contains(Entry.Entry))
      Add(Entry, nullptr);
}

std::vector<PlannedTest> listTests(const SelectionInput &In) {
  if (In.Now.Tests)
    return matchListed(In.Base, *In.Now.Tests);
  std::vector<PlannedTest> Tests = assumeRecorded(In);
  if (In.Code && !In.Base.Imported)
    addStandIns(In, Tests);
  return Tests;
}

} // namespace impact
