// What the formats share.

#include "clang-impact/Report/Report.h"
#include "llvm/ADT/Sequence.h"

namespace impact {

std::string RankingView::headline() const {
  size_t Selected = 0;
  double SelectedCost = 0, AllCost = 0;
  for (const RankedTest &Test : Ranked.Tests) {
    AllCost += Test.Measured.RunCost;
    Selected += Test.Test->selected();
    SelectedCost += Test.Test->selected() ? Test.Measured.RunCost : 0;
  }
  return std::to_string(Selected) + " of " +
         counted(Ranked.Tests.size(), "test") +
         " must run: " + formatSeconds(SelectedCost) + " of " +
         formatSeconds(AllCost) + ".";
}

std::vector<const RankedTest *> RankingView::tests() const {
  std::vector<const RankedTest *> Listed;
  for (const RankedTest &Test : Ranked.Tests)
    if (Spent ? Spent->Admitted.contains(Test.Test)
              : !OnlySelected || Test.Test->selected())
      Listed.push_back(&Test);
  return Listed;
}

std::vector<const SelectingChange *> RankingView::floors() const {
  std::vector<const SelectingChange *> Taken;
  for (const SelectingChange &Change : Planned.Changes)
    if (Change.Why.floor())
      Taken.push_back(&Change);
  return Taken;
}

std::vector<std::string> RankingView::reasonsOf(const PlannedTest &Test) const {
  std::vector<std::string> Texts;
  for (uint32_t Number : Test.Reasons)
    Texts.push_back(describe(Planned.Reasons[Number]));
  return Texts;
}

double CouplingView::couplingFactor() const {
  return impact::couplingFactor(
      Graph, llvm::to_vector(llvm::seq<ClassId>(Graph.size())));
}

StringRef nameOf(ModelKind Model) {
  return Model == ModelKind::Paper ? "paper" : "refined";
}

StringRef nameOf(HunkVerdict Verdict) {
  static constexpr StringRef Names[] = {"executed", "reached", "no-effect",
                                        "not-analysable", "no-test"};
  return Names[static_cast<int>(Verdict)];
}

} // namespace impact
