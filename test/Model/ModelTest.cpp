#include "clang-impact/Model/Model.h"
#include "Testing.h"

using namespace impact;

namespace {

/// The worked example of docs/model.md.
class WorkedExample : public testing::Test {
protected:
  enum : ClassId { Booking, ChildFare, Fare, Seat, Tax };

  static ClassFacts facts(ClassId Key, std::string Name,
                          std::vector<Digest> Bases,
                          std::vector<Digest> Calls) {
    return {Key, std::move(Name), "a.h", 1, Bases, Bases, std::move(Calls)};
  }

  ClassGraph Graph{{facts(Booking, "Booking", {}, {Fare, Seat}),
                    facts(ChildFare, "ChildFare", {Fare}, {Fare, Tax}),
                    facts(Fare, "Fare", {}, {Tax}), facts(Seat, "Seat", {}, {}),
                    facts(Tax, "Tax", {}, {})}};
  ChangeSize Size{4, 200};
  Measures T1{40, 3, {ChildFare, Fare, Tax}}, T2{60, 0, {Booking, Seat}},
      T3{10, 0, {Seat}};
};

} // namespace

TEST_F(WorkedExample, Relations) {
  EXPECT_EQ(Graph.descendents(Fare), ClassSet{ChildFare});
  EXPECT_EQ(Graph.descendents(ChildFare), ClassSet{Fare});
  EXPECT_TRUE(Graph.isClient(ChildFare, Tax));
  EXPECT_FALSE(Graph.isClient(ChildFare, Fare));
  EXPECT_EQ(Graph.clients(Tax), (ClassSet{ChildFare, Fare}));
}

TEST_F(WorkedExample, Table) {
  Levels First = paperLevels(T1, Size, Graph, 10);
  EXPECT_DOUBLE_EQ(First.Explicit, 3.0 / 41);
  EXPECT_DOUBLE_EQ(First.Cof, 2.0 / 10);
  EXPECT_DOUBLE_EQ(First.Implicit, 0.024);
  EXPECT_NEAR(First.Impact, 0.755707, 1e-6);

  Levels Second = paperLevels(T2, Size, Graph, 10);
  EXPECT_EQ(Second.Explicit, 0);
  EXPECT_DOUBLE_EQ(Second.Cof, 2.0 / 8);
  EXPECT_DOUBLE_EQ(Second.Impact, 0.025);

  Levels Third = paperLevels(T3, Size, Graph, 10);
  EXPECT_EQ(Third.Cof, 0);
  EXPECT_DOUBLE_EQ(Third.Impact, 0.02);
}

TEST_F(WorkedExample, PriorityIsValueTimesImpactOverCost) {
  T3.Value = 3;
  T3.RunCost = 4;
  T3.MaintenanceCost = 2;
  EXPECT_DOUBLE_EQ(paperLevels(T3, Size, Graph, 10).Priority, 0.01);
  T3.RunCost = T3.MaintenanceCost = 0;
  EXPECT_DOUBLE_EQ(paperLevels(T3, Size, Graph, 10).Priority, 60);
}

TEST_F(WorkedExample, AutoLambda) {
  EXPECT_DOUBLE_EQ(autoLambda({T1, T2, T3}, Size, Graph),
                   10 * 0.069 / (3.0 / 41));
  EXPECT_EQ(autoLambda({T2, T3}, Size, Graph), 10);
}

TEST_F(WorkedExample, NoChangeHasNoImpact) {
  EXPECT_EQ(paperLevels(T2, {0, 200}, Graph, 10).Impact, 0);
  EXPECT_EQ(paperLevels({}, {}, Graph, 10).Priority, 0);
}

TEST(Model, AnUnknownCostIsTheMedian) {
  EXPECT_EQ(assumedRunCost({}), 1);
  EXPECT_EQ(assumedRunCost({9, 1, 3}), 3);
  EXPECT_EQ(assumedRunCost({9, 1, 3, 5}), 4);
}
