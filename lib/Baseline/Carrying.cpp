#include "clang-impact/Baseline/Carrying.h"
#include "BlockCarrier.h"
#include "clang-impact/Graph/Reach.h"
#include "clang-impact/Support/Sorted.h"
#include <numeric>
#include <set>

namespace impact {

static void addModule(RecordedTest &Test, StringRef Path) {
  if (llvm::is_contained(Test.Modules, Path))
    return;
  Test.Modules.push_back(Path.str());
  llvm::sort(Test.Modules);
}

static std::vector<uint32_t> numbersBelow(size_t Count) {
  std::vector<uint32_t> Numbers(Count);
  std::iota(Numbers.begin(), Numbers.end(), 0);
  return Numbers;
}

namespace {

using PathSet = std::set<StringRef>;

/// Finds the shared libraries that come with a module.
class LibraryNeeds {
public:
  explicit LibraryNeeds(ArrayRef<Module> Modules) {
    for (const Module &M : Modules) {
      std::vector<StringRef> &Own = Needs[M.Path];
      for (const LinkInput &Input : M.Inputs)
        if (Input.What == LinkInput::Kind::Shared)
          Own.push_back(Input.Path);
    }
  }

  bool isKnown(StringRef Path) const { return Needs.contains(Path); }

  /// Adds \p Path to \p Loaded, with all that it needs, directly or not.
  void load(StringRef Path, PathSet &Loaded) const {
    if (auto Own = Needs.find(Path);
        Own != Needs.end() && Loaded.insert(Own->first()).second)
      for (StringRef Library : Own->second)
        load(Library, Loaded);
  }

  /// The modules of the build that \p Test loads, instrumented or not.
  PathSet loadedBy(const RecordedTest &Test) const {
    PathSet Loaded;
    load(Test.Info.Program, Loaded);
    for (const std::string &Path : Test.Modules)
      load(Path, Loaded);
    return Loaded;
  }

private:
  llvm::StringMap<std::vector<StringRef>> Needs;
};

/// A test on its way to the new version.
struct CarriedTest {
  RecordedTest &Test;
  /// The blocks that the test gets beyond those that succeed its own.
  std::vector<BlockId> Credited;
  /// The modules of the new version that the test loads.
  PathSet Loaded;
  /// Whether the test loads a binary of which the link is not known.
  bool LoadsUnknown = false;
  /// Whether the test loads a module that its program is not linked with.
  bool LoadsPlugin = false;
};

/// Credits tests with the functions of which their old coverage says nothing.
class UserCrediting {
public:
  UserCrediting(const CoveredProgram &New, const BlockCarrier &Carrier,
                llvm::MutableArrayRef<CarriedTest> Tests)
      : New(New), Carrier(Carrier), Tests(Tests), Uses(New.Code) {
    for (auto [Number, Each] : llvm::enumerate(Tests))
      Entering.add(Number, Each.Test.Blocks);
    for (const LinkedModule &M : New.Code.modules())
      for (UnitId Unit : M.Units)
        ModulesOfUnit[Unit].push_back(M.Recipe.Path);
    for (StringRef Name : {"dlsym", "dlvsym"})
      llvm::append_range(Lookers,
                         testsUsing({exportedKey(Name), SymbolKind::Function,
                                     Binding::Strong}));
    sortUnique(Lookers);
  }

  /// Credits \p S to those of \p Candidates that may run it.
  void credit(const Symbol &S, ArrayRef<uint32_t> Candidates) {
    std::vector<StringRef> Homes;
    for (UnitId Unit : New.Code.unitsOf(&S))
      llvm::append_range(Homes, ModulesOfUnit.lookup(Unit));
    sortUnique(Homes);
    bool Exported = !S.Hidden && S.Bound != Binding::Local;
    std::optional<std::vector<uint32_t>> Users;
    for (uint32_t Number : Candidates) {
      CarriedTest &Each = Tests[Number];
      auto Loaded = llvm::make_filter_range(
          Homes, [&](StringRef Path) { return Each.Loaded.contains(Path); });
      if (Loaded.empty() && !Each.LoadsUnknown)
        continue;
      if (!Users)
        Users = testsUsing(S);
      bool MayLookUp = Exported && (Each.LoadsPlugin ||
                                    llvm::binary_search(Lookers, Number));
      if (!MayLookUp && !llvm::binary_search(*Users, Number))
        continue;
      for (const Function *F : New.Counts.functionsOf(S))
        appendBlocks(*F, Each.Credited);
      for (StringRef Path : Loaded)
        addModule(Each.Test, Path);
    }
  }

private:
  /// The tests that a change to \p S would reach by their carried blocks alone,
  /// if they load it.
  std::vector<uint32_t> testsUsing(const Symbol &S) const {
    auto IsCarried = [&](const Symbol *Other) {
      return New.Counts.hasCoverage(*Other) &&
             !Carrier.Gained.contains(Other) &&
             !Carrier.Unmatched.contains(Other);
    };
    SymbolChange Here{SymbolChange::Kind::Edited, &S, &S};
    Reached All = Uses.reach(&Here, IsCarried);
    std::vector<BlockId> Blocks;
    for (uint32_t End : All.Ends) {
      const Link &Last = All.Links[End];
      // A hook or an initializer runs for whoever loads it.
      if (!IsCarried(Last.User))
        return numbersBelow(Tests.size());
      llvm::append_range(Blocks, New.Counts.blocksOf(*Last.User, Last.Piece,
                                                     /*Threads=*/true));
    }
    return Entering.testsEntering(Blocks);
  }

  const CoveredProgram &New;
  const BlockCarrier &Carrier;
  llvm::MutableArrayRef<CarriedTest> Tests;
  UseGraph Uses;
  TestsByBlock Entering;
  llvm::DenseMap<UnitId, std::vector<StringRef>> ModulesOfUnit;
  /// The tests that look up symbols by name.
  std::vector<uint32_t> Lookers;
};

} // namespace

/// Notes what a test loads in the new version, and adds to its modules the
/// libraries that its programs have come to need.
static void carryModules(CarriedTest &Each, const LibraryNeeds &Old,
                         const LibraryNeeds &New) {
  RecordedTest &Test = Each.Test;
  PathSet Before = Old.loadedBy(Test), Linked;
  New.load(Test.Info.Program, Linked);
  Each.Loaded = New.loadedBy(Test);
  Each.LoadsPlugin = Each.Loaded != Linked;
  Each.LoadsUnknown =
      Each.Loaded.empty() || llvm::any_of(Test.Modules, [&](StringRef Path) {
        return !New.isKnown(Path);
      });
  for (StringRef Path : Each.Loaded)
    if (!Before.contains(Path))
      addModule(Test, Path);
}

void carryTests(const Baseline &Old, const Baseline &New,
                llvm::MutableArrayRef<RecordedTest> Tests,
                const Omissions &Unread) {
  CoveredProgram Was(Old, Unread.Links, Unread.Clashes),
      Is(New, Unread.linksIn(Old.Units, New.Units), Unread.Clashes);
  BlockCarrier Carrier(Was, Is);
  LibraryNeeds OldNeeds(Old.Modules), NewNeeds(New.Modules);
  std::vector<CarriedTest> Carried;
  std::vector<uint32_t> All = numbersBelow(Tests.size()), WithLostFunction;
  for (auto [Number, Test] : llvm::enumerate(Tests)) {
    BlockSet Entered = Test.Blocks.ids();
    Test.Blocks = BlockBits::of(Carrier.carry(Entered));
    Carried.push_back({Test});
    carryModules(Carried.back(), OldNeeds, NewNeeds);
    if (Carrier.losesFunction(Entered))
      WithLostFunction.push_back(Number);
  }
  if (Carrier.Gained.empty() && WithLostFunction.empty())
    return;

  UserCrediting Users(Is, Carrier, Carried);
  for (const Symbol *S : Carrier.Gained)
    Users.credit(*S, All);
  for (const Symbol *S : Carrier.Unmatched)
    Users.credit(*S, WithLostFunction);
  for (CarriedTest &Each : Carried) {
    llvm::append_range(Each.Credited, Each.Test.Blocks.ids());
    sortUnique(Each.Credited);
    Each.Test.Blocks = BlockBits::of(Each.Credited);
  }
}

} // namespace impact
