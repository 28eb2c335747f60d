#include "clang-impact/Audit/Scores.h"
#include "llvm/ADT/StringSet.h"
#include <random>

namespace impact {

static bool isIn(ArrayRef<std::string> Ids, const RankedTest *Ranked) {
  return llvm::binary_search(Ids, Ranked->Test->Info.Id);
}

Orders::Orders(const Ranking &Paper, const Ranking &Refined,
               ArrayRef<std::string> Unreliable, uint64_t Seed) {
  auto Judged = [&](const Ranking &Ranked) {
    std::vector<const RankedTest *> List;
    for (const RankedTest &Each : Ranked.Tests)
      if (Each.Test->automated() && !isIn(Unreliable, &Each))
        List.push_back(&Each);
    return List;
  };
  std::vector<const RankedTest *> ByPaper = Judged(Paper), Declared = ByPaper;
  std::ranges::sort(Declared, {}, &RankedTest::Test);
  std::vector<const RankedTest *> Random = Declared, Quickest = Declared;
  llvm::shuffle(Random.begin(), Random.end(), std::mt19937_64(Seed));
  llvm::stable_sort(Quickest, [](const RankedTest *A, const RankedTest *B) {
    return A->Measured.RunCost < B->Measured.RunCost;
  });
  Lists = {Declared, Random, Quickest, ByPaper, Judged(Refined)};
}

std::vector<std::string> Orders::undecided(const Truth &Known) const {
  std::vector<std::string> Ids;
  for (const RankedTest *Ranked : Lists.front())
    if (!Ranked->Test->selected() && isIn(Known.Unknown, Ranked))
      Ids.push_back(Ranked->Test->Info.Id);
  for (const std::vector<const RankedTest *> &List : Lists) {
    if (!Ids.empty())
      break;
    for (const RankedTest *Ranked : List) {
      if (isIn(Known.Failed, Ranked))
        break;
      if (isIn(Known.Unknown, Ranked))
        Ids.push_back(Ranked->Test->Info.Id);
    }
  }
  return Ids;
}

static Placing place(ArrayRef<const RankedTest *> Order, double Whole,
                     const Truth &Known) {
  double Spent = 0;
  for (const RankedTest *Ranked : Order) {
    double Own = Ranked->Measured.RunCost / Whole;
    Spent += Own;
    if (isIn(Known.Failed, Ranked))
      return {Spent, double(Ranked == Order.front()), 1 - Spent + Own / 2};
  }
  llvm_unreachable("a test has failed");
}

Trial score(std::string Kind, std::string Name, const Truth &Known,
            const Orders *Planned) {
  using Result = Trial::Result;
  Trial Done{std::move(Kind), std::move(Name),
             Known.Compiles ? Result::Undetected : Result::NotCompiled,
             Known.Flaky};
  if (!Planned ||
      llvm::none_of(Planned->Lists.front(), [&](const RankedTest *Ranked) {
        return isIn(Known.Failed, Ranked);
      }))
    return Done;
  Done.Ended = Known.Hung      ? Result::Hung
               : Known.Crashed ? Result::Crashed
                               : Result::Failed;

  double Whole = std::numeric_limits<double>::min(), Selected = 0;
  llvm::StringSet<> RunWhole;
  for (const RankedTest *Ranked : Planned->Lists.front()) {
    Whole += Ranked->Measured.RunCost;
    if (!Ranked->Test->selected())
      continue;
    Selected += Ranked->Measured.RunCost;
    if (llvm::binary_search(Known.WholeEntries, Ranked->Test->Info.Entry))
      RunWhole.insert(Ranked->Test->Info.Entry);
  }
  Done.SelectedShare = Selected / Whole;
  for (const RankedTest *Ranked : Planned->Lists.front())
    if (isIn(Known.Failed, Ranked) && !Ranked->Test->selected() &&
        !RunWhole.contains(Ranked->Test->Info.Entry))
      Done.Missed.push_back(Ranked->Test->Info.Id);
  for (const std::vector<const RankedTest *> &Order : Planned->Lists)
    Done.Placings.push_back(place(Order, Whole, Known));
  return Done;
}

size_t AuditResult::detected() const {
  return llvm::count_if(Trials, [](const Trial &T) { return T.detected(); });
}

size_t AuditResult::missed() const {
  size_t Count = 0;
  for (const Trial &Each : Trials)
    Count += Each.Missed.size();
  return Count;
}

static double meanOf(const AuditResult &Audit,
                     function_ref<double(const Trial &)> Value) {
  double Sum = 0;
  for (const Trial &Each : Audit.Trials)
    if (Each.detected())
      Sum += Value(Each);
  return Sum / std::max<size_t>(Audit.detected(), 1);
}

double AuditResult::selectedShare() const {
  return meanOf(*this, [](const Trial &T) { return T.SelectedShare; });
}

Placing AuditResult::placing(size_t Order) const {
  Placing Mean;
  for (double Placing::*Part :
       {&Placing::Time, &Placing::FirstFails, &Placing::Apfdc})
    Mean.*Part =
        meanOf(*this, [&](const Trial &T) { return T.Placings[Order].*Part; });
  return Mean;
}

} // namespace impact
