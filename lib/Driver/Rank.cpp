#include "Steps.h"

namespace impact {

Expected<ExitStatus> rankCommand(const Options &Given, raw_ostream &Out,
                                 Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json", "csv"});
  if (!Format)
    return Format.takeError();
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<OwnedVersions> Loaded = loadVersions(*Asked);
  if (!Loaded)
    return Loaded.takeError();
  Versions &Both = **Loaded;
  Selection Planned;
  if (Error Failure = chooseTests(*Asked, Both).moveInto(Planned))
    return Failure;
  Expected<Ranking> Ranked = orderTests(*Asked, Both, Planned);
  if (!Ranked)
    return Ranked.takeError();
  RankingView View =
      viewOf(*Asked, Both, Planned, *Ranked, /*OnlySelected=*/false);
  if (View.Spent && *Format == "csv")
    noteSummary(View, Log);
  if (*Format == "json")
    writeJson(View, Out);
  else if (*Format == "csv")
    writeCsv(View, Out);
  else
    writeTable(View, Given.MostRows, Out);
  return ExitStatus::Done;
}

} // namespace impact
