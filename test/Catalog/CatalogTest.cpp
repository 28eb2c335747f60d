#include "clang-impact/Catalog/Catalog.h"
#include "Testing.h"

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace impact {
namespace {

Expected<Catalog> parse(StringRef Text, bool NeedFeatures = false) {
  ScratchFolder Folder;
  return readCatalog(Folder.write("c.csv", Text), NeedFeatures);
}

/// Each row as "test|feature|value|run|maintenance", with "-" for no number.
std::vector<std::string> rowsOf(StringRef Text) {
  std::vector<std::string> Rows;
  for (const CatalogRow &Row : must(parse(Text)).Rows) {
    std::ostringstream Out;
    Out << Row.Test << '|' << Row.Feature;
    for (const auto &Number : {Row.Value, Row.RunCost, Row.MaintenanceCost})
      Number ? Out << '|' << *Number : Out << "|-";
    Rows.push_back(Out.str());
  }
  return Rows;
}

TEST(Catalog, IsReadAsSpreadsheetsSaveIt) {
  for (const char *Text : {
           "test,feature,value,run_cost,maintenance_cost\n"
           "A.b,Fares,1.5,90,\nC.*,,,2m,0.5d\n",
           "\uFEFFTest;Feature;Value;Run Cost;Maintenance-Cost\r\n"
           "A.b;Fares;1,5;1,5 m;\r\nC.*;;;120;0,5d\r\n",
           "```csv\ntest,feature,value,run_cost,maintenance_cost\n"
           "----,-------\nA.b,Fares,1.5,90,\nC.*,,,2m,0.5d\n```\n",
           "sep=,\nTest\n\"Plan, 2\",,\n,,\n"
           "MaintenanceCost, RUN_COST ,value,feature,\"test\",,\n,,,,\n\n"
           ",90000ms,\"1,5\", \"Fares\" ,A.b\u00A0,,\n"
           ",,,Only a heading\n"
           "MaintenanceCost,RUN_COST,value,feature,test\n"
           "4H,1.2E+02,,,C.*",
           "test\tfeature\tvalue\trun_cost\tmaintenance_cost\r"
           "A.b\tFares\t1.5\t90\rC.*\t\t\t120\t14 400\r",
       })
    EXPECT_THAT(rowsOf(Text),
                ElementsAre("A.b|Fares|1.5|90|-", "C.*||-|120|14400"))
        << Text;
}

TEST(Catalog, KeepsFurtherColumnsAndLineNumbers) {
  Catalog Table = must(parse("Owner,test,,value,Notes,\n"
                             "QA,\"a, \"\"b\"\"\",,1,\"two\nlines\",\n"
                             ",c\n"));
  EXPECT_THAT(Table.FurtherColumns, ElementsAre("Owner", "Notes"));
  EXPECT_EQ(Table.Rows.at(0).Test, "a, \"b\"");
  EXPECT_THAT(Table.Rows[0].Further, ElementsAre("QA", "two\nlines"));
  EXPECT_THAT(Table.Rows.at(1).Further, ElementsAre("", ""));
  EXPECT_EQ(Table.Rows[1].Line, 4U);
}

TEST(Catalog, TellsFractionsFromThousands) {
  std::pair<const char *, double> Cases[] = {
      {"test,value\na,1.234", 1.234},
      {"test;value\na;1,234", 1.234},
      {"test;value\na;0.125", 0.125},
      {"test;value\na;1.234,5", 1234.5},
      {"test;value\na;1.234.567", 1234567},
      {"test;value\na;1'234.5", 1234.5},
      {"test,value\na,\"1,234.567\"", 1234.567},
      {"test,value\na,.5", 0.5}};
  for (auto [Text, Value] : Cases)
    EXPECT_EQ(must(parse(Text)).Rows.at(0).Value, Value) << Text;
}

TEST(Catalog, ErrorsNameTheLineAndTheCause) {
  std::pair<const char *, const char *> Cases[] = {
      {"", "c.csv: no row is a header"},
      {"Plan\nname;value\n", "c.csv:2: the header has no column 'test'"},
      {"test,cost\n", "c.csv:1: the header has no known column but 'test'"},
      {"test,value,Value\n", "c.csv:1: the header has two columns 'value'"},
      {"test,value,run cost (min)\n", "c.csv:1: the heading 'run cost (min)'"},
      {"test,run_cost\n\na,-1s", "c.csv:3: run_cost '-1s' is negative"},
      {"test,value\na,\u22121", "c.csv:2: value '\u22121' is negative"},
      {"test,value\na,inf", "c.csv:2: value 'inf' is not a finite number"},
      {"test,value\na,2h", "c.csv:2: value '2h' is not a finite number"},
      {"test,value\na,1.2.3", "'1.2.3' is not a finite number"},
      {"test,run_cost\na,nan", "c.csv:2: run_cost 'nan' is not a finite"},
      {"test,run_cost\na,1e308d", "'1e308d' is not a finite number"},
      {"test,run_cost\na,3 weeks", "c.csv:2: run_cost '3 weeks' has the "
                                   "unknown unit 'weeks'"},
      {"test;value\na;1.234", "c.csv:2: value '1.234' is ambiguous; write 1234 "
                              "for thousands, or 1.2340 for a fraction"},
      {"test,value\na,\"1,234\"", "c.csv:2: value '1,234' is ambiguous"},
      {"test;value\na;1,234\nb;0.5", "c.csv:2: value '1,234' is ambiguous"},
      {"test,value\na,1,5", "c.csv:2: the row has more cells"},
      {"test,value\n,1", "c.csv:2: the row has numbers but no test"},
      {"test,value\n\"a,1\nb,2\n", "c.csv:2: a quote is never closed"},
      {"test,feature\na,Gep\xE4-ck", "c.csv:2: the text is not UTF-8"}};
  for (auto [Text, Message] : Cases)
    EXPECT_THAT(messageOf(parse(Text)), HasSubstr(Message));
  EXPECT_THAT(messageOf(parse("test,value\n", /*NeedFeatures=*/true)),
              HasSubstr("c.csv:1: the header has no column 'feature'"));
}

TEST(Cost, HasUnits) {
  EXPECT_EQ(must(parseCost("90")), 90);
  EXPECT_EQ(must(parseCost("90s")), 90);
  EXPECT_EQ(must(parseCost("250ms")), 0.25);
  EXPECT_EQ(must(parseCost("1.5m")), 90);
  EXPECT_EQ(must(parseCost("3d")), 24 * 3600);
  for (const char *Bad : {"", "s", ".", "20%", "1h30m", "0x10", "1e"})
    EXPECT_THAT(messageOf(parseCost(Bad)), HasSubstr(Bad + std::string("' ")));
}

/// The pattern that each test gets, or "-", then those that match no test.
std::vector<std::string> matches(const std::vector<std::string> &Patterns,
                                 const std::vector<TestNames> &Tests) {
  Catalog Table;
  for (const std::string &Pattern : Patterns)
    Table.Rows.push_back({0, Pattern});
  CatalogMatch Match = matchCatalog(Table, Tests);
  std::vector<std::string> Result;
  for (const CatalogRow *Row : Match.RowOfTest)
    Result.push_back(Row ? Row->Test : "-");
  for (const CatalogRow *Row : Match.Unmatched)
    Result.push_back("unmatched " + Row->Test);
  return Result;
}

TEST(Match, TheLastRowWins) {
  EXPECT_THAT(matches({"A.x", "gone", "A.*", "A.y", "two/*", "*.z?"},
                      {{"A.x", "one/A.x"},
                       {"A.y", "one/A.y"},
                       {"A.y", "two/A.y"},
                       {"B.z", "one/B.z"}}),
              ElementsAre("A.*", "A.y", "two/*", "-", "unmatched gone",
                          "unmatched *.z?"));
}

TEST(Match, ARowOfTotalsIsNoTest) {
  Catalog Table = must(parse("test,feature,value\n"
                             "a,Fares,1\n"
                             "Fares Total,,1\n"
                             ",Fares Total,1\n"
                             "Basket total,,2\n"
                             "sum,,3\n"
                             "Summe:,,6\n"
                             ",Grand Total,6\n"
                             "TOTAL,,6\n"));
  CatalogMatch Match = matchCatalog(Table, {{"a", "a"}, {"sum", "sum"}});
  ASSERT_EQ(Match.Unmatched.size(), 1U);
  EXPECT_EQ(Match.Unmatched[0]->Test, "Basket total");
  EXPECT_EQ(Match.RowOfTest[1]->Value, 3);
}

TEST(Match, NamesMayHoldAnyCharacter) {
  EXPECT_THAT(
      matches({"sort [fast]", "at[*", "a\\b?", "TC[1-3]", "spaced"},
              {{"sort [fast]", "1"},
               {"sort a", "2"},
               {"at[0]", "3"},
               {"a\\bc", "4"},
               {"TC2", "5"},
               {"spaced ", "6"}}),
      ElementsAre("sort [fast]", "-", "at[*", "a\\b?", "TC[1-3]", "spaced"));
  EXPECT_THAT(matches({}, {}), IsEmpty());
}

TEST(CsvText, StaysTextAndIsReadBack) {
  std::pair<const char *, const char *> Cases[] = {
      {"Suite.Case/0", "Suite.Case/0"},
      {"Marker.2", "Marker.2"},
      {"a,\"b\"", "\"a,\"\"b\"\"\""},
      {"a;b", "\"a;b\""},
      {"=1+1", "'=1+1"},
      {"@x,y", "\"'@x,y\""},
      {"-flag", "'-flag"},
      {"007", "'007"},
      {"1E5", "'1E5"},
      {"3/4", "'3/4"},
      {"MAR1", "'MAR1"},
      {"true", "'true"},
      {"'=1", "''=1"},
      {"'quoted'", "'quoted'"}};
  for (auto [Text, Field] : Cases) {
    EXPECT_EQ(csvText(Text), Field);
    EXPECT_EQ(must(parse("test,value\n" + csvText(Text))).Rows.at(0).Test,
              Text);
  }
}

} // namespace
} // namespace impact
