#include "Steps.h"

namespace impact {

static Error noSuchTest(StringRef Name, ArrayRef<RankedTest> Tests) {
  const auto *Nearest = std::ranges::min_element(Tests, {}, [&](auto &Test) {
    return Name.edit_distance_insensitive(Test.Test->Info.Name);
  });
  return makeError(
      "there is no test '" + Name + "'; " +
      (Nearest == Tests.end()
           ? ""
           : "the nearest is '" + Nearest->Test->Info.Name + "', and ") +
      "`clang-impact rank` lists them all");
}

Expected<ExitStatus> explainCommand(const Options &Given, raw_ostream &Out,
                                    Console &Log) {
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<Assessment> Assessed =
      assess(*Asked, loadForSelection(*Asked, Listing::IfFresh));
  if (!Assessed)
    return Assessed.takeError();
  const auto &[Both, Planned, Changed, Graph] = *Assessed;
  Ranking Order;
  if (Error Failure =
          orderTests(*Asked, *Both, Planned, Changed, {&Graph}).moveInto(Order))
    return Failure;
  RankingView View =
      viewOf(*Asked, *Both, Planned, Order, /*OnlySelected=*/true);
  bool Found = false;
  for (const RankedTest &Ranked : View.Ranked.Tests) {
    const TestInfo &Info = Ranked.Test->Info;
    if (Info.Id != Given.Subject && Info.Name != Given.Subject)
      continue;
    if (std::exchange(Found, true))
      Out << '\n';
    writeExplanation(View, Ranked, Both->Base, Graph, Out);
  }
  if (!Found)
    return noSuchTest(Given.Subject, View.Ranked.Tests);
  return ExitStatus::Done;
}

} // namespace impact
