#include "clang-impact/Record/Forecast.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static bool isCompiledAlike(const UnitFacts &Old, const UnitFacts &New) {
  auto Identity = [](const Shared<UnitInput> &Input) {
    return std::tie(Input->Path, Input->Content);
  };
  return Old.Command == New.Command && Old.OtherFlags == New.OtherFlags &&
         std::ranges::equal(Old.Inputs, New.Inputs, {}, Identity, Identity);
}

/// Returns the objects, archives and modules that a build tool would make
/// again, in a folder that is up to date with the baseline.
static llvm::StringSet<> findOutdated(const Baseline &Base,
                                      const Index &Units) {
  llvm::StringMap<const UnitFacts *> Recorded;
  for (const Shared<UnitFacts> &Unit : Base.Units)
    Recorded[Unit->Output] = Unit.get();
  llvm::StringSet<> Outdated;
  for (const Shared<UnitFacts> &Unit : Units)
    if (const UnitFacts *Old = Recorded.lookup(Unit->Output);
        !Old || !isCompiledAlike(*Old, *Unit))
      Outdated.insert(Unit->Output);
  for (const Module &Linked : Base.Modules)
    for (const LinkInput &Input : Linked.Inputs)
      for (const std::string &Object : Input.Objects)
        if (Outdated.contains(Object)) {
          Outdated.insert(Linked.Path);
          if (Input.What == LinkInput::Kind::Archive)
            Outdated.insert(Input.Path);
        }
  return Outdated;
}

/// Returns the recorded steps, and a step for each new unit, which is taken to
/// cost as much as the average unit.
static std::vector<Product> stepsOf(const Baseline &Base, const Index &Units,
                                    const TargetGraph &Graph) {
  std::vector<Product> Steps = Base.Build.Products;
  llvm::StringSet<> Known;
  double Compiling = 0, Parsing = 0, Count = 0;
  for (const Product &Step : Steps) {
    Known.insert(Step.Path);
    if (Step.ParseSeconds > 0) {
      Compiling += Step.Seconds;
      Parsing += Step.ParseSeconds;
      ++Count;
    }
  }
  for (const Shared<UnitFacts> &Unit : Units)
    if (const Target *Maker = Graph.makerOf(Unit->Output);
        Maker && Count > 0 && !Known.contains(Unit->Output))
      Steps.push_back(
          {Unit->Output, Maker->Name, Compiling / Count, Parsing / Count});
  return Steps;
}

std::optional<Forecast> forecastJob(const Baseline &Base, const Index &Units,
                                    const ProjectTargets &Targets,
                                    const TargetSet &Goals) {
  if (Targets.Graph.empty() ||
      llvm::none_of(Base.Build.Products,
                    [](const Product &Step) { return Step.Seconds > 0; }))
    return std::nullopt;
  const TargetSet Built = Targets.Graph.closure(Goals),
                  Everything = Targets.Graph.closure(Targets.Whole);
  const llvm::StringSet<> Outdated = findOutdated(Base, Units);
  Forecast Result;
  for (const Product &Step : stepsOf(Base, Units, Targets.Graph)) {
    StringRef Below = Step.Path;
    bool IsGoal = Built.contains(Step.Target) ||
                  (Below.consume_front("<build>/") && Goals.contains(Below));
    auto AddTo = [&](Forecast::BuildTime &Time) {
      Time.OfGoals += IsGoal ? Step.Seconds : 0;
      Time.OfEverything +=
          IsGoal || Everything.contains(Step.Target) ? Step.Seconds : 0;
    };
    AddTo(Result.FromNothing);
    if (Outdated.contains(Step.Path)) {
      AddTo(Result.FromBaseline);
      Result.Parsing += Step.ParseSeconds;
    }
  }
  return Result;
}

} // namespace impact
