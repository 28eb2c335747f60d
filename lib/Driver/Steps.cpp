#include "Steps.h"
#include "Job.h"
#include "Listing.h"
#include "clang-impact/Record/Snapshot.h"
#include "clang-impact/Review/Judge.h"

namespace impact {

/// Returns the change without its verdicts.
static Expected<ReviewedChange> locateChange(const Query &Asked,
                                             const Versions &Both) {
  const Scope &Under = Asked.Space.Rules.CodeUnderTest;
  Expected<Change> Drift =
      findDrift(Both.Base, Both.Units, Under, Both.Now.TextOf);
  if (!Drift)
    return Drift.takeError();
  ReviewedChange Changed{Asked.Named.value_or(*Drift)};
  if (!Drift->empty())
    Changed.FirstEdited = Drift->front().path();
  if (Error Failure =
          placeChange(Changed.Whole, *Drift, Both.Base, Both.Units, Under)
              .moveInto(Changed.Placed))
    return Failure;
  return Changed;
}

Expected<ReviewedChange> reviewChange(const Query &Asked,
                                      const Versions &Both) {
  Expected<ReviewedChange> Changed = locateChange(Asked, Both);
  if (!Changed)
    return Changed;
  auto OldSide = [&] {
    return indexBefore(Asked.Space, Both.Units, Changed->Whole);
  };
  if (Error Failure = judgeHunks(Changed->Whole, Changed->Placed,
                                 inputOf(Both, Asked.Space.Rules), OldSide)
                          .moveInto(Changed->Hunks))
    return Failure;
  return Changed;
}

Error checkReview(const Query &Asked, const ReviewedChange &Changed) {
  const Workspace &Space = Asked.Space;
  if (Changed.Whole.empty() && !Changed.FirstEdited.empty()) {
    std::string Edited =
        ", but " + Changed.FirstEdited + " differs from the baseline";
    if (!Space.Given.Diff.empty())
      return makeError("the diff is empty" + Edited +
                       "; check the command that made the diff, or leave out "
                       "--diff to judge all edits since the baseline");
    Space.Log.warn("nothing has changed since " + Space.Given.Base + Edited +
                   "; leave out --base to judge all edits since the baseline");
  }
  std::set<StringRef> Judged;
  for (const PlacedChange &Placed : Changed.Placed)
    Judged.insert(Placed.File.NewPath);
  std::vector<StringRef> Unbuilt;
  for (const FileChange &File : Changed.Whole)
    if (!File.Edits.empty() && isCFamilyFile(File.NewPath) &&
        Space.Rules.CodeUnderTest.contains(File.NewPath) &&
        !Judged.contains(File.NewPath))
      Unbuilt.push_back(File.NewPath);
  if (!Unbuilt.empty())
    Space.Log.warn("no recorded build compiles " + Unbuilt.front() +
                   (Unbuilt.size() == 1
                        ? ", so its changes are not judged"
                        : " and " + counted(Unbuilt.size() - 1, "other file") +
                              ", so their changes are not judged"));
  return Error::success();
}

Expected<std::vector<DiffFile>> reviewLines(const Query &Asked,
                                            const Versions &Both,
                                            const ReviewedChange &Changed) {
  if (Error Failure = checkReview(Asked, Changed))
    return Failure;
  return layOutDiff(Changed.Placed, Changed.Hunks);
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

Expected<Assessment> assess(Query &Asked, Expected<OwnedVersions> Loaded,
                            bool KeepLock) {
  if (!Loaded)
    return Loaded.takeError();
  Versions &Both = **Loaded;
  Expected<Selection> Planned = chooseTests(Asked, Both, KeepLock);
  if (!Planned)
    return Planned.takeError();
  Expected<ReviewedChange> Changed = reviewChange(Asked, Both);
  if (!Changed)
    return Changed.takeError();
  return Assessment{std::move(*Loaded), std::move(*Planned),
                    std::move(*Changed), Asked.Space.classesOf(Both.Units)};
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
