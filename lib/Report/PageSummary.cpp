// The data for the page's section "What should I run?".

#include "PageData.h"

namespace json = llvm::json;

namespace impact {

static json::Object describeCause(StringRef Text, size_t Tests) {
  return json::Object{{"text", unicode(Text)}, {"tests", Tests}};
}

/// Writes the edits that were followed to their users, and then all other
/// causes that are not floors.
static void writeCauses(json::OStream &J, const Selection &Planned) {
  json::Array Edits, Others;
  for (const auto &[Why, Tests] : Planned.Changes) {
    if (Why.floor())
      continue;
    // A variable that tests share has not itself been edited.
    bool IsEdit = Why.isTracedEdit() && Why.What != Cause::Kind::StateDisturbed;
    std::string Title = titleOf(Why);
    if (Title == Why.Name)
      Title.insert(0, "a change to ");
    (IsEdit ? Edits : Others).push_back(describeCause(Title, Tests.count()));
  }
  std::map<std::string, size_t> Own;
  for (const PlannedTest &Test : Planned.Tests)
    for (uint32_t Number : Test.Reasons)
      if (const Reason &Given = Planned.Reasons[Number];
          Given.Why.category() != Cause::Category::Change)
        ++Own[describe(Given)];
  for (const auto &[Clause, Tests] : Own)
    Others.push_back(describeCause(
        (Tests == 1 ? "that " : "each of which ") + Clause, Tests));
  J.attribute("edits", std::move(Edits));
  J.attribute("otherCauses", std::move(Others));
}

/// Writes the floors that were taken. Changes that take the same floor, and
/// have the same remedy, are put together.
static void writeFloors(json::OStream &J, const RankingView &Ranks) {
  std::map<std::pair<Floor, std::string>, std::vector<const SelectingChange *>>
      Groups;
  for (const SelectingChange *Change : Ranks.floors())
    if (std::optional<Floor> Level = Change->Why.floor())
      Groups[{*Level, remedyFor(Change->Why)}].push_back(Change);
  json::Array Floors;
  for (const auto &[Shared, Changes] : Groups) {
    llvm::BitVector Tests;
    json::Array Titles;
    for (const SelectingChange *Change : Changes) {
      Tests |= Change->Tests;
      Titles.push_back(unicode(titleOf(Change->Why)));
    }
    Floors.push_back(json::Object{{"name", nameOf(Shared.first)},
                                  {"remedy", unicode(Shared.second)},
                                  {"tests", Tests.count()},
                                  {"changes", std::move(Titles)}});
  }
  J.attribute("floors", std::move(Floors));
}

static void writeJob(json::OStream &J, const PageView &View) {
  if (const auto &Build = View.Ranks.Build)
    J.attribute("build", json::Object{{"targets", unicodeArray(Build->Targets)},
                                      {"checks", unicodeArray(Build->Checks)}});
  auto Pair = [](Forecast::BuildTime Time) {
    return json::Array{Time.OfGoals, Time.OfEverything};
  };
  if (View.Job)
    J.attribute("job",
                json::Object{{"fromNothing", Pair(View.Job->FromNothing)},
                             {"fromBaseline", Pair(View.Job->FromBaseline)},
                             {"parsing", View.Job->Parsing}});
}

void writePageSummary(json::OStream &J, const PageView &View) {
  J.attribute("incomplete", unicodeArray(View.Ranks.Incomplete));
  writeCauses(J, View.Ranks.Planned);
  writeFloors(J, View.Ranks);
  writeJob(J, View);
}

} // namespace impact
