#include "clang-impact/Record/Failures.h"
#include "Testing.h"

using namespace impact;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;

namespace {

class Failures : public testing::Test {
protected:
  void finish(const std::string &Id, Verdict Ended) {
    updateFailures(Space, TestResult{{Id, Id, Id}, {Ended}});
  }

  ScratchFolder Folder;
  Console Log;
  Checkout Space{Log, Roots(Folder.path(), Folder.path("build"))};
};

} // namespace

TEST_F(Failures, StayUntilTheTestPasses) {
  EXPECT_THAT(readFailures(Space.Paths), Optional(IsEmpty()));
  finish("a", Verdict::TimedOut);
  finish("b", Verdict::Passed);
  finish("a", Verdict::Skipped);
  EXPECT_THAT(readFailures(Space.Paths), Optional(ElementsAre("a")));
  finish("a", Verdict::Passed);
  EXPECT_THAT(readFailures(Space.Paths), Optional(IsEmpty()));
}

TEST_F(Failures, AreUnknownFromADamagedListUntilTheNextRun) {
  Folder.write("build/clang-impact.d/failures", "damaged");
  EXPECT_EQ(readFailures(Space.Paths), std::nullopt);
  finish("a", Verdict::Passed);
  EXPECT_THAT(readFailures(Space.Paths), Optional(IsEmpty()));
}
