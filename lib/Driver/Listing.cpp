#include "Listing.h"
#include "clang-impact/Record/FileStates.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

void observeFiles(const Workspace &Space, Versions &Both) {
  auto StatesIn = [](std::shared_ptr<FileStates> Files) {
    return [Files](StringRef Path, FileState::Kind What) {
      return Files->observe(Path, What).State;
    };
  };
  auto Analysed = std::make_shared<FileStates>(Space, Space.Paths, Both.Base);
  WorkTree &Now = Both.Now;
  Now.AnalysedStateOf = StatesIn(Analysed);
  Now.StateOf = StatesIn(
      Space.TestPaths.build() == Space.Paths.build()
          ? Analysed
          : std::make_shared<FileStates>(Space, Space.TestPaths, Both.Base));
  Now.ChangedFiles = [Analysed] { return Analysed->changedFiles(); };
}

/// The targets that the folder has, or nothing if it has all of them.
static std::optional<TargetSet> findPresent(const Workspace &Space,
                                            const Versions &Both) {
  const ProjectTargets &Targets = Both.Needed->Targets;
  if (!Both.Needed->isKnown() || Space.buildUse().builds() ||
      (Both.Now.Tested && !Both.Now.Tested->Difference.empty()))
    return std::nullopt;
  TargetSet Present = Targets.Kept;
  size_t Missing = 0;
  for (const Target &Each : Targets.Graph.all())
    // A folder with several configurations has its files in other places.
    if (!Each.File.empty() && Space.configuration().empty() &&
        !llvm::sys::fs::exists(Space.TestPaths.absolute(Each.File)))
      Missing += Present.erase(Each.Name);
  return Missing ? std::optional(std::move(Present)) : std::nullopt;
}

/// Returns the names of the entries that cannot be asked for their cases. A
/// placeholder among them gets the command of the program that it stands for.
static std::vector<std::string> setAside(std::vector<Entry> &Entries,
                                         const TargetSet &Built,
                                         const Roots &Paths, Versions &Both) {
  const TargetGraph &Graph = Both.Needed->Targets.Graph;
  std::set<StringRef> Programs;
  for (const Target &Each : Graph.all())
    if (Each.What == Target::Kind::Program)
      Programs.insert(Each.File);
  for (const RecordedTest &Test : Both.Base.Tests)
    if (Test.Info.Kind != Framework::None)
      Programs.insert(Test.Info.Program);
  for (StringRef Program : Programs)
    if (llvm::any_of(Both.Needed->ofCases(Program), [&](StringRef Name) {
          return Name != DefaultTarget && !Built.contains(Name);
        }))
      Both.Now.Unlisted.insert(Program);
  for (Entry &Test : Entries)
    if (const Target *Behind = Graph.behindPlaceholder(Test);
        Behind && Both.Now.Unlisted.contains(Behind->File))
      Test.Command = {Paths.absolute(Behind->File)};
  std::vector<std::string> Names;
  for (const TestInfo &Whole : describeEntries(Entries, Paths))
    if (Both.Now.Unlisted.contains(Whole.Program))
      Names.push_back(Whole.Entry);
  llvm::sort(Names);
  return Names;
}

Error listTests(const Workspace &Space, Listing Cases, Versions &Both,
                const TargetSet *Built) {
  if (!Both.Entries)
    return Error::success();
  WorkTree &Now = Both.Now;
  std::vector<Entry> Entries = *Both.Entries;
  Both.Needed->addListers(Entries, Space.TestPaths);
  if (!Space.Part.empty()) {
    llvm::StringMap<bool> Known;
    for (const Entry &Test : Entries)
      Known[Test.Name] = Test.IsLeftOut;
    // The labels of an entry that has yet to be discovered are not known.
    Now.LeavesOut = [Known, Part = Space.Part](StringRef Name) {
      return Known.contains(Name) ? Known.lookup(Name) : !Part.admitsName(Name);
    };
  }
  if (Cases == Listing::Never ||
      (Cases == Listing::IfFresh &&
       (Entries.empty() || !Space.buildUse().hasFreshPrograms()))) {
    llvm::erase_if(Entries, [](const Entry &E) {
      return E.Disabled || E.isPlaceholder();
    });
    Now.Entries = describeEntries(Entries, Space.TestPaths);
    return Error::success();
  }

  std::optional<TargetSet> Ready = Built ? *Built : findPresent(Space, Both);
  Now.Build.IsPartial = Ready.has_value();
  Now.Made = Both.Needed->outputsOf(Ready.value_or(TargetSet()));
  Now.Unlisted.clear();
  Splitting Known{Both.Base.WholeEntries, Both.Base.SerialEntries};
  if (Ready)
    llvm::append_range(Known.Whole,
                       setAside(Entries, *Ready, Space.TestPaths, Both));
  if (Error Failure = findTests(std::move(Entries), std::move(Known),
                                Space.TestPaths, Space.runOptions(), Space.Log)
                          .moveInto(Both.Live))
    return Failure;
  Now.Tests = Both.Live->Tests;
  return Error::success();
}

TargetSet targetsOf(ArrayRef<const PlannedTest *> Tests, const Workspace &Space,
                    const Versions &Both, bool IsWatched) {
  TargetSet Names;
  // Another configuration may have other targets.
  if (!Tests.empty() && Both.Now.Tested && !Both.Now.Tested->Difference.empty())
    return {DefaultTarget.str()};
  for (const PlannedTest *Test : Tests) {
    const Entry *Source = nullptr;
    if (Both.Entries && (!Test->Recorded || Test->Recorded->Info.Definition !=
                                                Test->Info.Definition))
      if (auto Found =
              std::ranges::find(*Both.Entries, Test->Info.Entry, &Entry::Name);
          Found != Both.Entries->end())
        Source = &*Found;
    Names.merge(Both.Needed->ofTest(*Test, Source, Space.TestPaths, IsWatched));
  }
  return Names;
}

} // namespace impact
