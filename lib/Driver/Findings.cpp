#include "Analysis.h"
#include "clang-impact/Report/Annotations.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

static Evidence evidenceOf(const Workspace &Space, const Index &Units,
                           const ClassGraph &Graph) {
  Evidence Known{.Root = Space.Paths.source(), .Clients = findClients(Graph)};
  std::set<StringRef> Paths;
  for (const Shared<UnitFacts> &U : Units)
    for (const Shared<FileFacts> &File : U->Files)
      if (Roots::isInSource(File->Path))
        Paths.insert(File->Path);
  for (StringRef Path : Paths)
    Known.Sources.push_back(
        {Path.str(), digestFile(Space.Paths.absolute(Path)).value_or(0)});
  return Known;
}

static void addHunks(const Analysis &Plan, ArrayRef<JudgedHunk> Hunks,
                     Evidence &Known) {
  constexpr size_t MostNamed = 3;
  Known.HasBaseline = true;
  Known.Tests = Plan.Base.Tests.size();
  std::vector<const RankedTest *> Ranks = Plan.ranksOfRecorded();
  for (const JudgedHunk &Hunk : Hunks) {
    // A file that is gone has no line to show a finding at.
    if (Hunk.Verdict == HunkVerdict::NoEffect ||
        !llvm::sys::fs::exists(Plan.Space.Paths.absolute(Hunk.Path)))
      continue;
    Known.Hunks.push_back({Hunk.Path, Hunk.Lines,
                           Hunk.Verdict != HunkVerdict::NotAnalysable,
                           Hunk.Tests.size()});
    std::vector<const RankedTest *> Reached;
    for (uint32_t Test : Hunk.Tests)
      if (Ranks[Test])
        Reached.push_back(Ranks[Test]);
    std::ranges::stable_sort(Reached, std::greater(),
                             [](auto *Test) { return Test->Level.Impact; });
    for (const RankedTest *Test : ArrayRef(Reached).take_front(MostNamed))
      Known.Hunks.back().Strongest.push_back(
          {Test->Test->Info.Name, Test->Level.Explicit, Test->Level.Implicit,
           Test->Level.Impact});
  }
}

/// A hunk that tests reach may have lines that none does.
static Error addUntestedLines(const Analysis &Plan, ArrayRef<JudgedHunk> Hunks,
                              Evidence &Known) {
  Expected<std::vector<DiffFile>> Diff = Plan.judgeEachLine(Hunks);
  if (!Diff)
    return Diff.takeError();
  std::map<StringRef, std::vector<LineSpan>> Tested;
  const std::vector<Evidence::Hunk> Whole = Known.Hunks;
  for (const Evidence::Hunk &Hunk : Whole)
    if (Hunk.Tests > 0)
      Tested[Hunk.File].push_back(Hunk.Lines);
  for (const DiffFile &File : *Diff)
    for (const std::vector<DiffLine> &Passage : File.Passages) {
      bool InGap = false;
      for (const DiffLine &Line : Passage) {
        bool IsAdded = Line.What == DiffLine::Kind::Added;
        if (IsAdded && Line.Verdict == HunkVerdict::NoEffect)
          continue;
        LineSpan Own{Line.Number, Line.Number};
        bool IsGap = IsAdded && Line.Verdict == HunkVerdict::NoTest &&
                     llvm::any_of(Tested[File.Path], [&](LineSpan Hunk) {
                       return Hunk.overlaps(Own);
                     });
        if (IsGap && InGap)
          Known.Hunks.back().Lines.Last = Line.Number;
        else if (IsGap)
          Known.Hunks.push_back({File.Path, Own});
        InGap = IsGap;
      }
    }
  return Error::success();
}

static std::vector<Annotation> annotate(const Evidence &Known,
                                        const Options &Given) {
  Limits Allowed;
  Allowed.MaxShare = Given.MaxShare.value_or(Allowed.MaxShare);
  Allowed.MaxSuppliers = Given.MaxSuppliers.value_or(Allowed.MaxSuppliers);
  std::string Prefix = pathInRepository(Known.Root), File, Text;
  std::vector<Annotation> All;
  for (const Finding &Found : findFindings(Known, Allowed)) {
    if (std::exchange(File, Found.File) != Found.File)
      Text = readIfThere(joinPath(Known.Root, File)).value_or("");
    if (!isSuppressed(Found, Text))
      All.push_back({Found, columnOf(Text, Found.Lines.First), Prefix + File});
  }
  return All;
}

static Expected<Evidence> withoutBaseline(Workspace &Space) {
  Space.Log.warn("there is no baseline at " + Space.BaselinePath +
                 ", so only coupling is checked");
  if (Error Failure = Space.configureIfNeeded())
    return Failure;
  if (Error Failure = Space.update(!Space.Given.NoBuild))
    return Failure;
  Expected<Index> Units = Space.index();
  if (!Units)
    return Units.takeError();
  return evidenceOf(Space, *Units, Space.classesOf(*Units));
}

Expected<ExitStatus> findingsCommand(const Options &Given, raw_ostream &Out,
                                     Console &Log) {
  Expected<StringRef> Format =
      chooseFormat(Given, {"text", "sarif", "github", "gitlab", "markdown"});
  if (!Format)
    return Format.takeError();
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();

  Analysis::Owner Plan;
  Evidence Known;
  if (Given.Coverage.empty() && Given.Baseline.empty() &&
      !llvm::sys::fs::exists(Space->BaselinePath)) {
    if (Error Failure = withoutBaseline(*Space).moveInto(Known))
      return Failure;
  } else {
    if (Error Failure =
            Analysis::in(*Space, Analysis::Purpose::Examine).moveInto(Plan))
      return Failure;
    Known = evidenceOf(*Space, Plan->Units, *Plan->Graph);
    Expected<std::vector<JudgedHunk>> Hunks = Plan->judge(Plan->Changed);
    if (!Hunks)
      return Hunks.takeError();
    addHunks(*Plan, *Hunks, Known);
    if (Error Failure = addUntestedLines(*Plan, *Hunks, Known))
      return Failure;
  }
  if (Error Failure = writeEvidence(
          Known, Given.Output.empty()
                     ? joinPath(Space->Paths.build(), FindingsFileName)
                     : Given.Output))
    return Failure;

  Space->Lock.reset();
  std::vector<Annotation> All = annotate(Known, Given);
  if (*Format == "text") {
    writeDiagnostics(All, Known.Root, Out);
  } else if (*Format == "markdown") {
    std::optional<RankingView> View;
    writeMarkdown(All, Plan ? &View.emplace(Plan->view()) : nullptr, Out);
  } else {
    (*Format == "sarif"    ? writeSarif
     : *Format == "github" ? writeGitHub
                           : writeGitLab)(All, Out);
  }
  Log.note(counted(All.size(), "finding") + ".");
  return ExitStatus::Done;
}

} // namespace impact
