#include "clang-impact/Rank/Ranking.h"
#include "LineSets.h"
#include "Places.h"
#include <set>

namespace impact {

namespace {

CatalogMatch match(const Selection &Planned, const Catalog &Known) {
  if (Known.Rows.empty())
    return {std::vector<const CatalogRow *>(Planned.Tests.size())};
  std::vector<TestNames> Names;
  for (const PlannedTest &Test : Planned.Tests)
    Names.push_back({Test.Info.Name, Test.Info.Id});
  return matchCatalog(Known, Names);
}

std::optional<double> runCostOf(const RankedTest &Ranked) {
  if (Ranked.Row && Ranked.Row->RunCost)
    return Ranked.Row->RunCost;
  return Ranked.Test->Recorded ? Ranked.Test->Recorded->Seconds : std::nullopt;
}

std::vector<RankedFeature> gatherFeatures(ArrayRef<RankedTest> Tests,
                                          const std::optional<LineSets> &Sets) {
  std::map<std::string, std::vector<const RankedTest *>> Members;
  for (const RankedTest &Test : Tests)
    Members[Test.Row ? Test.Row->Feature : ""].push_back(&Test);

  std::vector<RankedFeature> Features;
  for (const auto &[Name, Own] : Members) {
    RankedFeature &Feature = Features.emplace_back(RankedFeature{Name});
    Measures &Sum = Feature.Measured;
    Sum.Value = Sum.RunCost = 0;
    std::map<uint32_t, uint32_t> Words;
    for (const RankedTest *Test : Own) {
      Feature.Tests.push_back(Test->Test);
      Sum.Value = std::max(Sum.Value, Test->Measured.Value);
      Sum.RunCost += Test->Measured.RunCost;
      Sum.MaintenanceCost += Test->Measured.MaintenanceCost;
      if (const RecordedTest *Recorded = Test->Test->Recorded)
        for (auto [Word, Bits] : Recorded->Blocks.Words)
          Words[Word] |= Bits;
    }
    BlockBits Blocks;
    for (auto [Word, Bits] : Words)
      Blocks.Words.push_back({Word, Bits});
    if (Sets)
      Sets->measure(Blocks, Sum);
  }
  return Features;
}

/// Sorts by falling priority, and puts the quickest first among equals.
void sortByPriority(auto &&Rows) {
  llvm::stable_sort(Rows, [](const auto &A, const auto &B) {
    return std::pair(-A.Level.Priority, A.Measured.RunCost) <
           std::pair(-B.Level.Priority, B.Measured.RunCost);
  });
}

void orderByPaper(Ranking &Result, const RankingRequest &Request) {
  std::vector<Measures> All;
  for (const RankedTest &Ranked : Result.Tests)
    All.push_back(Ranked.Measured);
  Result.Lambda = Request.Lambda ? *Request.Lambda
                                 : autoLambda(All, Result.Size, *Request.Graph);
  auto Order = [&](auto &Rows) {
    for (auto &Row : Rows)
      Row.Level =
          paperLevels(Row.Measured, Result.Size, *Request.Graph, Result.Lambda);
    sortByPriority(Rows);
  };
  Order(Result.Tests);
  Order(Result.Features);
}

/// Orders \p Tests so that each adds most to what the earlier ones have met.
/// That needs their blocks in memory at once, so only the few thousand of
/// highest priority take part, and the best test of each place. The rest follow
/// them.
void spreadOut(std::vector<RankedTest> &Tests, ChangedPlaces &Places,
               double Lambda) {
  constexpr size_t Most = 5000;
  sortByPriority(Tests);
  std::vector<bool> Met(Places.Weighed.Places.size());
  std::vector<RankedTest> Leading, Rest;
  for (RankedTest &Ranked : std::exchange(Tests, {})) {
    bool Leads = Leading.size() < Most;
    for (uint32_t Place : Places.placesOf(*Ranked.Test))
      if (!Met[Place])
        Leads = Met[Place] = true;
    (Leads ? Leading : Rest).push_back(std::move(Ranked));
  }
  // spread() breaks ties by position, which is to be the declared order.
  std::ranges::sort(Leading, {}, &RankedTest::Test);
  std::vector<const Measures *> Measured;
  std::vector<Contact> Contacts;
  for (const RankedTest &Ranked : Leading) {
    Measured.push_back(&Ranked.Measured);
    Contacts.push_back(Places.contactOf(Ranked.Test));
  }
  for (size_t Next : spread(Measured, Contacts, Places.Weighed, Lambda))
    Tests.push_back(std::move(Leading[Next]));
  std::ranges::move(Rest, std::back_inserter(Tests));
}

void orderByRefined(Ranking &Result, const Selection &Planned,
                    const RankingRequest &Request) {
  ChangedPlaces Places(Planned, Result.Tests, Request);
  Result.Lambda = Request.Lambda.value_or(RefinedLambda);
  Result.Places = Places.Weighed.Places.size();
  Result.NearBlocks = Places.Weighed.Blocks.size();
  auto Score = [&](auto &Row, ArrayRef<const PlannedTest *> Tests) {
    Contact Met = Places.contactOf(Tests);
    Row.Level = refinedLevels(Row.Measured, Met, Places.Weighed, Result.Lambda);
    if (Request.Graph)
      Row.Level.Cof = couplingFactor(*Request.Graph, Row.Measured.Classes);
    return Met;
  };
  for (RankedFeature &Feature : Result.Features)
    Score(Feature, Feature.Tests);
  sortByPriority(Result.Features);

  // A test can reach a changed place and yet not be selected, if the baseline
  // was recorded with that edit.
  std::vector<RankedTest> Selected, Reached, Others;
  for (RankedTest &Ranked : std::exchange(Result.Tests, {})) {
    Contact Met = Score(Ranked, Ranked.Test);
    Ranked.Places = Met.Places.size();
    Ranked.NearBlocks = Met.Blocks.size();
    Ranked.Suspect = Met.Suspect;
    (Ranked.Test->selected() ? Selected
     : Ranked.Places         ? Reached
                             : Others)
        .push_back(std::move(Ranked));
  }
  for (std::vector<RankedTest> *Group : {&Selected, &Reached})
    spreadOut(*Group, Places, Result.Lambda);
  sortByPriority(Others);
  for (std::vector<RankedTest> *Group : {&Selected, &Reached, &Others})
    std::ranges::move(*Group, std::back_inserter(Result.Tests));
}

} // namespace

void addUnrecorded(Selection &Planned, const Catalog &Known) {
  std::set<StringRef> Added;
  for (const CatalogRow *Row : match(Planned, Known).Unmatched) {
    if (!Added.insert(Row->Test).second)
      continue;
    Planned.Tests.push_back({{Row->Test, Row->Test},
                             nullptr,
                             {static_cast<uint32_t>(Planned.Reasons.size())}});
    Planned.Reasons.push_back({{.What = Cause::Kind::NotInSuite,
                                .Detail = std::to_string(Row->Line)}});
  }
}

bool goesByLines(const ClassGraph *Graph, ArrayRef<JudgedHunk> Hunks) {
  return Graph || llvm::any_of(Hunks, [](const JudgedHunk &Hunk) {
           return Hunk.Why == Basis::NotParsed;
         });
}

Ranking rankTests(const Selection &Planned, const RankingRequest &Request) {
  Ranking Result{Request.Model};
  std::optional<LineSets> Sets;
  if (goesByLines(Request.Graph, Request.Hunks))
    Result.Size = Sets.emplace(Request).Size;
  CatalogMatch Rows = match(Planned, Request.Known);
  std::vector<double> Costs;
  for (auto [Test, Row] : llvm::zip_equal(Planned.Tests, Rows.RowOfTest))
    if (auto Cost =
            runCostOf(Result.Tests.emplace_back(RankedTest{&Test, Row})))
      Costs.push_back(*Cost);

  double Assumed = assumedRunCost(std::move(Costs));
  for (RankedTest &Ranked : Result.Tests) {
    Measures &Own = Ranked.Measured;
    Own.RunCost = runCostOf(Ranked).value_or(Assumed);
    if (Ranked.Row) {
      Own.Value = Ranked.Row->Value.value_or(Own.Value);
      Own.MaintenanceCost = Ranked.Row->MaintenanceCost.value_or(0);
    }
    if (Sets && Ranked.Test->Recorded)
      Ranked.RunsChange = Sets->measure(Ranked.Test->Recorded->Blocks, Own);
  }
  if (Request.WithFeatures)
    Result.Features = gatherFeatures(Result.Tests, Sets);
  if (Request.Model == ModelKind::Paper)
    orderByPaper(Result, Request);
  else
    orderByRefined(Result, Planned, Request);
  return Result;
}

std::vector<const RankedTest *> ranksOfRecorded(const Ranking &Ranked,
                                                const Baseline &Base) {
  std::vector<const RankedTest *> Ranks(Base.Tests.size());
  for (const RankedTest &Test : Ranked.Tests)
    if (const RecordedTest *Recorded = Test.Test->Recorded)
      Ranks[Recorded - Base.Tests.data()] = &Test;
  return Ranks;
}

} // namespace impact
