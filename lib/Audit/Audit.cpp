#include "clang-impact/Audit/Audit.h"
#include "FaultRunner.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

namespace {

/// Tries one fault after another in the scratch copy.
class Auditor {
public:
  Auditor(const AuditRequest &Given, const AuditedProject &Project,
          ProjectCopy &Copy, Console &Log)
      : Given(Given), Project(Project), Space(Project.Space), Copy(Copy),
        Log(Log), Result{Given.Seed, Given.Hunks} {}

  Expected<AuditResult> run();

private:
  Error prepare();
  Expected<Seeder> findFaults(bool OnlyHarmless);
  Expected<Truth> truthOf(const Fault &Tried, const std::string &Key);
  Expected<Trial> judge(const Fault &Tried, const Overlay &Shown);
  bool needsBuildToSelect(const Fault &Tried) const;

  const AuditRequest &Given;
  const AuditedProject &Project;
  const Checkout &Space;
  ProjectCopy &Copy;
  Console &Log;
  Baseline Base;
  std::optional<FaultRunner> Tests;
  AuditResult Result;
};

} // namespace

Error Auditor::prepare() {
  if (Error Failure = readBaseline(Space.BaselinePath).moveInto(Base))
    return Failure;
  if (Error Failure = Tests.emplace(Project, Base).calibrate())
    return Failure;

  if (auto Known = Copy.recall<std::vector<std::string>>("unreliable")) {
    Result.Unreliable = std::move(*Known);
    return Error::success();
  }
  if (Error Failure = Tests->findUnreliable().moveInto(Result.Unreliable))
    return Failure;
  return Copy.keep("unreliable", Result.Unreliable);
}

Expected<Seeder> Auditor::findFaults(bool OnlyHarmless) {
  if (OnlyHarmless && Given.Hunks == 1)
    return Seeder({}, Base.Texts, Given.Seed);
  Expected<std::vector<CompileCommand>> Commands =
      readCompileCommands(Space.Paths);
  if (!Commands)
    return Commands.takeError();
  Index Units = buildIndex(*Commands, Space.Paths, {Space.Jobs}, Log);
  std::set<std::string> Wanted = filesInScope(Units, Space.Rules.CodeUnderTest);
  std::erase_if(Wanted, [&](const std::string &Path) {
    return !Copy.owns(Path) ||
           (!Given.Within.empty() && !Given.Within.matches(Path));
  });
  std::vector<Rewrite> Found =
      findRewrites(*Commands, Units, Wanted, Space.Paths, Space.Jobs, Log);
  if (Found.empty())
    return makeError("no file in scope has a place for a fault; check --in, "
                     "and `scope` in .clang-impact");
  return Seeder(std::move(Found), Base.Texts, Given.Seed);
}

Expected<Truth> Auditor::truthOf(const Fault &Tried, const std::string &Key) {
  if (std::optional<Truth> Known = Copy.recall<Truth>(Key))
    return *Known;
  if (Error Failure = Copy.show(Tried.Files))
    return Failure;
  Expected<Truth> Known = Tests->tryAll(Result.Unreliable);
  if (Error Failure = Known ? Copy.keep(Key, *Known) : Known.takeError())
    return Failure;
  return Known;
}

/// Whether selecting for \p Tried takes a build. An edit to C++ alone is
/// selected alike without one, unless something is generated.
bool Auditor::needsBuildToSelect(const Fault &Tried) const {
  const BuildInputs &Inputs = Base.Build;
  return !Tried.Seeded || !Inputs.Generators.empty() ||
         Inputs.UnknownGenerators || !Inputs.Undeclared.empty() ||
         llvm::any_of(Inputs.Configure, [](const FileState &File) {
           return isCFamilyFile(File.Path);
         });
}

/// Scores the fault \p Tried. The tests run on the fault alone, and the
/// analysis sees \p Shown.
Expected<Trial> Auditor::judge(const Fault &Tried, const Overlay &Shown) {
  std::string Key = "truth/" + llvm::utohexstr(digestOf(Tried.Files));
  Expected<Truth> Known = truthOf(Tried, Key);
  if (!Known)
    return Known.takeError();
  if (Known->Failed.empty())
    return score(Tried.Kind, Tried.Name, *Known, nullptr);

  if (Error Failure = Copy.show(Shown))
    return Failure;
  Trial Scored;
  auto Score = [&](const Ranking &Paper, const Ranking &Refined) -> Error {
    Orders Planned(Paper, Refined, Result.Unreliable,
                   Given.Seed ^ digestOf(Tried.Files));

    for (std::vector<std::string> Ids;
         !(Ids = Planned.undecided(*Known)).empty();) {
      if (Error Failure = Copy.show(Tried.Files))
        return Failure;
      if (Error Failure = Tests->trySome(Ids, *Known))
        return Failure;
      if (Error Failure = Copy.keep(Key, *Known))
        return Failure;
    }

    Scored = score(Tried.Kind, Tried.Name, *Known, &Planned);
    return Error::success();
  };
  if (Error Failure = Project.Rank(needsBuildToSelect(Tried), Score))
    return makeError(Tried.Name + ": " + toString(std::move(Failure)));
  return Scored;
}

Expected<AuditResult> Auditor::run() {
  ArrayRef<Fault> Patches = Given.Patches;
  if (Error Failure = prepare())
    return Failure;
  bool Seeds = Patches.empty();
  Expected<Seeder> Faults = findFaults(!Seeds);
  if (!Faults)
    return Faults.takeError();
  constexpr unsigned UsualFaults = 50;
  size_t Total = Seeds ? Given.Faults.value_or(UsualFaults) : Patches.size();
  // Another release may select or order otherwise. The truth stays.
  Digest Release = digestFile("/proc/self/exe").value_or(0);

  for (size_t Done = 0; Done < Total;) {
    std::optional<Fault> Next = Seeds ? Faults->next() : Patches[Done];
    if (!Next) {
      Log.warn("the project has no more places for faults");
      break;
    }
    Overlay Shown = Faults->disguise(*Next, Given.Hunks);
    Hasher Name;
    Name.add(Release).add(Given.Seed).add(Next->Name).add(digestOf(Shown));
    std::string Key = "trial/" + llvm::utohexstr(Name.digest());
    std::optional<Trial> Tried = Copy.recall<Trial>(Key);
    if (!Tried) {
      Log.progress(Seeds ? "Detected faults" : "Patches", Done, Total);
      if (Error Failure = judge(*Next, Shown).moveInto(Tried))
        return Failure;
      if (Error Failure = Copy.keep(Key, *Tried))
        return Failure;
    }
    Done += !Seeds || Tried->detected();
    Result.Trials.push_back(std::move(*Tried));
  }
  if (Error Failure = Copy.show({}))
    return Failure;
  return Result;
}

Expected<AuditResult> runAudit(const AuditRequest &Request,
                               const AuditedProject &Project, ProjectCopy &Copy,
                               Console &Log) {
  return Auditor(Request, Project, Copy, Log).run();
}

} // namespace impact
