#include "Disturbances.h"
#include "ChangedCode.h"
#include "clang-impact/Graph/SharedState.h"
#include "clang-impact/Index/ProcessState.h"
#include "llvm/ADT/MapVector.h"

namespace impact {
namespace {

/// What the walks over all entries share.
struct StateContext {
  explicit StateContext(const CodeComparison &Code)
      : Code(Code), Old(Code.Recorded.Old), New(Code.New),
        ByTest(findChangedCode(Code)), Lists(findChangedCases(Code)),
        Approaches(Code.Recorded.functionsLeadingTo(Code.Changes.Symbols)) {
    std::vector<SymbolChange> Accesses;
    for (const Symbol *S : Code.Recorded.Old.symbols())
      if (Old.isWritten(S))
        Accesses.push_back({SymbolChange::Kind::Edited, S, S});
    for (const Symbol *Writer : Old.writers())
      Accesses.push_back({SymbolChange::Kind::Edited, Writer, Writer});
    Deciders = Code.Recorded.functionsLeadingTo(Accesses);
  }

  const CodeComparison &Code;
  StateGraph Old, New;
  std::vector<ChangedCode> ByTest;
  std::vector<ChangedCases> Lists;
  /// The functions from which some way leads to changed code.
  std::vector<const Symbol *> Approaches;
  /// The functions from which some way leads to state.
  std::vector<const Symbol *> Deciders;
};

/// Returns the recorded ones of \p Cases that have lost their turn, as indices
/// into \p Cases. A framework may sort its cases by file or by name.
std::vector<unsigned> outOfTurn(const Baseline &Base,
                                ArrayRef<PlannedTest> Tests,
                                ArrayRef<uint32_t> Cases) {
  // Imported coverage does not tell in which order its tests ran.
  if (Base.Imported)
    return {};
  std::vector<unsigned> Now, Moved;
  for (unsigned Place = 0; Place < Cases.size(); ++Place)
    if (Tests[Cases[Place]].Recorded)
      Now.push_back(Place);
  std::vector<unsigned> Before = Now;
  std::ranges::sort(
      Before, {}, [&](unsigned Place) { return Tests[Cases[Place]].Recorded; });
  for (auto [Was, Is] : llvm::zip_equal(Before, Now))
    if (Was != Is)
      Moved.push_back(Is);
  return Moved;
}

/// Goes through the cases of one entry in their order, and keeps track of the
/// state that may be otherwise than when they were recorded. A *place* is an
/// index into those cases.
class EntryWalk {
public:
  EntryWalk(const StateContext &Context, ArrayRef<PlannedTest> Tests,
            ArrayRef<uint32_t> Cases, Disturbances &Result)
      : Context(Context), Recorded(Context.Code.Recorded), Tests(Tests),
        Cases(Cases), Result(Result), Involved(Cases.size()),
        Writers(Cases.size()) {
    for (unsigned Place = 0; Place < Cases.size(); ++Place) {
      const PlannedTest &Test = caseAt(Place);
      Involved[Place] = Test.Affected || !Test.Recorded;
      if (Test.Affected)
        LastChanged = Place;
      if (Test.Recorded)
        Places[Test.Recorded - Recorded.Base.Tests.data()] = Place;
    }
  }

  void run() {
    ChangedCode Added, Displaced;
    for (const ChangedCases &List : Context.Lists)
      if (placesOf(List.Loading).any()) {
        llvm::append_range(Added.New, List.Added.New);
        llvm::append_range(Displaced.Old, List.Displaced.Old);
      }
    std::vector<unsigned> Moved = outOfTurn(Recorded.Base, Tests, Cases);
    findLoadedUnits();
    llvm::BitVector Near(Cases.size());
    for (const Symbol *Function : Context.Approaches)
      Near |= casesComingTo(*Function);
    if (Involved.none() && Displaced.Old.empty() && Moved.empty() &&
        Near.none())
      return;
    for (const Symbol *Writer : Context.Old.writers())
      for (llvm::BitVector Running = casesComingTo(*Writer);
           unsigned Place : Running.set_bits())
        Writers[Place].push_back(Writer);
    for (const Symbol *Decider : Context.Deciders)
      if (llvm::BitVector Running = casesComingTo(*Decider); Running.any())
        Undecided.emplace_back(Decider, std::move(Running));

    addSteeredCases(Near);
    for (unsigned Place : Moved)
      llvm::append_range(Displaced.Old, Writers[Place]);
    Followed Apart;
    followChange(Displaced, std::nullopt, /*Reader=*/0, Apart);
    followNewCases(std::move(Added));
    for (unsigned Place = 0; Place < Cases.size(); ++Place)
      if (Involved[Place] && caseAt(Place).Recorded)
        followCase(Place);
    addPreparers();

    if (!Interfering || Involved.count() < 2)
      return;
    std::vector<uint32_t> &Group = Result.Together.emplace_back();
    for (unsigned Place : Involved.set_bits())
      Group.push_back(Cases[Place]);
  }

private:
  /// The symbols of each version whose effects have been followed.
  struct Followed {
    SymbolSet Old, New;
  };
  /// The place of a case that disturbs; nothing if that is unknown.
  using Origin = std::optional<unsigned>;

  const PlannedTest &caseAt(unsigned Place) const {
    return Tests[Cases[Place]];
  }

  llvm::BitVector placesOf(const TestSet &Some) const {
    llvm::BitVector Found(Cases.size());
    for (uint32_t Test : Some)
      if (auto Known = Places.find(Test); Known != Places.end())
        Found.set(Known->second);
    return Found;
  }

  /// Whether \p S runs before the first case. Such code is in the coverage of
  /// all cases, which then says nothing about what a case does itself.
  bool runsAtStart(const Symbol *S) {
    if (!Context.Old.mayRunAtStart(S))
      return false;
    auto [Known, IsNew] = AtStart.try_emplace(S);
    if (IsNew)
      Known->second =
          placesOf(Recorded.testsRunning(*S, 0)).count() == Places.size();
    return Known->second;
  }

  void findLoadedUnits() {
    Loaded.resize(Recorded.Old.units().size());
    for (const LinkedModule &Module : Recorded.Old.modules())
      if (placesOf(Recorded.testsLoading(Module)).any())
        for (UnitId Id : Module.Visible)
          Loaded.set(Id);
  }

  llvm::BitVector casesComingTo(const Symbol &S) {
    if (llvm::is_contained(Recorded.Old.definitions(S.Key), &S) &&
        llvm::none_of(Recorded.Old.unitsOf(&S),
                      [&](UnitId Id) { return Loaded[Id]; }))
      return llvm::BitVector(Cases.size());
    return placesOf(Recorded.testsComingTo(
        S, [&](const Symbol *F) { return runsAtStart(F); }));
  }

  const llvm::BitVector &usersOf(const Symbol *Variable) {
    auto [Known, IsNew] = Users.try_emplace(Variable);
    if (IsNew)
      Known->second = casesComingTo(*Variable);
    return Known->second;
  }

  const StateSet &writtenBy(const Symbol *Writer) {
    auto [Known, IsNew] = Written.try_emplace(Writer);
    if (IsNew)
      Known->second = Context.Old.writtenBy(*Writer);
    return Known->second;
  }

  /// Selects the cases that an earlier one may steer to changed code. A case is
  /// recorded alone. After another that has written what it reads, it may come
  /// to changed code that its coverage does not show: by another branch, or
  /// through a callback or an object that the other has left.
  void addSteeredCases(const llvm::BitVector &Near) {
    SymbolSet Done, Handed;
    for (unsigned Place = 0; Place < Cases.size(); ++Place)
      for (const Symbol *Writer : Writers[Place]) {
        const StateSet &State = writtenBy(Writer);
        if (altersEnvironment(State.ProcessWide) && Done.insert(Writer).second)
          selectAfter(Near, Place,
                      {Cause::Kind::ProcessDisturbed, nameOf(Place),
                       State.ProcessWide.str()});
        for (const Symbol *Variable : State.Variables) {
          bool Hands = Variable->State.HoldsCode && Near[Place];
          if (!(Hands ? Handed : Done).insert(Variable).second)
            continue;
          llvm::BitVector Steered = usersOf(Variable);
          if (!Hands)
            Steered &= Near;
          selectAfter(
              std::move(Steered), Place,
              {Cause::Kind::StateDisturbed, nameOf(Place), "", Variable});
        }
      }
  }

  /// Follows the branches that the case at \p Place did not take. Code that is
  /// the same may take other branches for what changed code, or disturbed
  /// state, gives it.
  void followOtherBranches(unsigned Place) {
    ChangedCode Next;
    llvm::erase_if(Undecided, [&](const auto &Each) {
      if (!Each.second.test(Place))
        return false;
      llvm::append_range(Next.Old, Context.Old.ledToBy(*Each.first));
      for (const Symbol *Now : counterparts(*Each.first, Context.Code.New))
        llvm::append_range(Next.New, Context.New.ledToBy(*Now));
      return true;
    });
    follow({}, Next, Place, LastChanged, Seen);
  }

  /// Follows what the new cases may disturb. Which registration makes which new
  /// case is not known, so the first stands for all. A case that could not be
  /// listed may come anywhere.
  void followNewCases(ChangedCode Added) {
    llvm::BitVector New(Cases.size());
    for (unsigned Place = 0; Place < Cases.size(); ++Place)
      New[Place] = !caseAt(Place).Recorded;
    if (New.none())
      return;
    // A registration that was always there may have been switched off.
    std::vector<StringRef> Names;
    for (unsigned Place : New.set_bits())
      Names.emplace_back(caseAt(Place).Info.Name);
    llvm::append_range(Added.New, registrationsNaming(Names, Context.Code.New));
    unsigned First = New.find_first();
    if (caseAt(First).StandsFor)
      for (const Symbol *Growing :
           Recorded.growingRegistrations(Context.Code.Changes.Symbols))
        llvm::append_range(Added.New, counterparts(*Growing, Context.Code.New));
    Followed Apart;
    followChange(Added, caseAt(First).StandsFor ? Origin() : First,
                 New.find_last(), Apart);
  }

  void followCase(unsigned Place) {
    const ChangedCode &Changed =
        Context.ByTest[caseAt(Place).Recorded - Recorded.Base.Tests.data()];
    followChange(Changed, Place, LastChanged, Seen);
    followOtherBranches(Place);
    auto FollowObjects = [&](const StateGraph &Graph,
                             ArrayRef<const Symbol *> Functions) {
      for (const Symbol *Function : Functions)
        for (StateSet Held = inOldProgram(Graph.holdingObjectsOf(*Function));
             const Symbol *Holder : Held.Variables)
          if (usersOf(Holder).test(Place))
            disturb(Holder, Place);
    };
    FollowObjects(Context.Old, Changed.Old);
    FollowObjects(Context.New, Changed.New);
    // Code that is the same may store what changed code gives it.
    for (const Symbol *Writer : Writers[Place])
      if (Stored.insert(Writer).second)
        disturb(Context.Old.storedBy(*Writer), Place);
  }

  void followChange(const ChangedCode &Changed, Origin From, unsigned Reader,
                    Followed &Done) {
    follow(Changed, Changed, From, Reader, Done);
  }

  /// Follows all that \p Roots can reach. \p Reader is the last case that may
  /// run the new version.
  void follow(const ChangedCode &Changed, const ChangedCode &Roots, Origin From,
              unsigned Reader, Followed &Done) {
    std::vector<const Symbol *> Old =
                                    Context.Old.reachable(Roots.Old, Done.Old),
                                New =
                                    Context.New.reachable(Roots.New, Done.New);
    StateSet Before = Context.Old.disturbedBy(Changed.Old, Old),
             After = Context.New.disturbedBy(Changed.New, New);
    // State that is new has no recorded users, but other changed cases may use
    // it.
    Interfering |= !After.empty();
    disturb(Before, From);
    disturb(inOldProgram(After), From);
    // A case may have come to use what an earlier one has always left behind.
    for (const Symbol *S : New)
      if (S->Kind == SymbolKind::Variable && !S->isOutside())
        for (const Symbol *Was : counterparts(*S, Recorded.Old))
          noteReader(Was, Reader);
  }

  StateSet inOldProgram(const StateSet &State) const {
    StateSet Mapped{{}, State.ProcessWide};
    for (const Symbol *Variable : State.Variables)
      Mapped.Variables.set_union(counterparts(*Variable, Recorded.Old));
    return Mapped;
  }

  void disturb(const StateSet &State, Origin From) {
    for (const Symbol *Variable : State.Variables)
      disturb(Variable, From);
    if (!State.ProcessWide.empty())
      selectAfter(llvm::BitVector(Cases.size(), true), From,
                  {Cause::Kind::ProcessDisturbed, nameOf(From),
                   State.ProcessWide.str()});
  }

  void disturb(const Symbol *Variable, Origin From) {
    selectAfter(usersOf(Variable), From,
                {Cause::Kind::StateDisturbed, nameOf(From), "", Variable});
  }

  std::string nameOf(Origin From) const {
    return From ? "the earlier case " + caseAt(*From).Info.Name
                : "a case that came, went or moved";
  }

  /// Selects those of \p Some that follow \p From.
  void selectAfter(llvm::BitVector Some, Origin From, Cause Why) {
    if (From)
      Some.reset(0, *From + 1);
    Interfering |= Some.any();
    std::vector<uint32_t> Further;
    for (unsigned Place : Some.reset(Involved).set_bits())
      Further.push_back(Cases[Place]);
    Involved |= Some;
    if (!Further.empty())
      Result.Selected.emplace_back(std::move(Further), std::move(Why));
  }

  void noteReader(const Symbol *Variable, unsigned Place) {
    unsigned &Last = LastReaders[Variable];
    Last = std::max(Last, Place);
  }

  /// Selects the cases that write state before an involved case uses it. A
  /// reader finds what it finds in the whole entry only if the cases that write
  /// before it run too.
  void addPreparers() {
    // Going backwards finds the preparers of preparers too.
    for (unsigned Place = Cases.size(); Place-- > 0;)
      for (const Symbol *Writer : Writers[Place]) {
        const StateSet &State = writtenBy(Writer);
        for (const Symbol *Variable : State.Variables) {
          llvm::BitVector Readers = usersOf(Variable);
          Readers &= Involved;
          prepare(
              Place,
              std::max<int>(Readers.find_last(), LastReaders.lookup(Variable)),
              {.What = Cause::Kind::StatePrepared, .Subject = Variable});
        }
        if (!State.ProcessWide.empty())
          prepare(Place, Involved.find_last(),
                  {.What = Cause::Kind::ProcessPrepared,
                   .Detail = State.ProcessWide.str()});
      }
  }

  /// Selects the case at \p Place if it comes before \p Reader, which is -1 if
  /// there is none.
  void prepare(unsigned Place, int Reader, Cause Why) {
    if (Reader <= static_cast<int>(Place))
      return;
    Interfering = true;
    Why.Name = caseAt(Reader).Info.Name;
    if (!Involved[Place])
      Result.Selected.emplace_back(std::vector{Cases[Place]}, std::move(Why));
    Involved.set(Place);
  }

  const StateContext &Context;
  const CodeDependents &Recorded;
  ArrayRef<PlannedTest> Tests;
  ArrayRef<uint32_t> Cases;
  Disturbances &Result;

  /// The place of each recorded case, by its index into Baseline::Tests.
  llvm::DenseMap<uint32_t, unsigned> Places;
  /// By UnitId, whether the process of any case holds the unit.
  llvm::BitVector Loaded;
  /// The cases that changed, are new or have been selected here.
  llvm::BitVector Involved;
  /// Whether one of the involved cases can alter what another finds.
  bool Interfering = false;
  /// By place, those of StateGraph::writers() that the case ran.
  std::vector<std::vector<const Symbol *>> Writers;
  std::map<const Symbol *, StateSet> Written;
  /// Those of StateContext::Deciders that have not been followed, each with the
  /// cases that ran it.
  std::vector<std::pair<const Symbol *, llvm::BitVector>> Undecided;
  /// By variable, the last case that may have come to use it.
  llvm::DenseMap<const Symbol *, unsigned> LastReaders;
  /// The last case that a change reaches by itself.
  unsigned LastChanged = 0;
  Followed Seen;
  SymbolSet Stored;
  llvm::DenseMap<const Symbol *, bool> AtStart;
  std::map<const Symbol *, llvm::BitVector> Users;
};

} // namespace

/// Whether the compiled code of \p Test may run in one process with that of
/// other cases. Python shares the libraries that it loads, but not the programs
/// it starts.
static bool maySharePrograms(const PlannedTest &Test) {
  Framework Kind = Test.Info.Kind;
  if (Kind != Framework::Pytest && Kind != Framework::Unittest)
    return registersCases(Kind) || Test.StandsFor;
  return !Test.Recorded ||
         llvm::any_of(Test.Recorded->Modules,
                      [](StringRef Path) { return Path.contains(".so"); });
}

/// The unread modules that the processes of \p Cases hold.
static std::vector<std::string> findUnread(const Omissions &Left,
                                           ArrayRef<PlannedTest> Tests,
                                           ArrayRef<uint32_t> Cases) {
  llvm::SmallSetVector<StringRef, 4> Loaded;
  for (uint32_t Number : Cases) {
    Loaded.insert(Tests[Number].Info.Program);
    if (const RecordedTest *Was = Tests[Number].Recorded)
      Loaded.insert(Was->Modules.begin(), Was->Modules.end());
  }
  Loaded.remove_if([&](StringRef Path) { return !Left.Links.contains(Path); });
  return {Loaded.begin(), Loaded.end()};
}

Disturbances findDisturbances(const SelectionInput &In,
                              ArrayRef<PlannedTest> Tests) {
  if (!In.Code)
    return {};
  llvm::MapVector<StringRef, std::vector<uint32_t>> ByEntry;
  for (auto [Number, Test] : llvm::enumerate(Tests))
    if (Test.automated() && maySharePrograms(Test))
      ByEntry[Test.Info.Entry].push_back(Number);
  bool HasOtherCode = !In.Code->Changes.Registrations.empty() ||
                      !In.Code->Changes.Symbols.empty();
  Disturbances Result;
  ByEntry.remove_if([&](const auto &Entry) {
    ArrayRef<uint32_t> Cases = Entry.second;
    if (Cases.size() < 2)
      return true;
    std::vector<std::string> Unread =
        findUnread(In.Code->Recorded.Unread, Tests, Cases);
    if (outOfTurn(In.Base, Tests, Cases).empty() &&
        llvm::none_of(Cases, [&](uint32_t Test) {
          return Tests[Test].Affected || !Tests[Test].Recorded;
        }))
      return !HasOtherCode || !Unread.empty();
    llvm::append_range(Result.Unread, Unread);
    return false;
  });
  if (ByEntry.empty() || !Result.Unread.empty())
    return Result;
  StateContext Context(*In.Code);
  for (const std::vector<uint32_t> &Cases : llvm::make_second_range(ByEntry))
    EntryWalk(Context, Tests, Cases, Result).run();
  return Result;
}

} // namespace impact
