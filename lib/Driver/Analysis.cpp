#include "Analysis.h"
#include "Failures.h"
#include "Observer.h"
#include "Snapshot.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <cmath>
#include <future>

namespace fs = llvm::sys::fs;

namespace impact {

bool Analysis::builds() const {
  return !Space.Given.NoBuild && Space.Given.TestFolder.empty() &&
         Space.Given.Coverage.empty();
}

bool Analysis::isChangeGiven() const {
  return !Space.Given.Diff.empty() || !Space.Given.Base.empty();
}

Error Analysis::readOptions() {
  const Options &Given = Space.Given;
  if (!Given.Diff.empty() && !Given.Base.empty())
    return makeError("--diff and --base each name the change; give only one");
  if (!Given.Coverage.empty() && !isChangeGiven())
    return makeError("--coverage needs --diff or --base, to tell the version "
                     "that the coverage is of");
  StringRef Name = Given.Model.empty() ? Space.Rules.Model : Given.Model;
  if (!Name.empty() && Name != "paper" && Name != "refined")
    return makeError("there is no model '" + Name + "'; use refined or paper");
  Model = Name == "paper" ? ModelKind::Paper : ModelKind::Refined;

  Lambda = Given.Lambda.empty() ? Space.Rules.Lambda : std::nullopt;
  if (!Given.Lambda.empty() && Given.Lambda != "auto" &&
      (StringRef(Given.Lambda).getAsDouble(Lambda.emplace()) ||
       !std::isfinite(*Lambda) || *Lambda < 0))
    return makeError("--lambda is '" + Given.Lambda +
                     "'; give a number that is not negative, or auto");

  if (Given.Budget)
    if (Error Failure = parseBudget(*Given.Budget).moveInto(Allowance))
      return makeError("--budget: " + toString(std::move(Failure)));

  StringRef Catalog =
      Given.Catalog.empty() ? Space.Rules.Catalog : Given.Catalog;
  if (Catalog.empty() && Given.ByFeature)
    return makeError("--by feature needs a catalog that names the features; "
                     "give one with --catalog");
  if (!Catalog.empty())
    if (Error Failure = readCatalog(Catalog, Given.ByFeature).moveInto(Known))
      return Failure;
  return isChangeGiven() ? readGivenChange().moveInto(Scored)
                         : Error::success();
}

Expected<Change> Analysis::readGivenChange() const {
  const Options &Given = Space.Given;
  const Roots &Paths = Space.Paths;
  if (!Given.Base.empty())
    return compareWithRevision(
        Paths.source(), Given.Base,
        [&](StringRef Path) {
          return Roots::isInSource(
              Paths.portable(joinPath(Paths.source(), Path)));
        },
        &Space.Log);
  Expected<std::string> Text = readFile(Given.Diff, /*MostMebibytes=*/256);
  if (!Text)
    return Text.takeError();
  return readDiff(Given.Diff == "-" ? "standard input" : Given.Diff, *Text,
                  Paths.source(), [&](StringRef Path) {
                    return readIfThere(joinPath(Paths.source(), Path));
                  });
}

/// Either would select every test, for a reason that is easily mended.
void Analysis::warnOfOtherBuild() const {
  const std::string &Folder = Space.Paths.build();
  if (Space.Kind == BuildKind::PlainCMake && !Base.Imported)
    Space.Log.warn(Folder + " is not configured as the baseline was; give -p a "
                            "new folder, and name this one with --test-dir");
  auto Command = [](const Shared<UnitFacts> &U) { return U->Command; };
  if (Space.Kind != BuildKind::Instrumented ||
      std::ranges::equal(Units, Base.Units, {}, Command, Command))
    return;
  std::vector<std::string> Had = readConfigureArguments(Space.Paths),
                           Missing = Base.Build.Arguments;
  llvm::erase_if(Missing,
                 [&](auto &Word) { return llvm::is_contained(Had, Word); });
  if (!Missing.empty())
    Space.Log.warn(Folder + " lacks CMake arguments that the baseline had: " +
                   llvm::join(Missing, " ") +
                   "; give them after --, or under `cmake-args` in "
                   ".clang-impact");
}

Error Analysis::prepare(Purpose For) {
  if (Base.Fingerprints == fingerprintVersion())
    Changes.emplace(Base);
  if (!Base.Modules.empty())
    if (Error Failure = readModules(Space.Paths).moveInto(Modules))
      return Failure;
  // The names of imported tests need not be those of any program here.
  if (For == Purpose::Run || !Base.Imported || !Space.Given.TestFolder.empty())
    return Space.entries().moveInto(Entries);
  return Error::success();
}

Error Analysis::loadRecorded(Purpose For) {
  Space.Log.step("Reading the baseline");
  // The baseline loads while CMake and the compiler are asked, but a fault in
  // it is not kept waiting for a long step.
  std::shared_future<std::string> Fault = std::async(std::launch::async, [&] {
    return toString(readWholeBaseline(Space.BaselinePath).moveInto(Base));
  });
  if ((Space.needsConfiguring() || builds()) && !Fault.get().empty())
    return makeError(Fault.get());
  auto ReadCommands = [&]() -> Expected<std::vector<CompileCommand>> {
    if (Error Failure = Space.configureIfNeeded())
      return Failure;
    if (Error Failure = Space.update(builds()))
      return Failure;
    return readCompileCommands(Space.Paths);
  };
  Expected<std::vector<CompileCommand>> Commands = ReadCommands();
  if (!Fault.get().empty()) {
    consumeError(Commands.takeError());
    return makeError(Fault.get());
  }
  if (!Commands)
    return Commands.takeError();

  // What has not been generated here is taken to be as it was; selection looks
  // at the inputs of the generators.
  FileTexts Generated;
  if (!builds())
    for (const auto &[Path, Text] : Base.Texts)
      if (Roots::isInBuild(Path) && !fs::exists(Space.Paths.absolute(Path)))
        Generated.emplace(Path, Text);
  Space.Log.step("Indexing");
  auto Indexing = std::async(std::launch::async, [&] {
    return buildIndex(
        *Commands, Space.Paths,
        {Space.Given.Jobs, &Base.Units, /*Cache=*/true, std::move(Generated)},
        Space.Log);
  });
  if (Error Failure = prepare(For))
    return Failure;
  Units = Indexing.get();
  warnOfOtherBuild();
  return Error::success();
}

Error Analysis::loadCovered(Purpose For) {
  if (Error Failure = Space.update(/*Compile=*/false))
    return Failure;
  if (Error Failure = Space.index().moveInto(Units))
    return Failure;
  if (Error Failure = snapshotBefore(Space, Units, Scored).moveInto(Base))
    return Failure;
  if (Error Failure = addImportedTests(Space, Base))
    return Failure;
  return prepare(For);
}

/// A folder that we did not configure cannot tell its link, which holds as long
/// as it has the same objects and the configure step the same inputs.
void Analysis::assumeOldLink() {
  auto Outputs = [](const Index &Of) {
    std::set<StringRef> Paths;
    for (const Shared<UnitFacts> &U : Of)
      Paths.insert(U->Output);
    return Paths;
  };
  if (Outputs(Units) != Outputs(Base.Units))
    return;
  Modules = Base.Modules;
  for (Module &M : Modules)
    for (LinkInput &Input : M.Inputs)
      if (Input.What == LinkInput::Kind::Prebuilt)
        Input.Content = digestFile(Space.Paths.absolute(Input.Path))
                            .value_or(Input.Content);
}

Error Analysis::select(Purpose For) {
  const Options &Given = Space.Given;
  if (Modules.empty())
    assumeOldLink();
  if (Changes)
    Changes->compareWith(Units, Modules, Space.Rules);

  bool Ours = Space.Kind == BuildKind::Instrumented;
  WorkTree Now;
  Now.Generated = Ours ? builds() : !Given.NoBuild && Given.TestFolder.empty();
  Now.LinkKnown = Ours && !Base.Modules.empty();
  Now.RunAllFiles = listFiles(Space.Paths, Space.Rules.RunAllOn);

  bool Compiled = !Given.TestFolder.empty() ||
                  (builds() && Space.Kind != BuildKind::PlainCMake);
  if (Entries) {
    if (Entries->empty() &&
        (For == Purpose::Run || !Given.TestFolder.empty()) &&
        !llvm::all_of(Base.Tests, [](auto &Test) { return Test.Manual; }))
      return Space.noTests();
    if (For == Purpose::Run || (Compiled && !Entries->empty())) {
      if (Error Failure =
              findTests(std::move(*Entries),
                        {Base.WholeEntries, Base.SerialEntries},
                        Space.TestPaths, Space.runOptions(), Space.Log)
                  .moveInto(Live))
        return Failure;
      Now.Tests = Live->Tests;
    } else {
      llvm::erase_if(*Entries, [](const Entry &E) { return E.Disabled; });
      Now.Entries = describeEntries(*Entries, Space.TestPaths);
    }
  }

  Observer Files(Space, Base);
  Now.Differs = [&](const FileState &Was) {
    FileState Is = Files.observe(Was.Path, Was.What);
    // A folder that is not compiled says nothing of what the build makes.
    if (!Live && Roots::isInBuild(Was.Path) &&
        (!Is.State || Was.What == FileState::Kind::Listing ||
         Was.What == FileState::Kind::Origin))
      return false;
    return Is.State != Was.State;
  };
  Now.TextDiffers = [&](const std::string &Path) {
    std::optional<std::string> Text = readIfThere(Space.Paths.absolute(Path));
    return Text ? *Text != Base.Texts.at(Path) : !Roots::isInBuild(Path);
  };
  Planned = selectTests(Base, Changes ? &*Changes : nullptr, Now, Space.Rules);
  return Error::success();
}

Error Analysis::findChange() {
  const Scope &Under = Space.Rules.CodeUnderTest;
  // A unit that was taken over from the baseline has the files that it had.
  llvm::DenseSet<const UnitFacts *> Old;
  for (const Shared<UnitFacts> &U : Base.Units)
    Old.insert(U.get());
  Index Kept;
  llvm::copy_if(Units, std::back_inserter(Kept),
                [&](const auto &U) { return Old.contains(U.get()); });
  std::set<std::string> Same = filesInScope(Kept, Under),
                        Paths = filesInScope(Base.Units, Under);
  FileTexts Was, Is;
  for (const std::string &Path : Paths)
    if (!Same.contains(Path))
      Was[Path] = Base.textOf(Path);
  Paths.merge(filesInScope(Units, Under));
  for (const std::string &Path : Paths)
    if (!Same.contains(Path))
      if (std::optional<std::string> Text =
              readIfThere(Space.Paths.absolute(Path)))
        Is[Path] = std::move(*Text);
  Expected<Change> Drift = compareFiles(Was, Is);
  if (!Drift)
    return Drift.takeError();
  if (!isChangeGiven())
    Scored = *Drift;
  if (Error Failure =
          placeChange(Scored, *Drift, Base, Units, Under).moveInto(Changed))
    return Failure;

  Space.warnIfNothingInScope(Units);
  return Error::success();
}

Error Analysis::rank() {
  if (WithClasses || Model == ModelKind::Paper)
    Graph.emplace(Space.classesOf(Units));
  addUnrecorded(Planned, Known);
  return rankBy(Model).moveInto(Ranked);
}

Expected<std::vector<JudgedHunk>>
Analysis::judge(ArrayRef<PlacedChange> Some) const {
  return judgeHunks(
      Some, Changes ? &*Changes : nullptr,
      [&] { return indexBefore(Space, Units, Scored); }, Space.Rules);
}

Expected<Ranking> Analysis::rankBy(ModelKind Model) const {
  std::vector<JudgedHunk> Hunks;
  if (Model == ModelKind::Refined)
    if (Error Failure = judge(Changed).moveInto(Hunks))
      return Failure;
  return rankTests(Planned,
                   {Base, Graph ? &*Graph : nullptr, Space.Rules.CodeUnderTest,
                    Changed, Known, Lambda, WithFeatures, Model,
                    Changes ? &*Changes : nullptr, Hunks, readFailures(Space)});
}

Expected<Analysis::Owner> Analysis::of(const Options &Given, Console &Log,
                                       Purpose For) {
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();
  return in(std::move(*Space), For);
}

Expected<Analysis::Owner> Analysis::in(Workspace Space, Purpose For) {
  const Options &Given = Space.Given;
  Analysis::Owner Self(new Analysis(std::move(Space)));
  if (Error Failure = Self->readOptions())
    return Failure;
  if (Error Failure = Given.Coverage.empty() ? Self->loadRecorded(For)
                                             : Self->loadCovered(For))
    return Failure;
  Self->Space.Log.step("Comparing with the baseline");
  if (Error Failure = Self->select(For))
    return Failure;
  if (Error Failure = Self->findChange())
    return Failure;
  // Whoever reads the result may start another command before it has ended.
  if (For != Purpose::Run)
    Self->Space.Lock.reset();
  if (For == Purpose::Judge)
    return Self;
  // The order of the refined model, and its tables, do without.
  Self->WithClasses = For == Purpose::Examine || For == Purpose::Page ||
                      Given.Format == "json" || Given.Format == "csv";
  Self->WithFeatures =
      Given.ByFeature ||
      (For == Purpose::Page && llvm::any_of(Self->Known.Rows, [](auto &Row) {
         return !Row.Feature.empty();
       }));
  Self->Space.Log.step("Ranking");
  if (Error Failure = Self->rank())
    return Failure;
  if (Self->Allowance)
    Self->Spent = spend(*Self->Allowance, Self->Planned, Self->Ranked,
                        /*OnlySelected=*/For != Purpose::Rank);
  return Self;
}

Expected<Analysis::Owner> Analysis::against(Workspace Space, Baseline Base,
                                            Index Units) {
  Analysis::Owner Self(new Analysis(std::move(Space)));
  Self->Base = std::move(Base);
  Self->Units = std::move(Units);
  if (Error Failure = Self->prepare(Purpose::Report))
    return Failure;
  if (Error Failure = Self->select(Purpose::Report))
    return Failure;
  return Self;
}

std::vector<const RankedTest *> Analysis::ranksOfRecorded() const {
  std::vector<const RankedTest *> Ranks(Base.Tests.size());
  for (const RankedTest &Test : Ranked.Tests)
    if (const RecordedTest *Recorded = Test.Test->Recorded)
      Ranks[Recorded - Base.Tests.data()] = &Test;
  return Ranks;
}

void Analysis::noteSummary() const {
  std::string Summary;
  llvm::raw_string_ostream Out(Summary);
  writeSummary(view(), Out);
  Space.Log.note(StringRef(Summary).rtrim());
}

RankingView Analysis::view() const {
  return {Planned,
          Ranked,
          Known,
          failedUnits(Units),
          /*OnlySelected=*/false,
          Space.Given.ByFeature,
          Spent ? &*Spent : nullptr};
}

} // namespace impact
