#include "EarlyTests.h"
#include "Listing.h"

namespace impact {

/// The entries that have to do with others: as a fixture, as a set-up step, or
/// by a file that is handed over.
static llvm::StringSet<> entangledEntries(const Selection &Planned) {
  llvm::StringSet<> Entries;
  for (const PlannedTest &Test : Planned.Tests)
    for (const std::string &Other :
         llvm::concat<const std::string>(Test.Info.Fixtures, Test.Info.SetUps))
      for (StringRef Entry : {Test.Info.Entry, Other})
        Entries.insert(Entry);
  for (const Handover &Each : Planned.Handovers)
    for (uint32_t Test : {Each.Giver, Each.Taker})
      Entries.insert(Planned.Tests[Test].Info.Entry);
  return Entries;
}

PlannedTests chooseEarlyTests(Job &Work, const Workspace &Space,
                              const Selection &Planned, const Ranking &Ranked,
                              ArrayRef<std::string> Done, double Seconds) {
  llvm::StringSet<> Entangled = entangledEntries(Planned);
  llvm::StringSet<> Ran;
  Ran.insert(Done.begin(), Done.end());
  PlannedTests Chosen;
  TargetSet Names;
  double Building = 0, Running = 0;
  for (const RankedTest &Each : Ranked.Tests) {
    const PlannedTest &Test = *Each.Test;
    if (!Test.selected() || !Test.automated() || !Test.Recorded ||
        Entangled.contains(Test.Info.Entry) || Ran.contains(Test.Info.Id))
      continue;
    TargetSet More = targetsOf(&Test, Space, Work.versions(), true);
    if (More.contains(DefaultTarget))
      continue;
    if (!Chosen.empty() && Building + Running > Seconds)
      break;
    size_t Before = Names.size();
    Names.merge(More);
    if (Names.size() != Before)
      Building = Work.costOf(Names);
    Running += Each.Measured.RunCost;
    Chosen.push_back(&Test);
  }
  return Chosen;
}

} // namespace impact
