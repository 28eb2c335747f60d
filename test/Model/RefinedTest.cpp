#include "clang-impact/Model/Refined.h"
#include "Testing.h"
#include <set>

using namespace impact;
using testing::ElementsAre;

static std::vector<size_t> orderOf(ArrayRef<Contact> Met, const Weights &Change,
                                   std::vector<Measures> Tests = {}) {
  Tests.resize(Met.size());
  std::vector<const Measures *> Measured;
  for (const Measures &Test : Tests)
    Measured.push_back(&Test);
  return spread(Measured, Met, Change, RefinedLambda);
}

TEST(Refined, TheLevelsAreSharesOfTheWeights) {
  Weights Change{{0.75, 0.25}, {0.5, 0.375, 0.125}};
  Measures Test{.Value = 3, .RunCost = 4, .MaintenanceCost = 2};
  Levels Level = refinedLevels(Test, {{1}, {0, 2}}, Change, 2);
  EXPECT_EQ(Level.Explicit, 0.25);
  EXPECT_EQ(Level.Implicit, 0.625);
  EXPECT_EQ(Level.Impact, 1.125);
  EXPECT_EQ(Level.Priority, 0.5625);
  EXPECT_EQ(refinedLevels(Test, {.Suspect = true}, Change, 2).Impact, 3);
}

TEST(Refined, TheOrderSpreadsOverPlaces) {
  EXPECT_THAT(orderOf({{{0}}, {{0}}, {{1}}}, {{0.6, 0.4}}),
              ElementsAre(0, 2, 1));
}

TEST(Refined, TheOrderSpreadsOverPathsThroughOnePlace) {
  EXPECT_THAT(orderOf({{{0}, {0, 1}}, {{0}, {0, 1}}, {{0}, {0, 2}}},
                      {{1}, {0.5, 0.3, 0.2}}),
              ElementsAre(0, 2, 1));
}

TEST(Refined, ASlowSuspectOvertakesQuickTestsThatRepeatEachOther) {
  EXPECT_THAT(orderOf({{.Suspect = true}, {{0}}, {{0}}, {{0}}, {{0}}}, {{1}},
                      {{.RunCost = 40}}),
              ElementsAre(1, 2, 0, 3, 4));
}

TEST(Refined, EveryTestHasOnePlaceAlsoBeyondTheAllowance) {
  std::vector<size_t> Order =
      orderOf(std::vector<Contact>(5000, {{0}, {0}}), {{1}, {1}});
  EXPECT_EQ(Order.size(), 5000U);
  EXPECT_EQ(std::set(Order.begin(), Order.end()).size(), 5000U);
}
