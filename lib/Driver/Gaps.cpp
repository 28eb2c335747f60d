#include "Steps.h"

namespace impact {

Expected<ExitStatus> gapsCommand(const Options &Given, raw_ostream &Out,
                                 Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json"});
  if (!Format)
    return Format.takeError();
  double Least = Given.FailUnder.value_or(0);
  if (!(Least >= 0 && Least <= 100))
    return makeError("--fail-under takes a percentage from 0 to 100");
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<OwnedVersions> Loaded = loadVersions(*Asked);
  if (!Loaded)
    return Loaded.takeError();
  const Versions &Both = **Loaded;
  Asked->Space.Lock.reset();
  Expected<ReviewedChange> Changed = reviewChange(*Asked, Both);
  if (!Changed)
    return Changed.takeError();
  if (Error Failure = checkReview(*Asked, *Changed))
    return Failure;
  if (*Format == "json")
    writeJson(Changed->Hunks, Both.Base, Out);
  else
    writeTable(Changed->Hunks, Out);
  if (testedPercent(Changed->Hunks) >= Least)
    return ExitStatus::Done;
  Log.note("The share of hunks that tests reach is below --fail-under.");
  return ExitStatus::Failed;
}

} // namespace impact
