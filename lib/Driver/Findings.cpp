#include "Steps.h"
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

static void addHunks(ArrayRef<JudgedHunk> Hunks,
                     ArrayRef<const RankedTest *> Ranks, const Roots &Paths,
                     Evidence &Known) {
  constexpr size_t MostNamed = 3;
  Known.HasBaseline = true;
  Known.Tests = Ranks.size();
  for (const JudgedHunk &Hunk : Hunks) {
    // A file that is gone has no line to show a finding at.
    if (Hunk.Verdict == HunkVerdict::NoEffect ||
        !llvm::sys::fs::exists(Paths.absolute(Hunk.Path)))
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
static void addUntestedLines(ArrayRef<DiffFile> Diff, Evidence &Known) {
  std::map<StringRef, std::vector<LineSpan>> Tested;
  const std::vector<Evidence::Hunk> Whole = Known.Hunks;
  for (const Evidence::Hunk &Hunk : Whole)
    if (Hunk.Tests > 0)
      Tested[Hunk.File].push_back(Hunk.Lines);
  for (const DiffFile &File : Diff)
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

/// Leaves the evidence for clang-tidy, and prints the findings.
static Expected<ExitStatus> publish(Workspace &Space, const Evidence &Known,
                                    StringRef Format,
                                    const RankingView *Selected,
                                    raw_ostream &Out) {
  const Options &Given = Space.Given;
  if (Error Failure = writeEvidence(
          Known, Given.Output.empty()
                     ? joinPath(Space.Paths.build(), FindingsFileName)
                     : Given.Output))
    return Failure;
  Space.Lock.reset();
  std::vector<Annotation> All = annotate(Known, Given);
  if (Format == "text")
    writeDiagnostics(All, Known.Root, Out);
  else if (Format == "markdown")
    writeMarkdown(All, Selected, Out);
  else
    (Format == "sarif"    ? writeSarif
     : Format == "github" ? writeGitHub
                          : writeGitLab)(All, Out);
  Space.Log.note(counted(All.size(), "finding") + ".");
  return ExitStatus::Done;
}

static Expected<ExitStatus> checkCoupling(Workspace Space, StringRef Format,
                                          raw_ostream &Out) {
  Space.Log.warn("there is no baseline at " + Space.BaselinePath +
                 ", so only coupling is checked");
  if (Error Failure = Space.configureIfNeeded())
    return Failure;
  if (Error Failure = Space.update(!Space.Given.NoBuild))
    return Failure;
  Expected<Index> Units = Space.index();
  if (!Units)
    return Units.takeError();
  return publish(Space, evidenceOf(Space, *Units, Space.classesOf(*Units)),
                 Format, nullptr, Out);
}

static Expected<ExitStatus> checkChange(Workspace Opened, StringRef Format,
                                        raw_ostream &Out) {
  Expected<Query> Asked = readQuery(std::move(Opened));
  if (!Asked)
    return Asked.takeError();
  Expected<OwnedVersions> Loaded = loadVersions(*Asked);
  if (!Loaded)
    return Loaded.takeError();
  Versions &Both = **Loaded;
  Selection Planned;
  if (Error Failure =
          chooseTests(*Asked, Both, /*KeepLock=*/true).moveInto(Planned))
    return Failure;
  Expected<ReviewedChange> Changed = reviewChange(*Asked, Both);
  if (!Changed)
    return Changed.takeError();
  Expected<std::vector<DiffFile>> Diff = reviewLines(*Asked, Both, *Changed);
  if (!Diff)
    return Diff.takeError();
  Workspace &Space = Asked->Space;
  ClassGraph Graph = Space.classesOf(Both.Units);
  Ranking Ranked;
  if (Error Failure = orderTests(*Asked, Both, Planned, *Changed, {&Graph})
                          .moveInto(Ranked))
    return Failure;
  Evidence Known = evidenceOf(Space, Both.Units, Graph);
  addHunks(Changed->Hunks, ranksOfRecorded(Ranked, Both.Base), Space.Paths,
           Known);
  addUntestedLines(*Diff, Known);
  RankingView View =
      viewOf(*Asked, Both, Planned, Ranked, /*OnlySelected=*/true);
  return publish(Space, Known, Format, &View, Out);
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
  bool HasBaseline = !Given.Coverage.empty() || !Given.Baseline.empty() ||
                     llvm::sys::fs::exists(Space->BaselinePath);
  return (HasBaseline ? checkChange : checkCoupling)(std::move(*Space), *Format,
                                                     Out);
}

} // namespace impact
