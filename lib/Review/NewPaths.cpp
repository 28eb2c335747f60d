#include "NewPaths.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace impact {

NewPaths::NewPaths(VersionPair &Versions, const WorkTree &Now)
    : Versions(Versions), Work(Versions.Code.New) {
  const Difference &Changes = Versions.Code.Changes;
  addNewCases();
  addNewEntries(Now);
  std::set<std::pair<const Symbol *, const Symbol *>> Done;
  for (const SymbolChange &Change : Changes.Symbols) {
    if (!Change.Old || !Change.New)
      continue;
    if (!Versions.Code.Recorded.Counts.hasCoverage(*Change.Old))
      addChangedData(Change);
    else if (Done.emplace(Change.Old, Change.New).second)
      addChangedFunction(Change);
  }
  for (const ModuleChange &Change : Changes.Modules)
    addStartUp(Change.Subject, *Change.Where);
  for (const UnprovenStart &Start : Changes.Starts)
    addStartUp(Start.Initializer, *Start.Where);

  while (!Open.empty()) {
    const Symbol *User = Open.back();
    Open.pop_back();
    for (const Piece &Part : User->Pieces)
      for (Use Used : Part.Uses)
        forEachUsed(*User, Used, [&](const Symbol *Target) {
          auto [Known, IsNew] = Nodes.try_emplace(Target);
          Known->second.Users.push_back(User);
          if (IsNew)
            Open.push_back(Target);
        });
  }
}

void NewPaths::forEachUsed(const Symbol &User, Use Used,
                           function_ref<void(const Symbol *)> Visit) const {
  if (Used.isResolved())
    for (const Symbol *Target : Work.definitions(Used.Key))
      if (Work.canSee(&User, Target))
        Visit(Target);
}

void NewPaths::enter(const Symbol *Target) {
  auto [Known, IsNew] = Nodes.try_emplace(Target);
  Known->second.Starts.push_back(Starts.size() - 1);
  if (IsNew)
    Open.push_back(Target);
}

/// Returns the pattern for the names of a registration's cases without its
/// escapes, or the registration's place if the names are unknown.
static std::string nameOfCases(const Symbol &Registration) {
  if (Registration.TestNames == "*")
    return Registration.File + ":" + std::to_string(Registration.Lines.First);
  std::string Name;
  bool IsEscaped = false;
  for (char C : Registration.TestNames)
    if (IsEscaped = !IsEscaped && C == '\\'; !IsEscaped)
      Name += C;
  return Name;
}

/// Starts a path at each registration of cases that the baseline lacks.
void NewPaths::addNewCases() {
  if (llvm::all_of(Versions.Code.Changes.Registrations,
                   [](auto &Change) { return !Change.IsNew; }) &&
      llvm::all_of(Work.modules(), [&](const LinkedModule &Module) {
        return Versions.program(Recorded).findModule(Module.Recipe.Path);
      }))
    return;
  // The key of a registration may change whenever a line is added above it.
  auto Identity = [](const Symbol &S) {
    return std::tuple<StringRef, StringRef, StringRef, Digest>(
        S.File, S.TestNames, S.TestPrefix, S.TestNames == "*" ? S.Key : 0);
  };
  std::set<std::tuple<StringRef, StringRef, StringRef, Digest>> Known;
  for (const Symbol *S : Versions.program(Recorded).symbols())
    if (S->Purpose == Role::Registration)
      Known.insert(Identity(*S));
  for (const Symbol *S : Work.symbols()) {
    if (S->Purpose != Role::Registration || S->TestNames.empty() ||
        StringRef(S->TestNames).contains("DISABLED") ||
        Known.contains(Identity(*S)))
      continue;
    Starts.push_back({.NewTest = nameOfCases(*S), .IsTest = true});
    enter(S);
    for (Digest Body : S->TestBodies)
      forEachUsed(*S, {Body}, [&](const Symbol *Target) { enter(Target); });
  }
}

/// Starts a path at the `main` of each entry that the baseline lacks.
void NewPaths::addNewEntries(const WorkTree &Now) {
  const Baseline &Base = Versions.Code.Recorded.Base;
  // Imported tests need not have the names of the entries.
  if (Base.Imported)
    return;
  llvm::StringSet<> Known;
  for (const RecordedTest &Test : Base.Tests)
    Known.insert(Test.Info.Entry);
  for (const TestInfo &Test : Now.Tests ? *Now.Tests : Now.Entries) {
    if (registersCases(Test.Kind) || !Known.insert(Test.Entry).second ||
        llvm::is_contained(Base.Build.Outline.Repeating, Test.Definition))
      continue;
    const LinkedModule *Module = Work.findModule(Test.Program);
    if (!Module)
      continue;
    Starts.push_back({.NewTest = Test.Entry, .IsTest = true});
    for (UnitId Id : Module->Units)
      for (const Shared<Symbol> &S : Work.units()[Id]->Symbols)
        if (S->Purpose == Role::Hook && S->Name == "main")
          enter(S.get());
  }
}

static bool uses(const Piece &Part, Digest Key) {
  return std::ranges::binary_search(Part.Uses, Key, {}, &Use::Key);
}

/// Starts a path at each changed piece of a function, for the tests that ran
/// the piece. In the code under test, only uses that are new count.
void NewPaths::addChangedFunction(const SymbolChange &Change) {
  const Symbol &Was = *Change.Old, &Is = *Change.New;
  bool IsTest = !Versions.Rules.CodeUnderTest.contains(Is.File) &&
                Versions.isRewritten(Change);
  // A new lambda may have the key of an old one, so its use need not look new.
  std::vector<const Symbol *> NewLambdas;
  for (const Symbol *S : Versions.file(Other, Is.File).Symbols)
    if (Is.Pieces[0].Begin < S->Pieces[0].Begin &&
        S->Pieces[0].End < Is.Pieces[0].End &&
        Versions.counterparts(Other, *S).empty())
      NewLambdas.push_back(S);
  for (auto [Number, Origin, Part] :
       llvm::enumerate(Versions.origins(Was, Is), Is.Pieces)) {
    if (Origin.IsSame || Versions.testsRunning(Was, Origin.Piece).empty())
      continue;
    Starts.push_back(
        {.Tests = Versions.testsRunning(Was, Origin.Piece), .IsTest = IsTest});
    for (Use Used : Part.Uses)
      if (IsTest || !uses(Was.Pieces[Origin.Piece], Used.Key))
        forEachUsed(Is, Used, [&](const Symbol *Target) { enter(Target); });
    for (const Symbol *Lambda : NewLambdas)
      if (pieceAt(Is, Lambda->Pieces[0].Begin) == Number)
        enter(Lambda);
  }
}

/// Starts a path at the new uses of a symbol without coverage, such as a table
/// of functions, for the tests that its change reaches.
void NewPaths::addChangedData(const SymbolChange &Change) {
  std::vector<const Symbol *> Targets;
  for (const Piece &Part : Change.New->Pieces)
    for (Use Used : Part.Uses)
      if (llvm::none_of(
              Change.Old->Pieces,
              [&](const Piece &Was) { return uses(Was, Used.Key); }) &&
          // Each slot of a vtable has a change and callers of its own.
          (Change.Old->Kind != SymbolKind::VTable ||
           Part.Fingerprint == Change.Old->Pieces[Change.Piece].Fingerprint))
        forEachUsed(*Change.New, Used,
                    [&](const Symbol *Target) { Targets.push_back(Target); });
  if (Targets.empty())
    return;
  Starts.push_back({.Tests = Versions.testsReachedBy({&Change})});
  for (const Symbol *Target : Targets)
    enter(Target);
}

/// Starts a path at an initializer, for the tests that load its module.
void NewPaths::addStartUp(const Symbol *Subject, const LinkedModule &Where) {
  if (!Subject || !llvm::is_contained(Work.definitions(Subject->Key), Subject))
    return;
  Starts.push_back({.Tests = Versions.Code.Recorded.testsLoading(Where)});
  enter(Subject);
}

bool NewPaths::wasRun(const Symbol &S) {
  return !S.LinkNames.empty() &&
         llvm::any_of(Versions.counterparts(Other, S), [&](const Symbol *Was) {
           return !Versions.testsRunning(*Was, 0).empty();
         });
}

const Arrivals &
NewPaths::testsComingTo(const std::vector<const Symbol *> &Targets) {
  auto [Known, IsNew] = Answers.try_emplace(Targets);
  Arrivals &Found = Known->second;
  if (!IsNew)
    return Found;
  for (bool FromTests : {true, false}) {
    llvm::SetVector<const Symbol *> Seen;
    auto Visit = [&](const Symbol *S) {
      if (Nodes.contains(S) && (FromTests || !wasRun(*S)))
        Seen.insert(S);
    };
    for (const Symbol *Target : Targets)
      for (const Symbol *S : Work.definitions(Target->Key))
        if (S->File == Target->File)
          Visit(S);
    std::set<size_t> Reached;
    for (size_t I = 0; I < Seen.size(); ++I) {
      const Node &Here = Nodes.find(Seen[I])->second;
      Reached.insert(Here.Starts.begin(), Here.Starts.end());
      llvm::for_each(Here.Users, Visit);
    }
    for (size_t Number : Reached)
      if (const Start &From = Starts[Number]; From.IsTest == FromTests) {
        llvm::append_range(Found.Recorded, From.Tests);
        if (!From.NewTest.empty())
          Found.New.push_back(From.NewTest);
      }
  }
  sortUnique(Found.Recorded);
  sortUnique(Found.New);
  return Found;
}

} // namespace impact
