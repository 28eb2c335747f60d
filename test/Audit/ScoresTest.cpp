#include "clang-impact/Audit/Scores.h"
#include "Testing.h"

using namespace impact;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

/// Declared a, b, c, d, which take 4, 3, 2 and 1 s. Only b and c are selected.
class Scoring : public testing::Test {
protected:
  enum { Declared, Random, Quickest, Paper, Refined };

  static Ranking rank(ArrayRef<PlannedTest> Tests, StringRef Order) {
    Ranking Ranked;
    for (char Name : Order)
      Ranked.Tests.push_back(
          {&Tests[Name - 'a'], nullptr, {.RunCost = double('e' - Name)}});
    return Ranked;
  }

  Trial scoreOf(const Truth &Known) { return score("", "", Known, &Planned); }

  std::vector<PlannedTest> Tests = {{{"a", "a", "one"}},
                                    {{"b", "b", "one"}, nullptr, {0}},
                                    {{"c", "c", "two"}, nullptr, {0}},
                                    {{"d", "d", "three"}}};
  Ranking ByPaper = rank(Tests, "bcda"), ByRefined = rank(Tests, "cbda");
  Orders Planned{ByPaper, ByRefined, {}, 1};
};

} // namespace

TEST_F(Scoring, TimesAreSharesOfTheSuite) {
  Trial Done = scoreOf({.Compiles = true, .Failed = {"c"}});
  EXPECT_EQ(Done.Ended, Trial::Result::Failed);
  EXPECT_THAT(Done.Missed, IsEmpty());
  EXPECT_DOUBLE_EQ(Done.SelectedShare, 0.5);
  EXPECT_DOUBLE_EQ(Done.Placings[Declared].Time, 0.9);
  EXPECT_DOUBLE_EQ(Done.Placings[Quickest].Time, 0.3);
  EXPECT_DOUBLE_EQ(Done.Placings[Paper].Time, 0.5);
  EXPECT_DOUBLE_EQ(Done.Placings[Paper].Apfdc, 0.6);
  EXPECT_EQ(Done.Placings[Paper].FirstFails, 0);
  EXPECT_EQ(Done.Placings[Refined].FirstFails, 1);
}

TEST_F(Scoring, MeansAreOverTheDetectedFaults) {
  AuditResult Audit{.Trials = {scoreOf({.Compiles = true, .Failed = {"c"}}),
                               scoreOf({.Compiles = true, .Failed = {"b"}}),
                               scoreOf({.Compiles = true, .Flaky = {"a"}}),
                               scoreOf({})}};
  EXPECT_EQ(Audit.detected(), 2U);
  EXPECT_DOUBLE_EQ(Audit.placing(Refined).Time, (0.2 + 0.5) / 2);
  EXPECT_DOUBLE_EQ(Audit.placing(Refined).FirstFails, 0.5);
}

TEST_F(Scoring, AnEntryThatCannotListItsCasesIsMissedOnlyAsAWhole) {
  Truth Known{.Compiles = true, .Failed = {"a", "b", "d"}};
  EXPECT_THAT(scoreOf(Known).Missed, ElementsAre("a", "d"));
  Known.WholeEntries = {"one", "three"};
  EXPECT_THAT(scoreOf(Known).Missed, ElementsAre("d"));
}

TEST_F(Scoring, AfterAHangTheSkippedTestsRunAndThoseAheadOfAFailure) {
  Truth Known{.Compiles = true, .Failed = {"b"}, .Unknown = {"c", "d"}};
  EXPECT_THAT(Planned.undecided(Known), ElementsAre("d"));
  Known.Unknown = {"c"};
  EXPECT_THAT(Planned.undecided(Known), ElementsAre("c"));
  Known.Unknown = {};
  EXPECT_THAT(Planned.undecided(Known), IsEmpty());
}
