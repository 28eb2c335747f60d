#include "Analysis.h"
#include "clang-impact/Runner/Filters.h"

namespace impact {

static Expected<std::string> filterFor(StringRef Runner, const Analysis &Plan) {
  std::vector<TestInfo> Selected, Skipped;
  for (const RankedTest &Ranked : Plan.Ranked.Tests)
    if (!Ranked.Test->manual())
      (Plan.takes(*Ranked.Test) ? Selected : Skipped)
          .push_back(Ranked.Test->Info);
  if (Runner == "gtest")
    return googleTestFilter(Selected, Skipped);
  if (Runner == "catch2")
    return catch2Filter(Selected, Skipped);
  if (Runner == "doctest")
    return doctestFilter(Selected, Skipped);

  Expected<std::vector<Entry>> Entries = Plan.Space.ctestEntries();
  if (!Entries)
    return Entries.takeError();
  if (Entries->empty())
    return makeError(
        "CTest knows no test in " + Plan.Space.TestPaths.build() +
        "; name the folder that ctest will run in with --test-dir");
  if (llvm::any_of(*Entries, [](const Entry &E) {
        return StringRef(E.Name).ends_with("_NOT_BUILT");
      }))
    return makeError("CTest cannot number the tests of " +
                     Plan.Space.TestPaths.build() +
                     " until it is compiled; name the folder that ctest will "
                     "run in with --test-dir");
  return ctestFilter(*Entries, Selected, Skipped);
}

Expected<ExitStatus> selectCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  Expected<StringRef> Format =
      chooseFormat(Given, {"table", "json", "csv", "names", "ctest", "gtest",
                           "catch2", "doctest"});
  if (!Format)
    return Format.takeError();
  auto Plan = Analysis::of(Given, Log);
  if (!Plan)
    return Plan.takeError();
  if ((*Plan)->Base.Imported)
    Log.warn("imported coverage has only lines, so selection goes by whole "
             "function and cannot see data files, child programs or failures");

  RankingView View = (*Plan)->view();
  View.OnlySelected = true;
  if (*Format == "table") {
    writeTable(View, Given.MostRows, Out);
    return ExitStatus::Done;
  }
  (*Plan)->noteSummary();
  if (*Format == "json") {
    writeJson(View, Out);
  } else if (*Format == "csv") {
    writeCsv(View, Out);
  } else if (*Format == "names") {
    for (const RankedTest *Ranked : View.tests())
      Out << Ranked->Test->Info.Name << '\n';
  } else {
    Expected<std::string> Filter = filterFor(*Format, **Plan);
    if (!Filter)
      return Filter.takeError();
    Out << *Filter;
  }
  return ExitStatus::Done;
}

} // namespace impact
