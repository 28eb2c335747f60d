#include "StartWitnesses.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/MapVector.h"

namespace impact {

/// Whether \p Program is \p Where, or is linked with it, directly or not.
static bool startsWith(const Program &Whole, StringRef Program,
                       const LinkedModule &Where) {
  const LinkedModule *Started = Whole.findModule(Program);
  return Started == &Where ||
         (Started && !Where.Units.empty() &&
          llvm::is_contained(
              llvm::drop_begin(Started->Visible, Started->Units.size()),
              Where.Units[0]));
}

/// Whether \p Test fails if \p Where crashes or hangs. A script or a program
/// that starts or loads it need not notice.
static bool canWitness(const PlannedTest &Test, const LinkedModule &Where,
                       const Program &Old) {
  if (!Test.automated() || Test.StandsFor)
    return false;
  if (!Test.Recorded)
    return Test.Info.Program == Where.Recipe.Path;
  if (Test.Recorded->Result != Verdict::Passed)
    return false;
  if (Where.Recipe.Path.starts_with(UnknownModule))
    return Test.Recorded->Modules == std::vector{Test.Info.Program};
  return startsWith(Old, Test.Info.Program, Where);
}

/// The tests that load \p Where or are new, in groups that one witness can
/// serve. Where the link is unknown, each program may have other initializers.
static std::map<StringRef, std::vector<uint32_t>>
groupLoaders(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
             const LinkedModule &Where) {
  TestSet Loaders = In.Code->Recorded.testsLoading(Where);
  bool IsKnown = !Where.Recipe.Path.starts_with(UnknownModule);
  std::map<StringRef, std::vector<uint32_t>> Groups;
  for (auto [Number, Test] : llvm::enumerate(Tests)) {
    if (Test.Recorded &&
        !llvm::binary_search(Loaders, Test.Recorded - In.Base.Tests.data()))
      continue;
    bool IsAlone = !IsKnown && canWitness(Test, Where, In.Code->Recorded.Old);
    Groups[IsAlone ? StringRef(Test.Info.Program) : ""].push_back(Number);
  }
  return Groups;
}

/// Whether a test runs on every machine, whatever has failed there before.
static bool runsAnyway(const PlannedTest &Test) {
  return Test.Affected || !Test.Recorded;
}

/// Returns the quickest test of \p Group that can witness, and prefers one that
/// runs anyway. Such a test will not do if it may have used the object and so
/// spared it the fault, and nor will one that may end without running
/// destructors.
static std::optional<uint32_t> bestWitness(ArrayRef<uint32_t> Group,
                                           ArrayRef<PlannedTest> Tests,
                                           const UnprovenStart &Start,
                                           const CodeDependents &Recorded) {
  bool NeedsBystander =
      Start.Initializer->StartupHazard == Hazard::DependsOnUse;
  TestSet Abrupt;
  if (NeedsBystander)
    Abrupt = Recorded.testsCalling({"_exit", "_Exit", "quick_exit", "execl",
                                    "execle", "execlp", "execv", "execve",
                                    "execvp", "execvpe", "fexecve"});
  auto IsBystander = [&](const PlannedTest &Test) {
    return !runsAnyway(Test) &&
           !llvm::binary_search(Abrupt,
                                Test.Recorded - Recorded.Base.Tests.data());
  };
  std::vector<uint32_t> Able;
  llvm::copy_if(Group, std::back_inserter(Able), [&](uint32_t Number) {
    return (!NeedsBystander || IsBystander(Tests[Number])) &&
           canWitness(Tests[Number], *Start.Where, Recorded.Old);
  });
  if (Able.empty())
    return std::nullopt;
  return std::ranges::min(Able, {}, [&](uint32_t Number) {
    const RecordedTest *Was = Tests[Number].Recorded;
    return std::pair(!runsAnyway(Tests[Number]),
                     Was ? Was->Seconds.value_or(0) : 0);
  });
}

WitnessChoice chooseWitnesses(const SelectionInput &In,
                              ArrayRef<PlannedTest> Tests) {
  WitnessChoice Choice;
  if (!In.Code)
    return Choice;
  // One witness serves all initializers of a module, so the most exacting
  // counts.
  llvm::MapVector<const LinkedModule *, UnprovenStart> ByModule;
  for (const UnprovenStart &Start : In.Code->Changes.Starts)
    if (!ByModule.contains(Start.Where) ||
        Start.Initializer->StartupHazard == Hazard::DependsOnUse)
      ByModule[Start.Where] = Start;

  for (const auto &[Where, Start] : ByModule)
    for (const auto &[Program, Group] : groupLoaders(In, Tests, *Where)) {
      std::vector<uint32_t> Others;
      llvm::copy_if(Group, std::back_inserter(Others), [&](uint32_t Number) {
        return !runsAnyway(Tests[Number]);
      });
      if (Others.empty())
        continue;
      std::optional<uint32_t> Witness =
          bestWitness(Group, Tests, Start, In.Code->Recorded);
      if (!Witness) {
        Choice.Changed.push_back({ModuleResource{Where},
                                  {.What = Cause::Kind::UnprovenStart,
                                   .Name = nameOf(*Where),
                                   .Subject = Start.Initializer}});
        continue;
      }
      if (!runsAnyway(Tests[*Witness]))
        Choice.Changed.push_back({TestResource{*Witness},
                                  {Cause::Kind::StartWitness, nameOf(*Where),
                                   describe(*Start.Initializer)}});
      Choice.Witnesses.push_back({*Witness, std::move(Others)});
    }
  return Choice;
}

std::vector<std::string>
testsBehindWitnesses(const Selection &Planned,
                     function_ref<bool(const TestInfo &)> Died) {
  std::vector<uint32_t> Numbers;
  for (const StartWitness &Witness : Planned.Witnesses)
    if (Died(Planned.Tests[Witness.Test].Info))
      llvm::append_range(Numbers, Witness.Others);
  sortUnique(Numbers);
  std::vector<std::string> Ids;
  for (uint32_t Number : Numbers)
    if (const PlannedTest &Test = Planned.Tests[Number];
        Test.automated() && !Test.selected())
      Ids.push_back(Test.Info.Id);
  return Ids;
}

} // namespace impact
