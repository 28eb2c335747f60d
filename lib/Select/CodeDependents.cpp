#include "clang-impact/Select/CodeDependents.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static TestSet intersect(const TestSet &A, const TestSet &B) {
  TestSet Both;
  std::ranges::set_intersection(A, B, std::back_inserter(Both));
  return Both;
}

std::vector<Module> withAssumed(ArrayRef<Module> Known, const Index &Units,
                                const Baseline &Base) {
  llvm::StringSet<> Paths;
  for (const Module &M : Base.Modules)
    Paths.insert(M.Path);
  bool Assume = Paths.empty() || llvm::any_of(Base.Tests, [&](auto &Test) {
                  return llvm::any_of(Test.Modules, [&](StringRef Path) {
                    return !Paths.contains(Path);
                  });
                });
  std::vector<Module> Modules = Known;
  if (Assume)
    llvm::append_range(Modules, assumeModules(Units));
  return Modules;
}

static std::vector<TestSet> findLoaders(const Baseline &Base,
                                        ArrayRef<LinkedModule> Modules) {
  llvm::StringMap<size_t> ByPath;
  for (auto [I, M] : llvm::enumerate(Modules))
    ByPath[M.Recipe.Path] = I;
  std::vector<TestSet> Loading(Modules.size());
  for (auto [Number, Test] : llvm::enumerate(Base.Tests)) {
    bool Unknown = false;
    for (const std::string &Path : Test.Modules)
      if (auto Known = ByPath.find(Path); Known != ByPath.end())
        Loading[Known->second].push_back(Number);
      else
        Unknown = true;
    if (Unknown || Base.Imported)
      for (auto [I, M] : llvm::enumerate(Modules))
        if (Base.Imported ||
            StringRef(M.Recipe.Path).starts_with(UnknownModule))
          Loading[I].push_back(Number);
  }
  return Loading;
}

CodeDependents::CodeDependents(const Baseline &Base, Omissions Left)
    : Base(Base), Unread(std::move(Left)),
      Old(Base.Units, withAssumed(Base.Modules, Base.Units, Base),
          Unread.Links),
      Counts(Base.Map, Old.symbols(), Unread.Clashes), Uses(Old),
      Entering(Base.Entering ? *Base.Entering : Inverted),
      Loading(findLoaders(Base, Old.modules())) {
  for (auto [Number, Test] : llvm::enumerate(Base.Tests)) {
    AnyThreads |= Test.Threaded;
    if (!Base.Entering && !Unread.hides(Test))
      Inverted.add(Number, Test.Blocks);
  }

  for (const Symbol *S : Old.symbols())
    if (S->Purpose == Role::Initializer)
      if (auto Runs = Old.selfContained(S))
        Contained.insert(Runs->begin(), Runs->end());
  Lookers = findLookers();
}

std::vector<const Function *> CodeDependents::strays() const {
  if (!Unread.Strays)
    return Counts.strays();
  std::vector<const Function *> Strays;
  for (uint32_t Position : *Unread.Strays)
    Strays.push_back(&Base.Map.Functions[Position]);
  return Strays;
}

TestSet CodeDependents::testsCalling(ArrayRef<StringRef> Names) const {
  TestSet Tests;
  for (StringRef Name : Names) {
    Symbol Callee{exportedKey(Name), SymbolKind::Function, Binding::Strong};
    SymbolChange Here{SymbolChange::Kind::Edited, &Callee, &Callee};
    traceFrom(
        &Here, {}, [&](const Symbol *S) { return Counts.hasCoverage(*S); },
        /*Narrow=*/false,
        [&](const TestSet &Some, auto) { llvm::append_range(Tests, Some); });
  }
  sortUnique(Tests);
  return Tests;
}

/// Returns the tests that may look up symbols by name: those that call dlsym,
/// and those that load a library with which none of their programs is linked,
/// as an interpreter does.
TestSet CodeDependents::findLookers() const {
  TestSet Tests = testsCalling({"dlsym", "dlvsym"});
  llvm::StringMap<llvm::StringSet<>> LinkedInto;
  for (const Module &M : Base.Modules)
    for (const LinkInput &Input : M.Inputs)
      if (Input.What == LinkInput::Kind::Shared)
        LinkedInto[Input.Path].insert(M.Path);
  for (auto [Number, Test] : llvm::enumerate(Base.Tests)) {
    ArrayRef<std::string> Loaded = Test.Modules;
    // With the link unknown, a program of the project is taken to need them
    // all.
    if (Base.Modules.empty() && llvm::is_contained(Loaded, Test.Info.Program))
      continue;
    for (StringRef Library : Loaded)
      if ((Library.ends_with(".so") || Library.contains(".so.")) &&
          llvm::none_of(Loaded, [&](StringRef User) {
            return LinkedInto[Library].contains(User);
          }))
        Tests.push_back(Number);
  }
  sortUnique(Tests);
  return Tests;
}

TestSet CodeDependents::testsRunning(const Symbol &S, uint32_t Piece) const {
  TestSet Tests =
      Entering.testsEntering(Counts.blocksOf(S, Piece, /*Threads=*/false));
  if (!AnyThreads)
    return Tests;
  for (uint32_t Test :
       Entering.testsEntering(Counts.blocksOf(S, Piece, /*Threads=*/true)))
    if (Base.Tests[Test].Threaded)
      Tests.push_back(Test);
  sortUnique(Tests);
  return Tests;
}

TestSet CodeDependents::testsRunning(const Function &F) const {
  return Entering.testsEntering(F.FirstBlock);
}

TestSet CodeDependents::testsComingTo(
    const Symbol &S, function_ref<bool(const Symbol *)> Disregard) const {
  auto Counted = [&](const Symbol *F) {
    return Counts.hasCoverage(*F) && !Disregard(F);
  };
  SymbolChange Here{SymbolChange::Kind::Edited, &S, &S};
  Reached All = Uses.reach(&Here, Counted);
  TestSet Tests;
  for (uint32_t End : All.Ends)
    if (const Link &Step = All.Links[End]; Counted(Step.User))
      llvm::append_range(Tests, testsRunning(*Step.User, Step.Piece));
    else if (Step.User->Purpose == Role::Registration)
      llvm::append_range(Tests, testsRegisteredBy(*Step.User));
  sortUnique(Tests);
  return Tests;
}

std::vector<const Symbol *>
CodeDependents::symbolsLeadingTo(ArrayRef<SymbolChange> Changes) const {
  Reached All = Uses.reach(llvm::to_vector(llvm::make_pointer_range(Changes)),
                           [](const Symbol *) { return false; });
  std::vector<const Symbol *> Symbols;
  SymbolSet Seen;
  for (const Link &Step : All.Links)
    if (Seen.insert(Step.User).second)
      Symbols.push_back(Step.User);
  return Symbols;
}

std::vector<const Symbol *>
CodeDependents::functionsLeadingTo(ArrayRef<SymbolChange> Changes) const {
  std::vector<const Symbol *> Functions = symbolsLeadingTo(Changes);
  llvm::erase_if(Functions,
                 [&](const Symbol *S) { return !Counts.hasCoverage(*S); });
  return Functions;
}

TestSet CodeDependents::testsLoading(const LinkedModule &Module) const {
  return Loading[&Module - Old.modules().data()];
}

TestSet CodeDependents::testsLoading(const Symbol &S) const {
  ArrayRef<UnitId> Homes = Old.unitsOf(&S);
  TestSet Tests;
  for (auto [I, Module] : llvm::enumerate(Old.modules()))
    if (!Loading[I].empty() && llvm::any_of(Module.Units, [&](UnitId Id) {
          return llvm::binary_search(Homes, Id);
        }))
      llvm::append_range(Tests, Loading[I]);
  sortUnique(Tests);
  return Tests;
}

/// Returns the tests that called through the vtable slot that \p Change alters,
/// or nothing if it is no slot or they cannot be told. A slot that leads
/// elsewhere now concerns only those tests, and they ran the function that it
/// led to, if that has coverage.
std::optional<TestSet>
CodeDependents::testsCallingSlot(const SymbolChange &Change) const {
  if (!Change.Old || Change.Old->Kind != SymbolKind::VTable)
    return std::nullopt;
  TestSet Tests;
  for (Use Overrider : Change.Old->Pieces[Change.Piece].Uses) {
    ArrayRef<const Symbol *> Bodies = Old.definitions(Overrider.Key);
    if (Bodies.empty())
      return std::nullopt;
    for (const Symbol *Body : Bodies) {
      if (!Counts.hasCoverage(*Body) || Body->Constexpr)
        return std::nullopt;
      llvm::append_range(Tests, testsRunning(*Body, 0));
    }
  }
  sortUnique(Tests);
  return Tests;
}

std::vector<const Symbol *> UseChain::symbols() const {
  std::vector<const Symbol *> Chain;
  for (uint32_t At = End;; At = All.Links[At].Next) {
    Chain.push_back(All.Links[At].User);
    if (All.Links[At].Next == At)
      return Chain;
  }
}

/// Reports the tests that may look up a reached symbol by name. Coverage shows
/// who called a function that was looked up, but not who read such a variable,
/// or only asked whether a name is there.
void CodeDependents::traceLookups(
    const Reached &All, function_ref<bool(const Symbol *)> HasCoverage,
    Listener Found) const {
  for (auto [Index, Step] : llvm::enumerate(All.Links)) {
    const Symbol &S = *Step.User;
    const SymbolChange &Change = *Step.Cause;
    if (S.isOutside() || S.Key != exportedKey(S.unqualifiedName()))
      continue;
    bool Appears =
        Step.Next == Index && (Change.What == SymbolChange::Kind::Defined ||
                               Change.What == SymbolChange::Kind::Removed ||
                               (Change.New && Change.New->Hidden != S.Hidden));
    if (!Appears && (S.Hidden || HasCoverage(&S)))
      continue;
    TestSet Tests = intersect(Lookers, Change.Only ? testsLoading(*Change.Only)
                                                   : testsLoading(S));
    if (!Tests.empty())
      Found(Tests,
            {All, static_cast<uint32_t>(Index), Reason::Relation::LooksUp});
  }
}

/// Removes from \p Tests those that ran only a namesake of \p S. Programs that
/// are built from one source with other flags count it under one name. A test
/// that loads only the other programs has not run \p S.
void CodeDependents::dropNamesakes(const Symbol &S, TestSet &Tests) const {
  if (S.Bound != Binding::Local && S.Bound != Binding::Strong)
    return;
  TestSet Others;
  for (const Symbol *Other : Old.definitions(S.Key))
    if (Other != &S && Other->File == S.File)
      llvm::append_range(Others, testsLoading(*Other));
  if (Others.empty())
    return;
  sortUnique(Others);
  TestSet Own = testsLoading(S);
  llvm::erase_if(Tests, [&](uint32_t Test) {
    return llvm::binary_search(Others, Test) && !llvm::binary_search(Own, Test);
  });
}

void CodeDependents::traceFrom(ArrayRef<const SymbolChange *> From,
                               const SymbolSet &SeenByPrebuilt,
                               function_ref<bool(const Symbol *)> HasCoverage,
                               bool Narrow, Listener Found) const {
  Reached All = Uses.reach(From, HasCoverage);
  for (uint32_t End : All.Ends) {
    const Symbol &S = *All.Links[End].User;
    uint32_t Piece = All.Links[End].Piece;
    TestSet Tests;
    Reason::Relation How = Reason::Relation::Runs;
    if (HasCoverage(&S)) {
      Tests = testsRunning(S, Piece);
      dropNamesakes(S, Tests);
    } else if (S.Purpose == Role::Registration) {
      Tests = testsRegisteredBy(S);
      How = Reason::Relation::IsRegisteredBy;
    } else if (!Contained.contains(&S)) {
      Tests = testsLoading(S);
      How = S.Purpose == Role::Hook ? Reason::Relation::Loads
                                    : Reason::Relation::StartsUpWith;
    }
    // What an initializer runs is in the coverage of every test, but concerns
    // only those that also come to it by a chain of uses.
    if (Narrow && !Tests.empty() && Contained.contains(&S)) {
      SymbolChange Here{SymbolChange::Kind::Edited, &S, &S, Piece};
      TestSet Users;
      traceFrom(
          &Here, SeenByPrebuilt,
          [&](const Symbol *F) {
            return !Contained.contains(F) && HasCoverage(F);
          },
          /*Narrow=*/false,
          [&](const TestSet &Some, auto) { llvm::append_range(Users, Some); });
      sortUnique(Users);
      Tests = intersect(Tests, Users);
    }
    if (!Tests.empty())
      Found(Tests, {All, End, How});
  }
  // Only coverage tells when prebuilt code uses a definition.
  for (auto [Index, Step] : llvm::enumerate(All.Links))
    if (SeenByPrebuilt.contains(Step.User) && !HasCoverage(Step.User))
      if (TestSet Tests = testsLoading(*Step.User); !Tests.empty())
        Found(Tests, {All, static_cast<uint32_t>(Index),
                      Reason::Relation::SharesWithPrebuilt});
  if (!Lookers.empty())
    traceLookups(All, HasCoverage, Found);
}

void CodeDependents::trace(ArrayRef<const SymbolChange *> From,
                           const SymbolSet &SeenByPrebuilt,
                           Listener Found) const {
  llvm::DenseMap<const Symbol *, bool> Covered;
  auto HasCoverage = [&](const Symbol *S) {
    auto [Known, IsNew] = Covered.try_emplace(S);
    if (IsNew)
      Known->second = Counts.hasCoverage(*S);
    return Known->second;
  };
  auto TraceAmong = [&](ArrayRef<const SymbolChange *> Some,
                        const std::optional<TestSet> &Among) {
    if (Among && Among->empty())
      return;
    traceFrom(Some, SeenByPrebuilt, HasCoverage, /*Narrow=*/true,
              [&](const TestSet &Tests, const UseChain &Why) {
                if (!Among)
                  Found(Tests, Why);
                else if (TestSet Both = intersect(Tests, *Among); !Both.empty())
                  Found(Both, Why);
              });
  };

  // Null, for the changes that hold in every module, comes first.
  std::map<const LinkedModule *, std::vector<const SymbolChange *>> ByModule;
  for (const SymbolChange *Change : From)
    if (std::optional<TestSet> Callers = testsCallingSlot(*Change))
      TraceAmong(Change, Callers);
    else
      ByModule[Change->Only].push_back(Change);
  for (const auto &[Only, Some] : ByModule)
    TraceAmong(Some, Only ? std::optional(testsLoading(*Only)) : std::nullopt);
}

} // namespace impact
