#include "Admission.h"

namespace impact {

/// Returns whether \p Test is selected only because another test needs it.
static bool isOnlyNeeded(const PlannedTest &Test, const Selection &Planned) {
  return Test.selected() && Planned.Reasons[Test.Reasons[0]].Why.category() ==
                                Cause::Category::Fixture;
}

Admission::Admission(const Selection &Planned, const Ranking &Ranked,
                     bool OnlySelected)
    : Tests(Ranked.Tests), Needs(Tests.size()) {
  llvm::StringMap<std::vector<uint32_t>> ByEntry;
  std::vector<uint32_t> PlaceOf(Planned.Tests.size());
  for (auto [Place, Each] : llvm::enumerate(Tests)) {
    const PlannedTest &Test = *Each.Test;
    ByEntry[Test.Info.Entry].push_back(Place);
    PlaceOf[&Test - Planned.Tests.data()] = Place;
    if (!OnlySelected || (Test.selected() && !isOnlyNeeded(Test, Planned)))
      Candidates.push_back(Place);
  }
  for (auto [Place, Each] : llvm::enumerate(Tests))
    for (const std::string &Entry : Each.Test->Info.Fixtures)
      llvm::append_range(Needs[Place], ByEntry[Entry]);
  for (const Handover &Each : Planned.Handovers)
    Needs[PlaceOf[Each.Taker]].push_back(PlaceOf[Each.Giver]);
  // A case needs the last one that prepares shared state before it, and through
  // that one all earlier ones.
  for (const std::vector<uint32_t> &Cases : Planned.Together) {
    std::optional<uint32_t> Preparer;
    for (uint32_t Case : Cases) {
      if (Preparer)
        Needs[PlaceOf[Case]].push_back(*Preparer);
      if (isOnlyNeeded(Planned.Tests[Case], Planned))
        Preparer = PlaceOf[Case];
    }
  }
}

Admission::Outcome Admission::admit(double Seconds) const {
  // Sums in another order differ in their last digits, and a budget of 100%
  // must admit every test.
  const double Most = Seconds * (1 + 1e-9);
  Outcome Result{llvm::BitVector(Tests.size())};
  std::vector<uint32_t> Group;
  for (uint32_t Candidate : Candidates) {
    if (Result.Admitted[Candidate])
      continue;
    double Total = Result.spent();
    Group.clear();
    auto Take = [&](uint32_t Test) {
      Result.Admitted.set(Test);
      Group.push_back(Test);
      Total += Tests[Test].Measured.cost();
    };
    Take(Candidate);
    for (size_t I = 0; I < Group.size() && Total <= Most; ++I)
      for (uint32_t Needed : Needs[Group[I]])
        if (!Result.Admitted[Needed])
          Take(Needed);
    if (Total <= Most)
      Result.Totals.push_back(Total);
    else
      for (uint32_t Test : Group)
        Result.Admitted.reset(Test);
  }
  return Result;
}

} // namespace impact
