#include "clang-impact/Select/Selection.h"
#include "Dependents.h"
#include "Detectors.h"
#include "Disturbances.h"
#include "Handovers.h"
#include "StartWitnesses.h"
#include "TestList.h"
#include "clang-impact/Select/FirstLook.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

namespace {

/// Gathers the reasons of tests into a Selection.
class SelectionBuilder {
public:
  explicit SelectionBuilder(std::vector<PlannedTest> Tests)
      : Result{std::move(Tests)} {}

  void select(ArrayRef<uint32_t> Tests, Reason Given) {
    if (Tests.empty())
      return;
    Cause::Category Sort = Given.Why.category();
    llvm::BitVector *Reached = nullptr;
    if (Sort == Cause::Category::Change)
      Reached =
          &Reaches.try_emplace(Given.Why, Result.Tests.size()).first->second;
    bool Used = false;
    for (uint32_t Number : Tests) {
      if (Reached && Reached->test(Number))
        continue;
      if (Reached)
        Reached->set(Number);
      PlannedTest &Test = Result.Tests[Number];
      Test.Affected |= Reached || Sort == Cause::Category::Backlog;
      if (!Test.selected())
        Selected.push_back(Number);
      if (Test.Reasons.size() < MostReasons) {
        Test.Reasons.push_back(Result.Reasons.size());
        Used = true;
      }
    }
    if (Used)
      Result.Reasons.push_back(std::move(Given));
  }

  void keepTogether(std::vector<std::vector<uint32_t>> Groups) {
    Result.Together = std::move(Groups);
  }

  ArrayRef<PlannedTest> tests() const { return Result.Tests; }

  /// Calls \p Visit with each selected test, also those that it selects.
  void forEachSelected(function_ref<void(const PlannedTest &)> Visit) {
    llvm::sort(Selected);
    for (size_t I = 0; I < Selected.size(); ++I)
      Visit(Result.Tests[Selected[I]]);
  }

  Selection finish() && {
    // A variable is one change, however many tests may leave it changed.
    llvm::DenseMap<const Symbol *, size_t> Variables;
    for (auto &[Why, Tests] : Reaches) {
      size_t Place = Result.Changes.size();
      if (Why.What == Cause::Kind::StateDisturbed)
        Place = Variables.try_emplace(Why.Subject, Place).first->second;
      if (Place < Result.Changes.size())
        Result.Changes[Place].Tests |= Tests;
      else
        Result.Changes.push_back({Why, std::move(Tests)});
    }
    std::ranges::stable_sort(
        Result.Changes, std::greater(),
        [](const SelectingChange &Each) { return Each.Tests.count(); });
    return std::move(Result);
  }

private:
  static constexpr size_t MostReasons = 3;

  Selection Result;
  std::vector<uint32_t> Selected;
  std::map<Cause, llvm::BitVector> Reaches;
};

/// Selects the tests that depend on what selected tests leave behind.
void followConsequences(const Dependents &Users, const Settings &Rules,
                        SelectionBuilder &Builder) {
  Builder.forEachSelected([&](const PlannedTest &Selected) {
    Users.find(consequencesOf(Selected, Rules), [&](ArrayRef<uint32_t> Tests,
                                                    Reason Given) {
      std::vector<uint32_t> Further;
      llvm::copy_if(Tests, std::back_inserter(Further), [&](uint32_t Number) {
        const PlannedTest &Test = Builder.tests()[Number];
        return !Test.Affected && &Test != &Selected;
      });
      Builder.select(Further, std::move(Given));
    });
  });
}

/// Selects the cases that share state with selected ones of their process, and
/// returns Selection::Unread.
std::vector<std::string> followSharedState(const SelectionInput &In,
                                           const Dependents &Users,
                                           SelectionBuilder &Builder) {
  Disturbances Found = findDisturbances(In, Builder.tests());
  for (auto &[Tests, Why] : Found.Selected)
    Builder.select(Tests, {std::move(Why)});
  Builder.keepTogether(std::move(Found.Together));
  if (!Found.Selected.empty())
    followConsequences(Users, In.Rules, Builder);
  return std::move(Found.Unread);
}

/// Selects what selected tests need: their fixtures, and the tests that hand
/// them files.
void addFixtures(ArrayRef<Handover> Handed, SelectionBuilder &Builder) {
  if (Handed.empty() &&
      llvm::all_of(Builder.tests(), [](const PlannedTest &Test) {
        return Test.Info.Fixtures.empty();
      }))
    return;
  llvm::StringMap<std::vector<uint32_t>> Unneeded;
  for (auto [Number, Test] : llvm::enumerate(Builder.tests()))
    if (!Test.selected())
      Unneeded[Test.Info.Entry].push_back(Number);
  Builder.forEachSelected([&](const PlannedTest &Needing) {
    for (const std::string &Entry : Needing.Info.Fixtures)
      Builder.select(std::exchange(Unneeded[Entry], {}),
                     {{Cause::Kind::FixtureOfSelected, Needing.Info.Name}});
    for (const Handover &Each : std::ranges::equal_range(
             Handed, &Needing - Builder.tests().data(), {}, &Handover::Taker))
      if (!Builder.tests()[Each.Giver].selected())
        Builder.select(Each.Giver,
                       {{Each.Path.empty() ? Cause::Kind::MayHandOver
                                           : Cause::Kind::HandsOver,
                         Needing.Info.Name, Each.Path.str()}});
  });
}

Unsettled findUnsettled(ArrayRef<ChangedResource> Changed) {
  Unsettled Open;
  for (const auto &[What, Why] : Changed)
    if (const auto *Linked = std::get_if<ModuleResource>(&What))
      Open.Modules.push_back(Linked->Where->Recipe.Path);
    else if (const auto *Other = std::get_if<ProgramResource>(&What))
      Open.Modules.emplace_back(Other->Path);
    else if (const auto *Output = std::get_if<GeneratedResource>(&What))
      Open.Generated.push_back(Output->Path);
    else if (const auto *Target = std::get_if<TargetResource>(&What))
      Open.Targets.push_back(Target->Name.empty() ? DefaultTarget.str()
                                                  : Target->Name);
    else if (std::holds_alternative<ProjectResource>(What))
      Open.Targets.emplace_back(DefaultTarget);
  for (auto *List : {&Open.Modules, &Open.Generated, &Open.Targets})
    sortUnique(*List);
  return Open;
}

} // namespace

static Selection select(const SelectionInput &In, bool WithSharedState) {
  SelectionBuilder Builder(listTests(In));
  Dependents Users(In, Builder.tests());
  auto Select = [&](ArrayRef<uint32_t> Tests, Reason Given) {
    Builder.select(Tests, std::move(Given));
  };
  ChangedResources Changed = detectChanges(In, Builder.tests());
  Users.find(Changed, Select);
  WitnessChoice Starts = chooseWitnesses(In, Builder.tests());
  Users.find(Starts.Changed, Select);
  followConsequences(Users, In.Rules, Builder);
  std::vector<std::string> Unread;
  if (WithSharedState)
    Unread = followSharedState(In, Users, Builder);
  // A case that only reads its program to find names or lines in it leaves the
  // state of the process as it did.
  ChangedResources Late;
  detectImagesOfSameCode(In, Builder.tests(), Late);
  Users.find(Late, Select);
  if (!Late.empty())
    followConsequences(Users, In.Rules, Builder);
  std::vector<Handover> Handed = Users.handovers().all();
  addFixtures(Handed, Builder);
  Selection Result = std::move(Builder).finish();
  Result.Witnesses = std::move(Starts.Witnesses);
  Result.Handovers = std::move(Handed);
  Result.Open = findUnsettled(Changed);
  Result.Unread = std::move(Unread);
  return Result;
}

Selection selectTests(const SelectionInput &In) {
  return select(In, /*WithSharedState=*/true);
}

Selection selectAtFirstLook(const SelectionInput &In) {
  return select(In, /*WithSharedState=*/false);
}

} // namespace impact
