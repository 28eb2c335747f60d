#include "TestList.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace impact {

static bool repeatsOthers(const Baseline &Base, const TestInfo &Entry) {
  return llvm::is_contained(Base.Build.Outline.Repeating, Entry.Definition);
}

/// Whether \p Case shares its entry with other cases. The id of a case starts
/// with its entry, unless that holds no other.
static bool sharesItsEntry(const TestInfo &Case) {
  return Case.Id.starts_with(Case.Entry + "::");
}

namespace {

/// The recorded tests of the programs that have not been asked for their cases.
class UnlistedTests {
public:
  explicit UnlistedTests(const SelectionInput &In);

  /// Adds the recorded tests that \p Entry stands for, or else the entry as a
  /// new test.
  void addFor(const TestInfo &Entry, std::vector<PlannedTest> &Tests);
  void addRest(std::vector<PlannedTest> &Tests);

private:
  using Groups = llvm::MapVector<StringRef, std::vector<const RecordedTest *>>;

  const Baseline &Base;
  /// The recorded tests by entry, and by program for the entries that only a
  /// build of the program will show.
  Groups OfEntries, Undiscovered;
};

} // namespace

UnlistedTests::UnlistedTests(const SelectionInput &In) : Base(In.Base) {
  llvm::StringSet<> Entries;
  for (const TestInfo &Info : *In.Now.Tests)
    Entries.insert(Info.Entry);
  for (const RecordedTest &Test : Base.Tests)
    if (!Test.Manual && In.Now.Unlisted.contains(Test.Info.Program))
      (Entries.contains(Test.Info.Entry) ? OfEntries[Test.Info.Entry]
                                         : Undiscovered[Test.Info.Program])
          .push_back(&Test);
}

void UnlistedTests::addFor(const TestInfo &Entry,
                           std::vector<PlannedTest> &Tests) {
  if (OfEntries.contains(Entry.Entry)) {
    for (const RecordedTest *Was : OfEntries[Entry.Entry]) {
      TestInfo &Info = Tests.emplace_back(PlannedTest{Entry, Was}).Info;
      std::tie(Info.Id, Info.Name, Info.Kind) =
          std::tie(Was->Info.Id, Was->Info.Name, Was->Info.Kind);
    }
  } else if (namesPlaceholder(Entry.Entry) &&
             Undiscovered.contains(Entry.Program)) {
    for (const RecordedTest *Was :
         std::exchange(Undiscovered[Entry.Program], {}))
      Tests.push_back({Was->Info, Was});
  } else if (!repeatsOthers(Base, Entry)) {
    Tests.push_back({Entry});
  }
}

void UnlistedTests::addRest(std::vector<PlannedTest> &Tests) {
  for (const auto &Some : llvm::make_second_range(Undiscovered))
    for (const RecordedTest *Was : Some)
      // Any other entry has been deleted.
      if (Was->Info.Kind != Framework::None && !sharesItsEntry(Was->Info))
        Tests.push_back({Was->Info, Was});
}

static std::vector<PlannedTest> matchListed(const SelectionInput &In) {
  const Baseline &Base = In.Base;
  llvm::StringMap<const RecordedTest *> ById;
  for (const RecordedTest &Test : Base.Tests)
    if (!Test.Manual)
      ById[Test.Info.Id] = &Test;
  UnlistedTests Unlisted(In);
  std::vector<PlannedTest> Tests;
  for (const TestInfo &Info : *In.Now.Tests)
    if (In.Now.Unlisted.contains(Info.Program))
      Unlisted.addFor(Info, Tests);
    else if (const RecordedTest *Was = ById.lookup(Info.Id);
             Was || !Base.Imported)
      Tests.push_back({Info, Was});
    else
      Tests.push_back({Info, ById.lookup(Info.Name)});
  Unlisted.addRest(Tests);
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
    if ((In.Now.Tests && !In.Now.Unlisted.contains(Info.Program)) ||
        !Added.insert(Info.Entry).second)
      return;
    Info.Id = Info.Entry + " (new tests)";
    Info.Name = Info.Entry;
    Info.Kind = Framework::None;
    Tests.push_back({.Info = std::move(Info), .StandsFor = Registration});
  };
  auto AddBeside = [&](const TestSet &Loaders, const Symbol *Registration) {
    for (uint32_t Number : Loaders) {
      const TestInfo &Info = In.Base.Tests[Number].Info;
      if (!Recorded.isWholeProgram(Number))
        Add(sharesItsEntry(Info) ? Info : entryForProgram(Info.Program),
            Registration);
    }
  };

  for (const RegistrationChange &New : Changes.Registrations)
    if (New.IsNew)
      AddBeside(Recorded.testsLoading(*New.Where), New.Subject);
  for (const Symbol *Growing : Recorded.growingRegistrations(Changes.Symbols))
    AddBeside(Recorded.testsLoading(*Growing), Growing);

  // Any file may give a case to a runner that finds its cases for itself.
  for (const RecordedTest &Test : In.Base.Tests)
    if (Known.insert(Test.Info.Entry).second &&
        Test.Info.Kind != Framework::None && !registersCases(Test.Info.Kind) &&
        !In.Now.ChangedFiles().empty())
      Add(Test.Info, nullptr);
  for (const TestInfo &Entry : In.Now.Entries) {
    Programs.insert(Entry.Program);
    if (!Known.contains(Entry.Entry) && !repeatsOthers(In.Base, Entry))
      Add(Entry, nullptr);
  }
  for (const PlannedTest &Test : Tests)
    if (!Test.Recorded)
      Programs.insert(Test.Info.Program);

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
  std::vector<PlannedTest> Tests =
      In.Now.Tests ? matchListed(In) : assumeRecorded(In);
  if (In.Code && !In.Base.Imported && (!In.Now.Tests || In.Now.Build.IsPartial))
    addStandIns(In, Tests);
  if (In.Now.LeavesOut)
    llvm::erase_if(Tests, [&](const PlannedTest &Test) {
      // A test without a definition stands for entries that have yet to be
      // named.
      return !Test.manual() && Test.Info.Definition &&
             In.Now.LeavesOut(Test.Info.Entry);
    });
  return Tests;
}

} // namespace impact
