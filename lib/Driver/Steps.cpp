#include "Steps.h"
#include "Job.h"
#include "Listing.h"
#include "clang-impact/Record/Snapshot.h"

namespace impact {

static Expected<std::vector<JudgedHunk>> judge(const Query &Asked,
                                               const Versions &Both,
                                               const Change &Whole,
                                               ArrayRef<PlacedChange> Some) {
  return judgeHunks(
      Some, Both.Code ? &*Both.Code : nullptr,
      [&] { return indexBefore(Asked.Space, Both.Units, Whole); },
      Asked.Space.Rules);
}

/// Returns the change without its verdicts.
static Expected<ReviewedChange> locateChange(const Query &Asked,
                                             const Versions &Both) {
  const Scope &Under = Asked.Space.Rules.CodeUnderTest;
  Expected<Change> Drift =
      findDrift(Both.Base, Both.Units, Under, Both.Now.TextOf);
  if (!Drift)
    return Drift.takeError();
  ReviewedChange Changed{Asked.Named.value_or(*Drift)};
  if (Error Failure =
          placeChange(Changed.Whole, *Drift, Both.Base, Both.Units, Under)
              .moveInto(Changed.Placed))
    return Failure;
  return Changed;
}

Expected<ReviewedChange> reviewChange(const Query &Asked,
                                      const Versions &Both) {
  Expected<ReviewedChange> Changed = locateChange(Asked, Both);
  if (Changed)
    if (Error Failure = judge(Asked, Both, Changed->Whole, Changed->Placed)
                            .moveInto(Changed->Hunks))
      return Failure;
  return Changed;
}

Expected<std::vector<DiffFile>> reviewLines(const Query &Asked,
                                            const Versions &Both,
                                            const ReviewedChange &Changed) {
  return judgeLines(Changed.Placed, Changed.Hunks,
                    [&](ArrayRef<PlacedChange> Rows) {
                      return judge(Asked, Both, Changed.Whole, Rows);
                    });
}

Expected<Selection> chooseTests(Query &Asked, Versions &Both, bool KeepLock) {
  Expected<Selection> Planned = selectTests(Asked.Space, Both);
  if (Planned)
    addUnrecorded(*Planned, Asked.Known);
  // Whoever reads the result may start another command before this has ended.
  if (!KeepLock)
    Asked.Space.Lock.reset();
  return Planned;
}

Expected<OwnedVersions> loadForSelection(Query &Asked, Listing Cases) {
  const Options &Given = Asked.Space.Given;
  // The class graph, which these outputs show, is exact only if every unit is
  // parsed.
  bool ShowsClasses = Asked.Model == ModelKind::Paper ||
                      Given.Format == "json" || Given.Format == "csv" ||
                      !Given.Subject.empty();
  if (!Given.Quick)
    return loadVersions(Asked, Cases,
                        ShowsClasses ? Purpose::Anything : Purpose::Selection);
  Expected<std::unique_ptr<Job>> Work = Job::open(Asked, Listing::Never);
  if (!Work)
    return Work.takeError();
  if (Error Failure = (*Work)->foresee())
    return Failure;
  return std::move(**Work).takeVersions();
}

Expected<Ranking> orderTests(const Query &Asked, const Versions &Both,
                             const Selection &Planned,
                             const ReviewedChange &Changed,
                             RankingExtras Extras) {
  Asked.Space.Log.step("Ranking");
  std::optional<ClassGraph> Own;
  if (!Extras.Graph && Asked.Model == ModelKind::Paper)
    Extras.Graph = &Own.emplace(Asked.Space.classesOf(Both.Units));
  if (Both.Stored && goesByLines(Extras.Graph, Changed.Hunks))
    if (Error Failure = Both.Stored->readCoverage())
      return Failure;
  return rankTests(
      Planned,
      {Both.Base, Extras.Graph, Asked.Space.Rules.CodeUnderTest, Changed.Placed,
       Asked.Known, Asked.Lambda, Extras.Features, Asked.Model,
       Both.Recorded ? &*Both.Recorded : nullptr, Changed.Hunks,
       Both.Now.FailedLately.value_or(std::vector<std::string>())});
}

Expected<Ranking> orderTests(const Query &Asked, const Versions &Both,
                             const Selection &Planned) {
  // The paper's model goes by lines alone.
  Expected<ReviewedChange> Changed = Asked.Model == ModelKind::Paper
                                         ? locateChange(Asked, Both)
                                         : reviewChange(Asked, Both);
  if (!Changed)
    return Changed.takeError();
  const Options &Given = Asked.Space.Given;
  std::optional<ClassGraph> Graph;
  if (Given.Format == "json" || Given.Format == "csv")
    Graph.emplace(Asked.Space.classesOf(Both.Units));
  return orderTests(Asked, Both, Planned, *Changed,
                    {Graph ? &*Graph : nullptr, Given.ByFeature});
}

RankingView viewOf(const Query &Asked, const Versions &Both,
                   const Selection &Planned, const Ranking &Ranked,
                   bool OnlySelected) {
  RankingView View{Planned,      Ranked,
                   Asked.Known,  failedUnits(Both.Units),
                   OnlySelected, Asked.Space.Given.ByFeature};
  View.TargetsOf = [&](const PlannedTest &Test) {
    TargetSet Names;
    if (!Test.Info.Entry.empty())
      Names = targetsOf(&Test, Asked.Space, Both);
    return std::vector(Names.begin(), Names.end());
  };
  if (Asked.Allowance)
    View.Spent = spend(*Asked.Allowance, Planned, Ranked, OnlySelected);
  return View;
}

void noteSummary(const RankingView &View, Console &Log) {
  std::string Summary;
  llvm::raw_string_ostream Out(Summary);
  writeSummary(View, Out);
  Log.note(StringRef(Summary).rtrim());
}

} // namespace impact
