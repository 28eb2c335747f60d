#include "Goals.h"
#include "Steps.h"
#include "clang-impact/Runner/Filters.h"

namespace impact {

static Numbering numberingIn(const Workspace &Space) {
  if (Space.Given.Config.empty() &&
      ctestGoesByConfiguration(Space.TestPaths.build())) {
    Space.Log.note(
        "CTest's numbers depend on its -C, so the filter names every "
        "test; give --test-dir and --config, or use --format ctest-exclude.");
    return Numbering::Unknown;
  }
  if (!Space.Part.empty() && Space.testPreset().empty())
    return Numbering::Same;
  Space.Log.note(
      "CTest's numbers shift under -L, -LE, -R, -E and presets, so the "
      "filter names all tests up to the last selected one. For only those, "
      "give "
      "select the same options as ctest (-R . for none), or use --format "
      "ctest-exclude.");
  return Numbering::MayShrink;
}

static Expected<std::string> filterForCTest(StringRef Format,
                                            ArrayRef<TestInfo> Selected,
                                            ArrayRef<TestInfo> Skipped,
                                            const Workspace &Space) {
  Expected<std::vector<Entry>> Entries =
      readCTestEntries(Space.TestPaths, Space.configuration());
  if (!Entries)
    return Entries.takeError();
  if (Entries->empty())
    return makeError(
        "CTest knows no test in " + Space.TestPaths.build() +
        "; name the folder that ctest will run in with --test-dir");
  if (Format == "ctest-exclude")
    return ctestExclusions(*Entries, Selected, Skipped);
  if (llvm::any_of(*Entries, [](const Entry &E) { return E.isPlaceholder(); }))
    return makeError("CTest cannot number the tests of " +
                     Space.TestPaths.build() +
                     " until it is compiled; name the folder that ctest will "
                     "run in with --test-dir");
  Space.Part.apply(*Entries);
  return ctestFilter(*Entries, Selected, Skipped, numberingIn(Space));
}

static Expected<std::string>
filterFor(StringRef Format, const RankingView &View, const Workspace &Space) {
  std::vector<TestInfo> Selected, Skipped;
  for (const RankedTest &Ranked : View.Ranked.Tests)
    if (!Ranked.Test->manual())
      (View.takes(*Ranked.Test) ? Selected : Skipped)
          .push_back(Ranked.Test->Info);
  for (auto [Name, Write] : {std::pair("gtest", &googleTestFilter),
                             {"catch2", catch2Filter},
                             {"doctest", doctestFilter},
                             {"pytest", pytestFilter},
                             {"unittest", unittestFilter},
                             {"lit", litFilter}})
    if (Format == Name)
      return Write(Selected, Skipped);
  return filterForCTest(Format, Selected, Skipped, Space);
}

Expected<ExitStatus> selectCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  Expected<StringRef> Format =
      chooseFormat(Given, {"table", "json", "csv", "names", "targets", "ctest",
                           "ctest-exclude", "gtest", "catch2", "doctest",
                           "pytest", "unittest", "lit"});
  if (!Format)
    return Format.takeError();
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<OwnedVersions> Loaded = loadForSelection(
      *Asked, *Format == "targets" ? Listing::Never : Listing::IfFresh);
  if (!Loaded)
    return Loaded.takeError();
  Versions &Both = **Loaded;
  if (Both.Base.Imported)
    Log.warn("imported coverage has only lines, so selection goes by whole "
             "function and cannot see data files, child programs or failures");

  Selection Planned;
  if (Error Failure = chooseTests(*Asked, Both).moveInto(Planned))
    return Failure;
  Expected<Ranking> Ranked = orderTests(*Asked, Both, Planned);
  if (!Ranked)
    return Ranked.takeError();
  RankingView View =
      viewOf(*Asked, Both, Planned, *Ranked, /*OnlySelected=*/true);
  if (*Format == "table") {
    writeTable(View, Given.MostRows, Out);
    return ExitStatus::Done;
  }
  noteSummary(View, Log);
  if (*Format == "targets") {
    for (const std::string &Name : targetsFor(View, Asked->Space, Both))
      Out << Name << '\n';
  } else if (*Format == "json") {
    View.Build = goalsFor(View, Asked->Space, Both);
    writeJson(View, Out);
  } else if (*Format == "csv") {
    writeCsv(View, Out);
  } else if (*Format == "names") {
    for (const RankedTest *Ranked : View.tests())
      Out << Ranked->Test->Info.Name << '\n';
  } else {
    Expected<std::string> Filter = filterFor(*Format, View, Asked->Space);
    if (!Filter)
      return Filter.takeError();
    Out << *Filter;
  }
  return ExitStatus::Done;
}

} // namespace impact
