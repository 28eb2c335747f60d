#include "clang-impact/Rank/Budget.h"
#include "Admission.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <cmath>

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
  double Whole = 0;
  for (const RankedTest &Test : Ranked.Tests)
    Whole += Test.Measured.cost();
  Spending Result{Given.IsPercent ? Whole * Given.Amount / 100 : Given.Amount};
  Admission::Outcome Fitting =
      Admission(Planned, Ranked, OnlySelected).admit(Result.Limit);
  Result.Spent = Fitting.spent();
  for (auto [Place, Test] : llvm::enumerate(Ranked.Tests))
    if (Fitting.Admitted[Place])
      Result.Admitted.insert(Test.Test);
    else if (Test.Test->selected())
      Result.LeftOut.push_back(&Test);
  for (const auto &[Why, Tests] : Planned.Changes)
    if (llvm::none_of(Tests.set_bits(), [&](unsigned Test) {
          return Result.Admitted.contains(&Planned.Tests[Test]);
        }))
      Result.Untested.push_back(Why);
  return Result;
}

/// Writes \p Seconds as a value of --budget, rounded up to \p Digits
/// significant digits.
static std::string roundedUp(double Seconds, int Digits) {
  if (Seconds == 0)
    return "0s";
  auto [Size, Unit] = Seconds < 1       ? std::pair(1e-3, "ms")
                      : Seconds < 600   ? std::pair(1.0, "s")
                      : Seconds < 36000 ? std::pair(60.0, "m")
                                        : std::pair(3600.0, "h");
  // The noise in the last digits of a sum must not make 751ms of 750ms.
  double Amount = Seconds / Size * (1 - 1e-10);
  int Decimals =
      std::clamp(Digits - 1 - int(std::floor(std::log10(Amount))), 1, 15);
  double Scale = std::pow(10, Decimals);
  std::string Number;
  llvm::raw_string_ostream(Number)
      << llvm::format("%.*f", Decimals, std::ceil(Amount * Scale) / Scale);
  return (StringRef(Number).rtrim('0').rtrim('.') + Unit).str();
}

/// Returns a budget of a little over \p Seconds, written with as few digits as
/// will admit no further test.
static BudgetStep stepFor(double Seconds, const Admission &Rule) {
  constexpr int FewestDigits = 3, MostDigits = 10;
  const llvm::BitVector Wanted = Rule.admit(Seconds).Admitted;
  for (int Digits = FewestDigits;; ++Digits) {
    std::string Text = roundedUp(Seconds, Digits);
    Admission::Outcome Fitting =
        Rule.admit(llvm::cantFail(parseBudget(Text)).Amount);
    if (Fitting.Admitted == Wanted || Digits == MostDigits)
      return {std::move(Text), Fitting.spent(), std::move(Fitting.Admitted)};
  }
}

std::vector<BudgetStep> budgetSteps(const Selection &Planned,
                                    const Ranking &Ranked) {
  constexpr size_t SingleSteps = 20;
  const Admission Rule(Planned, Ranked, /*OnlySelected=*/true);
  const std::vector<double> Totals = Rule.admit(INFINITY).Totals;
  std::vector<BudgetStep> Steps;
  for (size_t Count = 0; Count < Totals.size();) {
    Count = std::min(Count + 1 + Count / SingleSteps, Totals.size());
    // A catalog's costs can add up to more than parseBudget() accepts.
    if (Totals[Count - 1] > std::numeric_limits<double>::max() / 2)
      break;
    BudgetStep Step = stepFor(Totals[Count - 1], Rule);
    // A test that costs nothing is admitted by the step before it.
    if (Steps.empty() || Steps.back().Admitted != Step.Admitted)
      Steps.push_back(std::move(Step));
  }
  return Steps;
}

} // namespace impact
