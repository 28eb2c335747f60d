#include "Analysis.h"

namespace impact {

Expected<ExitStatus> gapsCommand(const Options &Given, raw_ostream &Out,
                                 Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json"});
  if (!Format)
    return Format.takeError();
  double Least = Given.FailUnder.value_or(0);
  if (!(Least >= 0 && Least <= 100))
    return makeError("--fail-under takes a percentage from 0 to 100");
  auto Plan = Analysis::of(Given, Log);
  if (!Plan)
    return Plan.takeError();

  const std::optional<Tracer> &Changes = (*Plan)->Changes;
  std::vector<JudgedHunk> Hunks =
      judgeHunks((*Plan)->Changed, Changes ? &*Changes : nullptr);
  if (*Format == "json")
    writeJson(Hunks, (*Plan)->Base, Out);
  else
    writeTable(Hunks, Out);
  if (testedPercent(Hunks) >= Least)
    return ExitStatus::Done;
  Log.note("The share of hunks that tests reach is below --fail-under.");
  return ExitStatus::Failed;
}

} // namespace impact
