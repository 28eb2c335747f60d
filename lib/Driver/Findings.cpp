#include "Steps.h"
#include "clang-impact/Report/Annotations.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

/// Returns the evidence that needs no baseline.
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

/// Returns the few of \p Tests that have the most impact.
static std::vector<Evidence::Test>
strongestOf(const TestSet &Tests, ArrayRef<const RankedTest *> Ranks) {
  constexpr size_t MostNamed = 3;
  std::vector<const RankedTest *> Reached;
  for (uint32_t Test : Tests)
    if (Ranks[Test])
      Reached.push_back(Ranks[Test]);
  std::ranges::stable_sort(Reached, std::greater(),
                           [](auto *Test) { return Test->Level.Impact; });
  std::vector<Evidence::Test> Strongest;
  for (const RankedTest *Test : ArrayRef(Reached).take_front(MostNamed))
    Strongest.push_back({Test->Test->Info.Name, Test->Level.Explicit,
                         Test->Level.Implicit, Test->Level.Impact});
  return Strongest;
}

static Evidence::Gap gapOf(const Judgement &Judged) {
  using Gap = Evidence::Gap;
  if (Judged.Verdict == HunkVerdict::NotAnalysable)
    return Judged.Why == Basis::NotCompiled ? Gap::NotCompiled : Gap::NotParsed;
  return Judged.Verdict == HunkVerdict::NoTest ? Gap::NoTest : Gap::None;
}

/// Joins the hunks of an edit that call for the same finding, so that a blank
/// line does not make two findings of one.
static std::vector<JudgedHunk> joinHunks(ArrayRef<JudgedHunk> Hunks) {
  std::vector<JudgedHunk> Joined;
  const JudgedHunk *Previous = nullptr;
  bool IsOpen = false;
  for (const JudgedHunk &Hunk : Hunks) {
    IsOpen = IsOpen && !Hunk.IsRemoval && !Previous->IsRemoval &&
             Previous->Path == Hunk.Path &&
             Previous->Lines.Last + 1 == Hunk.Lines.First;
    Previous = &Hunk;
    if (Hunk.Verdict == HunkVerdict::NoEffect)
      continue;
    if (std::exchange(IsOpen, true) && gapOf(Joined.back()) == gapOf(Hunk)) {
      Joined.back().Lines.Last = Hunk.Lines.Last;
      llvm::append_range(Joined.back().Tests, Hunk.Tests);
      sortUnique(Joined.back().Tests);
    } else {
      Joined.push_back(Hunk);
    }
  }
  return Joined;
}

static void addHunks(ArrayRef<JudgedHunk> Hunks,
                     ArrayRef<const RankedTest *> Ranks, const Roots &Paths,
                     Evidence &Known) {
  Known.HasBaseline = true;
  Known.Tests = Ranks.size();
  for (const JudgedHunk &Hunk : joinHunks(Hunks))
    // A file that is gone has no line to show a finding at.
    if (llvm::sys::fs::exists(Paths.absolute(Hunk.Path)))
      Known.Hunks.push_back({Hunk.Path, Hunk.Lines, gapOf(Hunk),
                             Hunk.Tests.size(),
                             strongestOf(Hunk.Tests, Ranks)});
}

/// Returns the findings that no NOLINT comment silences.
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
  // A code host shows only the first few, such as ten for a step on GitHub.
  if (Format != "text")
    std::ranges::stable_sort(All, {}, [](auto &Each) { return Each.Found.By; });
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
  Expected<Assessment> Assessed =
      assess(*Asked, loadVersions(*Asked), /*KeepLock=*/true);
  if (!Assessed)
    return Assessed.takeError();
  const auto &[Both, Planned, Changed, Graph] = *Assessed;
  if (Error Failure = checkReview(*Asked, Changed))
    return Failure;
  Workspace &Space = Asked->Space;
  Ranking Ranked;
  if (Error Failure = orderTests(*Asked, *Both, Planned, Changed, {&Graph})
                          .moveInto(Ranked))
    return Failure;
  Evidence Known = evidenceOf(Space, Both->Units, Graph);
  addHunks(Changed.Hunks, ranksOfRecorded(Ranked, Both->Base), Space.Paths,
           Known);
  RankingView View =
      viewOf(*Asked, *Both, Planned, Ranked, /*OnlySelected=*/true);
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
