#include "clang-impact/Rank/Budget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

Expected<Budget> parseBudget(StringRef Text) {
  StringRef Number = Text.trim();
  bool IsPercent = Number.consume_back("%");
  if (IsPercent && llvm::any_of(Number, llvm::isAlpha))
    return makeError("'" + Text +
                     "' is not a percentage; write one such as 20%");
  Expected<double> Amount = parseCost(Number);
  if (!Amount)
    return Amount.takeError();
  return Budget{*Amount, IsPercent};
}

Spending spend(Budget Given, const Selection &Planned, const Ranking &Ranked,
               bool OnlySelected) {
  llvm::StringMap<std::vector<const RankedTest *>> ByEntry;
  double Whole = 0;
  for (const RankedTest &Test : Ranked.Tests) {
    ByEntry[Test.Test->Info.Entry].push_back(&Test);
    Whole += Test.Measured.cost();
  }
  Spending Result{Given.IsPercent ? Whole * Given.Amount / 100 : Given.Amount};
  // Sums in another order differ in their last digits, and 100% is to admit
  // all.
  const double Most = Result.Limit * (1 + 1e-9);

  for (const RankedTest &Test : Ranked.Tests) {
    bool Wanted = Test.Test->selected() &&
                  Planned.Reasons[Test.Test->Reasons[0]].Why.category() !=
                      Cause::Category::Fixture;
    if (Result.Admitted.contains(Test.Test) || (OnlySelected && !Wanted))
      continue;
    llvm::SetVector<const RankedTest *> Needed;
    Needed.insert(&Test);
    for (const std::string &Entry : Test.Test->Info.Fixtures)
      for (const RankedTest *Fixture : ByEntry[Entry])
        if (!Result.Admitted.contains(Fixture->Test))
          Needed.insert(Fixture);
    double Total = Result.Spent;
    for (const RankedTest *Each : Needed)
      Total += Each->Measured.cost();
    if (Total > Most)
      continue;
    Result.Spent = Total;
    for (const RankedTest *Each : Needed)
      Result.Admitted.insert(Each->Test);
  }

  for (const RankedTest &Test : Ranked.Tests)
    if (Test.Test->selected() && !Result.Admitted.contains(Test.Test))
      Result.LeftOut.push_back(&Test);
  for (const auto &[Why, Tests] : Planned.Changes)
    if (llvm::none_of(Tests.set_bits(), [&](unsigned Test) {
          return Result.Admitted.contains(&Planned.Tests[Test]);
        }))
      Result.Untested.push_back(Why);
  return Result;
}

} // namespace impact
