#include "clang-impact/Report/Report.h"
#include "Testing.h"
#include "llvm/Support/JSON.h"

using namespace impact;
using testing::HasSubstr;

namespace {

class Reporting : public testing::Test {
protected:
  Reporting() {
    Planned.Reasons = {{{Cause::Kind::NewTest}}};
    Planned.Tests = {{{"id", "=SUM(\"1\"), \xff"}, nullptr, {0}},
                     {{"other", "other"}}};
    for (const PlannedTest &Test : Planned.Tests)
      Ranked.Tests.push_back({&Test, nullptr, {}, {1.0 / 3}});
  }

  Selection Planned;
  Ranking Ranked;
  Catalog Known;
  RankingView View{Planned, Ranked, Known};
  std::string Text;
  llvm::raw_string_ostream Out{Text};
};

} // namespace

TEST_F(Reporting, JsonIsValidAndExact) {
  View.OnlySelected = true;
  writeJson(View, Out);
  llvm::json::Value Document = must(llvm::json::parse(Text));
  const llvm::json::Array &Tests = *Document.getAsObject()->getArray("tests");
  ASSERT_EQ(Tests.size(), 1U);
  EXPECT_EQ(Tests[0].getAsObject()->getNumber("explicit"), 1.0 / 3);
  EXPECT_EQ(Tests[0].getAsObject()->getString("name"), "=SUM(\"1\"), \uFFFD");
}

TEST_F(Reporting, CsvHoldsNoFormula) {
  writeCsv(View, Out);
  EXPECT_THAT(Text, HasSubstr("\n\"'=SUM(\"\"1\"\"),"));
}

TEST_F(Reporting, ALongTableSaysHowToSeeTheRest) {
  writeTable(View, 1, Out);
  EXPECT_THAT(Text,
              testing::StartsWith("1 of 2 tests must run: 1.0 s of 2.0 s.\n"));
  EXPECT_THAT(Text,
              testing::EndsWith("... and 1 more; --limit 0 shows them all.\n"));
}

TEST_F(Reporting, JUnitKeepsOutputAsText) {
  writeJUnit(
      {{{"id", "a<b", "entry"}, Verdict::Failed, 1, "]]></failure>\033[0m"}},
      Out);
  EXPECT_THAT(Text, HasSubstr("name=\"a&lt;b\""));
  EXPECT_THAT(Text, HasSubstr(">]]&gt;&lt;/failure&gt;?[0m</failure>"));
}
