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
  auto Plan = Analysis::of(Given, Log, Analysis::Purpose::Judge);
  if (!Plan)
    return Plan.takeError();

  const Analysis &Now = **Plan;
  Expected<std::vector<JudgedHunk>> Hunks = Now.judge(Now.Changed);
  if (!Hunks)
    return Hunks.takeError();
  if (*Format == "json")
    writeJson(*Hunks, Now.Base, Out);
  else
    writeTable(*Hunks, Out);
  if (testedPercent(*Hunks) >= Least)
    return ExitStatus::Done;
  Log.note("The share of hunks that tests reach is below --fail-under.");
  return ExitStatus::Failed;
}

} // namespace impact
