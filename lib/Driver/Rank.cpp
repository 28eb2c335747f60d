#include "Analysis.h"

namespace impact {

Expected<ExitStatus> rankCommand(const Options &Given, raw_ostream &Out,
                                 Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json", "csv"});
  if (!Format)
    return Format.takeError();
  auto Plan = Analysis::of(Given, Log, Analysis::Purpose::Rank);
  if (!Plan)
    return Plan.takeError();
  RankingView View = (*Plan)->view();
  if (View.Spent && *Format == "csv")
    (*Plan)->noteSummary();
  if (*Format == "json")
    writeJson(View, Out);
  else if (*Format == "csv")
    writeCsv(View, Out);
  else
    writeTable(View, Given.MostRows, Out);
  return ExitStatus::Done;
}

} // namespace impact
