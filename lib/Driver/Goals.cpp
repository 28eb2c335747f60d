#include "Goals.h"
#include "Job.h"
#include "Listing.h"

namespace impact {

TargetSet targetsFor(const RankingView &View, const Workspace &Space,
                     const Versions &Both) {
  PlannedTests Tests;
  for (const RankedTest *Ranked : View.tests())
    if (!Ranked->Test->Info.Entry.empty())
      Tests.push_back(Ranked->Test);
  TargetSet Names = targetsOf(Tests, Space, Both);
  if (Names.erase(DefaultTarget.str())) {
    TargetSet Implied = Space.Targets->Graph.closure(Space.Targets->Whole);
    std::erase_if(Names, [&](auto &Name) { return Implied.contains(Name); });
    add(Names, Space.Targets->Whole);
  }
  return Names;
}

RankingView::Goals goalsFor(const RankingView &View, const Workspace &Space,
                            const Versions &Both) {
  TargetSet Names = targetsFor(View, Space, Both),
            Checks = checksOf(Space, Both, View.Planned,
                              Space.Targets->Graph.closure(Names));
  return {{Names.begin(), Names.end()}, {Checks.begin(), Checks.end()}};
}

} // namespace impact
