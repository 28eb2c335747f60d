#include "clang-impact/Baseline/Carrying.h"
#include "Testing.h"

using namespace impact;
using testing::ElementsAre;

namespace {

/// A function of one piece. Its key is also its link name and its line.
struct Code {
  Digest Key;
  std::vector<Digest> Calls;
  bool Covered = true;
  Role Purpose = Role::None;
};

} // namespace

/// One program of one unit. The covered functions have one block each, in
/// order.
static Baseline versionWith(ArrayRef<Code> Functions) {
  Baseline Base;
  UnitFacts Unit{"a.c", "a.o"};
  Base.Map.Files = {"a.c"};
  for (const Code &Each : Functions) {
    Position Begin{static_cast<uint32_t>(Each.Key), 1};
    Symbol S{Each.Key, SymbolKind::Function, Binding::Local, Each.Purpose, "f",
             "a.c"};
    S.LinkNames = {Each.Key};
    S.Pieces = {{Each.Key, 0, Begin, Begin}};
    for (Digest Callee : Each.Calls)
      S.Pieces[0].Uses.push_back({Callee});
    Unit.Symbols.push_back(std::make_shared<Symbol>(S));
    if (Each.Covered)
      Base.Map.Functions.push_back({Each.Key,
                                    Each.Key,
                                    Base.Map.blockCount(),
                                    {CountKind::Counted},
                                    {{0, Begin, Begin}}});
  }
  Base.Units = {std::make_shared<UnitFacts>(Unit)};
  Base.Modules = {{"program", {{LinkInput::Kind::Objects, "", {"a.o"}}}}};
  return Base;
}

static RecordedTest carried(const Baseline &Old, const Baseline &New,
                            const BlockSet &Entered,
                            const char *Program = "program") {
  RecordedTest Test;
  Test.Info.Program = Program;
  Test.Modules = {Program};
  Test.Blocks = BlockBits::of(Entered);
  carryTests(Old, New, Test);
  return Test;
}

TEST(Carrying, TheUsersOfAFunctionThatGainsCoverageAreCreditedWithIt) {
  // 1 calls 4 through 3, and neither of those had coverage.
  Baseline Old = versionWith({{1, {3}}, {2}, {3, {4}, false}, {4, {}, false}});
  Baseline New = versionWith({{1, {3}}, {2}, {3, {4}}, {4}});
  EXPECT_THAT(carried(Old, New, {0}).Blocks.ids(), ElementsAre(0, 2, 3));
  EXPECT_THAT(carried(Old, New, {1}).Blocks.ids(), ElementsAre(1));
}

TEST(Carrying, AUserIsNotCreditedWithWhatItWasSeenNotToRun) {
  Baseline Same = versionWith({{1, {2}}, {2}});
  EXPECT_THAT(carried(Same, Same, {0}).Blocks.ids(), ElementsAre(0));
}

TEST(Carrying, AHookThatGainsCoverageRunsInTheTestsThatLoadIt) {
  Baseline Old = versionWith({{1}, {2, {}, false, Role::Hook}});
  Baseline New = versionWith({{1}, {2, {}, true, Role::Hook}});
  New.Modules.push_back({"other"});
  EXPECT_THAT(carried(Old, New, {0}).Blocks.ids(), ElementsAre(0, 1));
  EXPECT_THAT(carried(Old, New, {}, "other").Blocks.ids(), ElementsAre());
}

TEST(Carrying, AFunctionWithAnotherKeyAndNameGoesToThoseThatEnteredTheOldOne) {
  Baseline Old = versionWith({{1, {2}}, {2}});
  Baseline New = versionWith({{1, {5}}, {5}, {6}});
  EXPECT_THAT(carried(Old, New, {0, 1}).Blocks.ids(), ElementsAre(0, 1));
  EXPECT_THAT(carried(Old, New, {0}).Blocks.ids(), ElementsAre(0));
}

TEST(Carrying, ATestLoadsTheLibrariesThatItsProgramHasComeToNeed) {
  Baseline Old = versionWith({{1}}), New = Old;
  New.Modules[0].Inputs.push_back({LinkInput::Kind::Shared, "liba.so"});
  New.Modules.push_back({"liba.so", {{LinkInput::Kind::Shared, "libb.so"}}});
  New.Modules.push_back({"libb.so"});
  EXPECT_THAT(carried(Old, New, {0}).Modules,
              ElementsAre("liba.so", "libb.so", "program"));
}
