#include "Job.h"
#include "Inquiry.h"
#include "Listing.h"
#include "clang-impact/Runner/Tracing.h"
#include "clang-impact/Select/FirstLook.h"
#include "clang-impact/Support/Files.h"
#include <future>
#include <sys/resource.h>

namespace impact {

/// Parses of so many seconds in all are made without weighing them.
static constexpr double QuickParse = 2;

ProcessorTime ProcessorTime::now() {
  auto SecondsOf = [](int Who) {
    rusage Used = {};
    getrusage(Who, &Used);
    return double(Used.ru_utime.tv_sec + Used.ru_stime.tv_sec) +
           double(Used.ru_utime.tv_usec + Used.ru_stime.tv_usec) / 1e6;
  };
  return {SecondsOf(RUSAGE_SELF), SecondsOf(RUSAGE_CHILDREN)};
}

PlannedTests selectedTests(const Selection &Planned) {
  PlannedTests Tests;
  for (const PlannedTest &Test : Planned.Tests)
    if (Test.selected() && Test.automated())
      Tests.push_back(&Test);
  return Tests;
}

/// Returns the goal that builds \p Object: the file by itself if the build tool
/// takes that, or else its target.
static std::string goalFor(StringRef Object, const Workspace &Space,
                           const Versions &Both) {
  bool IsThere = !Both.Tested ||
                 (Both.Tested->Graph &&
                  llvm::any_of(Both.Tested->Graph->Units,
                               [&](auto &U) { return U.Output == Object; }));
  if (StringRef Below = Object;
      IsThere && Below.consume_front("<build>/") &&
      BuildSystem::open(Space.TestPaths)->buildsSingleFiles())
    return Below.str();
  const Target *Maker = Space.Targets->Graph.makerOf(Object);
  return Maker ? Maker->Name : DefaultTarget.str();
}

TargetSet checksOf(const Workspace &Space, const Versions &Both,
                   const Selection &Planned, const TargetSet &Built) {
  if (Both.Now.Tested && !Both.Now.Tested->Difference.empty())
    return {DefaultTarget.str()};
  std::optional<TestedFolder> Own;
  auto IsStrict = [&](StringRef Object) {
    if (!Both.Tested && !Own)
      Own.emplace(Space, Space.configuration());
    const std::optional<BuildGraph> &Graph = (Own ? *Own : *Both.Tested).Graph;
    return Graph && Graph->Strict.contains(Object);
  };
  BuildChecks Checks = findChecks(inputOf(Both, Space.Rules), Planned,
                                  *Both.Needed, Built, IsStrict);
  for (const std::string &Object : Checks.Objects)
    Checks.Targets.insert(goalFor(Object, Space, Both));
  return std::move(Checks.Targets);
}

Expected<std::unique_ptr<Job>> Job::open(Query &Asked, Listing Cases) {
  std::unique_ptr<Job> Self(new Job(Asked.Space, Cases));
  const Options &Given = Asked.Space.Given;
  if (Error Failure = (Given.Coverage.empty() ? openVersions(Asked)
                                              : loadVersions(Asked, Cases))
                          .moveInto(Self->Both))
    return Failure;
  return Self;
}

bool Job::builds() const {
  return Space.Given.BuildTargets ||
         (Space.Kind == BuildKind::Instrumented && Space.buildUse().builds());
}

bool Job::needsWatching() const {
  Console Quiet;
  return IsPartial &&
         obstacleToTracing(Space.Given.ResourceFolder, Quiet).empty();
}

double Job::costOf(const TargetSet &Names) const {
  double Seconds = 0;
  for (const std::string &Name : Space.Targets->Graph.closure(Names))
    Seconds += Built.contains(Name) ? 0 : Due.lookup(Name);
  return Seconds;
}

std::optional<BuildCosts> Job::costs() const {
  if (!builds() || !Both->Needed->isKnown())
    return std::nullopt;
  double Left = IsPartial ? totalOf(findBacklog(Space.TestPaths, Both->Base),
                                    *Space.Targets)
                          : 0;
  return BuildCosts{SpentOnBuild, std::max(WholeCost - Left, 0.0), Left};
}

Error Job::build(const TargetSet &Names) {
  double Before = ProcessorTime::now().Children;
  IsPartial &= !Names.contains(DefaultTarget);
  TargetSet Rest = Names;
  if (Rest.erase(DefaultTarget.str())) {
    if (Error Failure = Space.buildWhole())
      return Failure;
    add(Built, Space.Targets->Graph.closure(Space.Targets->Whole));
    std::erase_if(Rest, [&](const std::string &Name) {
      return Built.contains(Name) || !Space.Targets->Graph.find(Name);
    });
  }
  if (Error Failure = Rest.empty() ? Error::success() : Space.build(Rest))
    return Failure;
  SpentOnBuild += ProcessorTime::now().Children - Before;
  add(Goals, Names);
  add(Built, Space.Targets->Graph.closure(Rest));
  Both->Now.Made = Both->Needed->outputsOf(Built);
  return Error::success();
}

TargetSet Job::notYetBuilt(TargetSet Names) const {
  std::erase_if(Names, [&](const std::string &Name) {
    return Built.contains(Name) || Goals.contains(Name);
  });
  return Names;
}

Error Job::provide(const TargetSet &Names) {
  if (!IsPartial || notYetBuilt(Names).empty())
    return Error::success();
  if (Error Failure = build(Names))
    return Failure;
  if (Error Failure = Space.entries().moveInto(Both->Entries))
    return Failure;
  observeFiles(Space, *Both);
  return listTests(Space, Cases, *Both, IsPartial ? &Built : nullptr);
}

/// Compiles the sources that have changed, which will be compiled in any case.
/// The plugin then gives their facts, so they are not parsed as well.
Error Job::compileEditedSources() {
  std::unique_ptr<GradualIndex> Units;
  if (Error Failure =
          openIndex(Space, *Both, Purpose::Selection).moveInto(Units))
    return Failure;
  TargetSet Objects,
      Required = Space.Targets->Graph.closure(Space.Targets->Whole);
  for (size_t Unit : Units->pending()) {
    const CompileCommand &Command = Units->commands()[Unit];
    const Target *Maker = Space.Targets->Graph.makerOf(Command.Output);
    if (Maker && Required.contains(Maker->Name) &&
        Roots::isInSource(Command.File) &&
        (!Units->earlier(Unit) || Units->followersOf(Unit) ||
         readIfThere(Space.Paths.absolute(Command.File)) !=
             Both->Base.textOf(Command.File)))
      Objects.insert(goalFor(Command.Output, Space, *Both));
  }
  return Objects.empty() ? Error::success() : build(Objects);
}

/// Selects as if the units that are \p Assumed had not changed.
Expected<Selection> Job::look(const GradualIndex &Units,
                              ArrayRef<size_t> Assumed) {
  if (Error Failure =
          compareUnits(Space, Units.snapshot(Assumed), *Both, !Assumed.empty()))
    return Failure;
  if (Error Failure =
          listTests(Space, Cases, *Both, IsPartial ? &Built : nullptr))
    return Failure;
  return selectAtFirstLook(inputOf(*Both, Space.Rules));
}

Expected<TargetSet> Job::goalsOf(const Selection &Planned, const Hooks &Given) {
  Expected<PlannedTests> Tests = Given.Takes(Planned);
  if (!Tests)
    return Tests.takeError();
  TargetSet Names = targetsOf(*Tests, Space, *Both, needsWatching());
  TargetSet Covered = Space.Targets->Graph.closure(Names);
  add(Covered, Built);
  Names.merge(checksOf(Space, *Both, Planned, Covered));
  return Names;
}

Expected<bool> Job::parseMeanwhile(Inquiry &Doubts, ArrayRef<size_t> Open,
                                   const Selection &Early, const Hooks &Given) {
  double Seconds = Doubts.likelyCostOf(Open);
  std::future<void> Parsing = std::async(std::launch::async, [&] {
    Doubts.parseWhereItPays(Open, /*InBackground=*/true);
  });
  Expected<bool> GoesOn = Given.Meanwhile(Early, Seconds);
  Doubts.interrupt();
  Parsing.get();
  return GoesOn;
}

Expected<bool> Job::decide(const Hooks &Given) {
  // A baseline that is brought up to date stores the facts.
  Expected<std::unique_ptr<GradualIndex>> Units =
      openIndex(Space, *Both,
                Space.Given.Update ? Purpose::Anything : Purpose::Selection);
  if (!Units)
    return Units.takeError();
  Inquiry Doubts(Space, *Both, std::move(*Units), Due, Built);
  // The machines of a divided run must agree, whatever their folders hold, and
  // --all is there to put the analysis to the test.
  bool IsExact = Space.Given.Exact || Space.Given.Shard || Space.Given.Update ||
                 Space.Given.All || !Both->Needed->isKnown();
  for (std::vector<size_t> Open; !(Open = Doubts.open()).empty();) {
    if (IsExact || Doubts.costOf(Open) <= QuickParse) {
      Doubts.units().parse(Open, {});
      continue;
    }
    std::optional<Selection> Early;
    if (Doubts.takeNews() && Doubts.isWorthALook(Doubts.costOf(Open))) {
      if (Error Failure = look(Doubts.units(), Open).moveInto(Early))
        return Failure;
      Expected<TargetSet> Names = goalsOf(*Early, Given);
      if (!Names)
        return Names.takeError();
      Doubts.setSure(*Early, *Names);
    }
    if (std::vector<size_t> Clear = Doubts.takeClearlyWorthIt(Open);
        !Clear.empty())
      Open = std::move(Clear);
    if (Early && Given.Meanwhile &&
        Doubts.likelyCostOf(Open) > QuickParse * Space.Jobs) {
      size_t Before = Goals.size();
      Expected<bool> GoesOn = parseMeanwhile(Doubts, Open, *Early, Given);
      if (!GoesOn || !*GoesOn)
        return GoesOn;
      // A build of the analysed folder brings facts and generated files.
      if (Space.buildUse().builds() && Goals.size() != Before)
        return decideAgain(Given);
    }
    Doubts.parseWhereItPays(Open);
  }
  if (Error Failure = compareUnits(Space, Doubts.units().snapshot(), *Both))
    return Failure;
  if (Error Failure =
          listTests(Space, Cases, *Both, IsPartial ? &Built : nullptr))
    return Failure;
  return true;
}

Expected<bool> Job::decideAgain(const Hooks &Given) {
  if (Error Failure = readCompileCommands(Space.Paths).moveInto(Both->Commands))
    return Failure;
  if (Error Failure = describeBuild(Space, Cases, *Both))
    return Failure;
  return decide(Given);
}

/// Whether the baseline and the folder tell all that a partial build rests on.
static bool canBuildPartly(const Workspace &Space, const Baseline &Base) {
  return Space.Kind == BuildKind::Instrumented && !Space.Given.All &&
         !Space.Given.Update && !Base.Build.Products.empty() &&
         Base.Fingerprints == fingerprintVersion() &&
         Base.Build.Traced.Gap.empty() &&
         Space.system()->trace(/*WithSteps=*/false).Gap.empty();
}

Error Job::start() {
  const Options &Given = Space.Given;
  if (builds() || Cases == Listing::Never)
    Due = findBacklog(Space.TestPaths, Both->Base);
  WholeCost = totalOf(Due, *Space.Targets);
  IsPartial = builds() && canBuildPartly(Space, Both->Base);
  Space.IsPartial = IsPartial && !Given.BuildTargets;
  if (builds() && !IsPartial)
    if (Error Failure = build({DefaultTarget.str()}))
      return Failure;
  if (Space.IsPartial)
    if (Error Failure = compileEditedSources())
      return Failure;
  if (!Goals.empty() && !Given.BuildTargets)
    if (Error Failure =
            readCompileCommands(Space.Paths).moveInto(Both->Commands))
      return Failure;
  return describeBuild(Space, Cases, *Both);
}

Error Job::foresee() {
  if (!Space.Given.Coverage.empty())
    return Error::success();
  if (Error Failure = start())
    return Failure;
  if (Error Failure = decide({selectedTests}).takeError())
    return Failure;
  warnOfOddities(Space, *Both);
  return Error::success();
}

Expected<std::optional<Selection>> Job::prepare(const Hooks &Given) {
  if (!Space.Given.Coverage.empty())
    return selectTests(Space, *Both);
  if (Error Failure = start())
    return Failure;
  Expected<bool> GoesOn = decide(Given);
  while (GoesOn && *GoesOn) {
    // The whole selection is slow, so it waits until the programs of the quick
    // one can list their cases.
    Expected<TargetSet> Names =
        IsPartial
            ? nextGoals(selectAtFirstLook(inputOf(*Both, Space.Rules)), Given)
            : TargetSet();
    Selection Planned;
    if (Names && Names->empty()) {
      if (Error Failure = selectTests(Space, *Both).moveInto(Planned))
        return Failure;
      Names = nextGoals(Planned, Given);
    }
    if (!Names)
      return Names.takeError();
    if (Names->empty()) {
      warnOfOddities(Space, *Both);
      return Planned;
    }
    if (Error Failure = Space.IsPartial ? build(*Names) : provide(*Names))
      return Failure;
    if (!Space.Given.BuildTargets)
      GoesOn = decideAgain(Given);
  }
  if (!GoesOn)
    return GoesOn.takeError();
  return std::nullopt;
}

Expected<TargetSet> Job::nextGoals(const Selection &Planned,
                                   const Hooks &Given) {
  TargetSet Names;
  if (!IsPartial)
    return Names;
  // Generated files that turn out the same select nothing.
  if (Space.IsPartial)
    for (const std::string &Path : Planned.Open.Generated)
      add(Names, Both->Needed->ofFile(Path));
  if (notYetBuilt(Names).empty())
    if (Error Failure = goalsOf(Planned, Given).moveInto(Names))
      return Failure;
  return notYetBuilt(std::move(Names));
}

} // namespace impact
