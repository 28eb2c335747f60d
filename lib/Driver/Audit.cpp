#include "Analysis.h"
#include "Jury.h"
#include "Scratch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace impact {
namespace {

/// Tries one fault after another in the scratch copy.
class Auditor {
public:
  Auditor(const Workspace &Project, Scratch &Copy,
          std::vector<std::string> CMakeArgs)
      : Given(Project.Given), Log(Project.Log), Copy(Copy),
        Inner{.ResourceFolder = Given.ResourceFolder,
              .Build = Copy.build(),
              .SourceRoot = Copy.source(),
              .Baseline = joinPath(Copy.build(), "clang-impact.db"),
              .Jobs = Given.Jobs,
              .Catalog = Project.Rules.Catalog,
              .Trailing = std::move(CMakeArgs)},
        Result{Given.Seed, Given.Hunks} {}

  Expected<AuditResult> run(std::vector<Fault> Patches, const Globs &Within);

private:
  Error prepare();
  Expected<Seeder> findFaults(const Globs &Within, bool OnlyHarmless);
  Expected<Truth> truthOf(const Fault &Tried, const std::string &Key);
  Expected<Trial> judge(const Fault &Tried, const Overlay &Shown);
  bool needsBuildToSelect(const Fault &Tried) const;

  const Options &Given;
  Console &Log;
  /// The errors of a fault that does not compile are no news.
  Console Quiet;
  Scratch &Copy;
  Options Inner;
  std::optional<Workspace> Space;
  Baseline Base;
  std::optional<Jury> Tests;
  AuditResult Result;
};

} // namespace

Error Auditor::prepare() {
  if (!fs::exists(Inner.Baseline)) {
    Log.note("Recording a copy of the project in " + Copy.source());
    if (Error Failure = recordCommand(Inner, llvm::nulls(), Log).takeError())
      return Failure;
  }
  Inner.Trailing.clear();
  Expected<Workspace> Opened = Workspace::look(Inner, Quiet);
  if (!Opened)
    return Opened.takeError();
  Space.emplace(std::move(*Opened));
  if (Error Failure = readBaseline(Space->BaselinePath).moveInto(Base))
    return Failure;
  if (Error Failure = Tests.emplace(*Space, Base).calibrate())
    return Failure;

  if (auto Known = Copy.recall<std::vector<std::string>>("unreliable")) {
    Result.Unreliable = std::move(*Known);
    return Error::success();
  }
  if (Error Failure = Tests->findUnreliable().moveInto(Result.Unreliable))
    return Failure;
  return Copy.keep("unreliable", Result.Unreliable);
}

Expected<Seeder> Auditor::findFaults(const Globs &Within, bool OnlyHarmless) {
  if (OnlyHarmless && Given.Hunks == 1)
    return Seeder({}, Base.Texts, Given.Seed);
  Expected<std::vector<CompileCommand>> Commands =
      readCompileCommands(Space->Paths);
  if (!Commands)
    return Commands.takeError();
  Index Units = buildIndex(*Commands, Space->Paths, {Given.Jobs}, Log);
  std::set<std::string> Wanted =
      filesInScope(Units, Space->Rules.CodeUnderTest);
  std::erase_if(Wanted, [&](const std::string &Path) {
    return !Copy.owns(Path) || (!Within.empty() && !Within.matches(Path));
  });
  std::vector<Rewrite> Found =
      findRewrites(*Commands, Units, Wanted, Space->Paths, Given.Jobs, Log);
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

/// An edit to C++ alone is selected alike without a build, unless something is
/// generated.
bool Auditor::needsBuildToSelect(const Fault &Tried) const {
  const BuildInputs &Inputs = Base.Build;
  return !Tried.Seeded || !Inputs.Generators.empty() ||
         Inputs.UnknownGenerators || !Inputs.Undeclared.empty() ||
         llvm::any_of(Inputs.Configure, [](const FileState &File) {
           return isCFamilyFile(File.Path);
         });
}

/// The tests run on the fault alone, and the analysis sees \p Shown.
Expected<Trial> Auditor::judge(const Fault &Tried, const Overlay &Shown) {
  std::string Key = "truth/" + llvm::utohexstr(digestOf(Tried.Files));
  Expected<Truth> Known = truthOf(Tried, Key);
  if (!Known)
    return Known.takeError();
  if (Known->Failed.empty())
    return score(Tried.Kind, Tried.Name, *Known, nullptr);

  if (Error Failure = Copy.show(Shown))
    return Failure;
  Options Asked = Inner;
  Asked.NoBuild = !needsBuildToSelect(Tried);
  Asked.Model = "refined";
  auto Plan = Analysis::of(Asked, Quiet, Analysis::Purpose::Examine);
  if (!Plan)
    return makeError(Tried.Name + ": " + toString(Plan.takeError()));
  Expected<Ranking> Paper = (*Plan)->rankBy(ModelKind::Paper);
  if (!Paper)
    return Paper.takeError();
  Orders Planned(*Paper, (*Plan)->Ranked, Result.Unreliable,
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

  return score(Tried.Kind, Tried.Name, *Known, &Planned);
}

Expected<AuditResult> Auditor::run(std::vector<Fault> Patches,
                                   const Globs &Within) {
  if (Error Failure = prepare())
    return Failure;
  bool Seeds = Patches.empty();
  Expected<Seeder> Faults = findFaults(Within, !Seeds);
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

static Expected<std::vector<Fault>> readPatches(const Workspace &Project) {
  const std::string &Folder = Project.Given.Patches;
  std::vector<std::string> Files;
  std::error_code Code;
  for (fs::directory_iterator Next(Folder, Code), End; !Code && Next != End;
       Next.increment(Code))
    if (StringRef Type = llvm::sys::path::extension(Next->path());
        Type.equals_insensitive(".patch") || Type.equals_insensitive(".diff"))
      Files.push_back(Next->path());
  if (Code || Files.empty())
    return makeError(Folder + ": " +
                     (Code ? Code.message() : "no *.patch or *.diff file") +
                     "; give --patches a folder of unified diffs");
  llvm::sort(Files);

  std::vector<Fault> Faults;
  for (const std::string &File : Files) {
    Expected<std::string> Text = readFile(File);
    if (!Text)
      return Text.takeError();
    Expected<Change> Patched =
        applyDiff(File, *Text, Project.Paths.source(), [&](StringRef Path) {
          return readIfThere(joinPath(Project.Paths.source(), Path));
        });
    if (!Patched)
      return Patched.takeError();
    Faults.push_back(faultOf(llvm::sys::path::filename(File), *Patched));
  }
  return Faults;
}

/// Those with which the user's folder was recorded, and then the new ones.
static std::vector<std::string> cmakeArguments(const Workspace &Project) {
  std::vector<std::string> Words = readConfigureArguments(Project.Paths);
  for (const std::string &Word : Project.Given.Trailing)
    Words.push_back(Project.Paths.portableText(Word));
  return Words;
}

Expected<ExitStatus> auditCommand(const Options &Given, raw_ostream &Out,
                                  Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json"});
  if (!Format)
    return Format.takeError();
  Globs Within;
  for (const std::string &Pattern : Given.Within)
    if (Error Failure = Within.add(Pattern))
      return makeError("--in: " + toString(std::move(Failure)));
  Expected<Workspace> Project = Workspace::look(Given, Log);
  if (!Project)
    return Project.takeError();
  if (!fs::exists(joinPath(Project->Paths.source(), "CMakeLists.txt")))
    return makeError(Project->Paths.source() +
                     " has no CMakeLists.txt, which an audit needs to build "
                     "its copy; name the project with --source-root");
  if (!Within.empty() && listFiles(Project->Paths, Within).empty())
    return makeError("--in matches no file below " + Project->Paths.source() +
                     "; write it as in .gitignore, such as 'src/**'");
  std::vector<Fault> Patches;
  if (!Given.Patches.empty())
    if (Error Failure = readPatches(*Project).moveInto(Patches))
      return Failure;

  std::vector<std::string> Words = cmakeArguments(*Project);
  std::vector<std::string> Recipe = {fingerprintVersion(),
                                     Given.ResourceFolder};
  llvm::append_range(Recipe, Words);
  auto Copy = Scratch::open(Project->Paths, Recipe, Log);
  if (!Copy)
    return Copy.takeError();
  Roots Copied((*Copy)->source(), (*Copy)->build());
  for (std::string &Word : Words)
    Word = Copied.localText(Word);
  Expected<AuditResult> Result = Auditor(*Project, **Copy, std::move(Words))
                                     .run(std::move(Patches), Within);
  if (!Result)
    return Result.takeError();
  if (*Format == "json")
    writeJson(*Result, Out);
  else
    writeTable(*Result, Out);
  return Result->missed() ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace impact
