#include "TestList.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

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

/// What stands for the new cases of a program whose cases each have an entry.
static TestInfo entryForProgram(StringRef Program) {
  return {.Entry = llvm::sys::path::filename(Program).str(),
          .Program = Program.str()};
}

static const Symbol *firstRegistration(const Program &Whole,
                                       const LinkedModule &Module) {
  for (UnitId Id : Module.Units)
    for (const Shared<Symbol> &S : Whole.units()[Id]->Symbols)
      if (S->Purpose == Role::Registration)
        return S.get();
  return nullptr;
}

static void addStandIns(const SelectionInput &In,
                        std::vector<PlannedTest> &Tests) {
  const CodeDependents &Recorded = In.Code->Recorded;
  const Difference &Changes = In.Code->Changes;
  llvm::StringSet<> Known, Added, Programs;
  auto Add = [&](TestInfo Info, const Symbol *Registration) {
    if (!Added.insert(Info.Entry).second)
      return;
    Info.Id = Info.Entry + " (new tests)";
    Info.Name = Info.Entry;
    Info.Kind = Framework::None;
    Tests.push_back({.Info = std::move(Info), .StandsFor = Registration});
  };
  auto AddBeside = [&](const TestSet &Loaders, const Symbol *Registration) {
    for (uint32_t Number : Loaders) {
      const TestInfo &Info = In.Base.Tests[Number].Info;
      // The id of a case starts with its entry, unless that holds no other.
      if (!Recorded.isWholeProgram(Number))
        Add(StringRef(Info.Id).starts_with(Info.Entry + "::")
                ? Info
                : entryForProgram(Info.Program),
            Registration);
    }
  };

  for (const RegistrationChange &New : Changes.Registrations)
    if (New.IsNew)
      AddBeside(Recorded.testsLoading(*New.Where), New.Subject);
  for (const Symbol *Growing : Recorded.growingRegistrations(Changes.Symbols))
    AddBeside(Recorded.testsLoading(*Growing), Growing);

  for (const RecordedTest &Test : In.Base.Tests)
    Known.insert(Test.Info.Entry);
  for (const TestInfo &Entry : In.Now.Entries) {
    Programs.insert(Entry.Program);
    if (!Known.contains(Entry.Entry))
      Add(Entry, nullptr);
  }

  // Discovery makes no entry for a program until that has been built with a
  // case.
  for (const LinkedModule &Module : Recorded.Old.modules()) {
    bool Gains = llvm::any_of(Changes.Registrations, [&](const auto &Change) {
      return Change.IsNew && Change.Where == &Module;
    });
    if (!Gains || !Recorded.testsLoading(Module).empty())
      Programs.insert(Module.Recipe.Path);
  }
  for (const LinkedModule &Module : In.Code->New.modules())
    if (StringRef Path = Module.Recipe.Path;
        !Programs.contains(Path) && !Path.starts_with(UnknownModule))
      if (const Symbol *First = firstRegistration(In.Code->New, Module))
        Add(entryForProgram(Path), First);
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
