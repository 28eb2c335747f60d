#include "Analysis.h"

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
  auto Plan = Analysis::of(Given, Log, Analysis::Purpose::Examine);
  if (!Plan)
    return Plan.takeError();
  RankingView View = (*Plan)->view();
  bool Found = false;
  for (const RankedTest &Ranked : View.Ranked.Tests) {
    const TestInfo &Info = Ranked.Test->Info;
    if (Info.Id != Given.Subject && Info.Name != Given.Subject)
      continue;
    if (std::exchange(Found, true))
      Out << '\n';
    writeExplanation(View, Ranked, (*Plan)->Base, *(*Plan)->Graph, Out);
  }
  if (!Found)
    return noSuchTest(Given.Subject, View.Ranked.Tests);
  return ExitStatus::Done;
}

} // namespace impact
