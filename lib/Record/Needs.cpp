#include "clang-impact/Record/Needs.h"
#include "clang-impact/Support/Places.h"
#include "llvm/ADT/SetVector.h"

namespace impact {

Needs::Needs(const ProjectTargets &Targets, const Baseline &Base)
    : Targets(Targets), Base(Base) {
  for (const Product &Made : Base.Build.Products)
    if (Targets.Kept.contains(Made.Target))
      Makers[Made.Path] = Made.Target;
    // Its target is not known, or has gone and may have another name now.
    else if (Made.Target.empty() ||
             (!Targets.Graph.find(Made.Target) && !isObjectFile(Made.Path) &&
              !Made.Path.ends_with(".a")))
      Makers[Made.Path] = DefaultTarget;
  for (const Target &Each : Targets.Graph.all()) {
    // It may be there for a test that expects it not to compile.
    if (Each.IsExcluded && !Targets.Kept.contains(Each.Name))
      continue;
    for (StringRef Object : Each.Objects) {
      Makers[Object] = Each.Name;
      Sources[Each.File].push_back(Object);
    }
    if (!Each.File.empty())
      Makers[Each.File] = Each.Name;
  }
  auto Link = [&](StringRef Output, StringRef Input) {
    if (Makers.contains(Input))
      Sources[Output].push_back(Input);
  };
  for (const BuildStep &Step : Base.Build.Traced.Steps)
    for (const std::string &Output : Step.Outputs)
      for (const FileState &Input : Step.Inputs)
        Link(Output, Input.Path);
  for (const Shared<UnitFacts> &U : Base.Units)
    for (const Shared<FileFacts> &File : U->Files)
      Link(U->Output, File->Path);
  for (const Module &Linked : Base.Modules)
    for (const LinkInput &Input : Linked.Inputs)
      Link(Linked.Path, Input.Path);
  for (const RecordedTest &Test : Base.Tests)
    if (Test.Info.Kind != Framework::None)
      Cases[Test.Info.Program].push_back(&Test);
}

const TargetSet &Needs::ofFile(StringRef Path) {
  static const TargetSet None;
  if (!Makers.contains(Path))
    return None;
  auto [Known, IsNew] = OfFiles.try_emplace(Path);
  if (!IsNew)
    return Known->second;
  TargetSet &Names = Known->second;
  Names.emplace(Makers[Path]);
  TargetSet Implied = Targets.Graph.closure(Names);
  llvm::SetVector<StringRef> Reached;
  Reached.insert(Path);
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (StringRef Name = Makers[Reached[I]]; !Implied.contains(Name))
      Names.emplace(Name);
    if (auto From = Sources.find(Reached[I]); From != Sources.end())
      Reached.insert(From->second.begin(), From->second.end());
  }
  return Names;
}

const TargetSet &Needs::ofFolder(StringRef Path) {
  auto [Known, IsNew] = OfFolders.try_emplace(Path);
  if (IsNew)
    for (StringRef Output : llvm::make_first_range(Makers))
      if (isWithin(Output, Path) && !isObjectFile(Output))
        add(Known->second, ofFile(Output));
  return Known->second;
}

void Needs::addRecorded(const RecordedTest &Test, TargetSet &Into) {
  if (!Test.Unseen.empty() || !Test.Incomplete.empty())
    Into.emplace(DefaultTarget);
  for (const std::string &Path : Test.Modules)
    add(Into, ofFile(Path));
  for (const FileState &File : Test.Inputs)
    add(Into, File.What == FileState::Kind::Listing ? ofFolder(File.Path)
                                                    : ofFile(File.Path));
}

const TargetSet &Needs::ofCases(StringRef Program) {
  auto [Known, IsNew] = OfPrograms.try_emplace(Program);
  if (!IsNew)
    return Known->second;
  Known->second = ofFile(Program);
  bool Searches = false;
  for (const RecordedTest *Test : Cases.lookup(Program)) {
    addRecorded(*Test, Known->second);
    Searches |= !registersCases(Test->Info.Kind);
  }
  // A runner that searches for its cases may find more with any data or
  // library.
  for (const std::string &Name : Searches ? helpers() : TargetSet())
    if (Targets.Graph.find(Name)->What != Target::Kind::Program)
      Known->second.insert(Name);
  return Known->second;
}

void Needs::addListers(ArrayRef<Entry> Entries, const Roots &Paths) {
  for (const Entry &Each : Entries)
    if (!Each.List.empty() && !Each.Disabled) {
      std::string Program = describeEntries(Each, Paths).front().Program;
      ofCases(Program);
      OfPrograms[Program].merge(Targets.Graph.namedBy(Each, Paths));
    }
}

/// The default targets that are neither libraries nor the programs of tests.
TargetSet Needs::helpers() const {
  llvm::StringSet<> Programs;
  for (const RecordedTest &Test : Base.Tests)
    Programs.insert(Test.Info.Program);
  TargetSet Names;
  for (const Target &Each : Targets.Graph.all())
    if (!Each.IsExcluded && Targets.Kept.contains(Each.Name) &&
        !Each.File.ends_with(".a") && !Programs.contains(Each.File))
      Names.insert(Each.Name);
  return Names;
}

TargetSet Needs::ofTest(const PlannedTest &Test, const Entry *Source,
                        const Roots &Paths, bool IsWatched) {
  if (!isKnown())
    return {DefaultTarget.str()};
  const TestInfo &Info = Test.Info;
  const RecordedTest *Was = Test.Recorded;
  TargetSet Names = Was && Was->Info.Kind == Framework::None
                        ? ofFile(Info.Program)
                        : ofCases(Info.Program);
  if (Was)
    addRecorded(*Was, Names);
  if (Was && Was->Info.Definition == Info.Definition)
    return Names;
  // Nothing shows yet what it will use.
  if (Source)
    Names.merge(Targets.Graph.namedBy(*Source, Paths));
  bool IsWhole = Info.Id == Info.Entry;
  if (!Targets.Graph.makerOf(Info.Program) &&
      (IsWhole || !Cases.contains(Info.Program)))
    Names.emplace(DefaultTarget);
  else if (!IsWatched && !Cases.contains(Info.Program))
    Names.merge(helpers());
  return Names;
}

llvm::StringSet<> Needs::outputsOf(const TargetSet &Names) const {
  llvm::StringSet<> Outputs;
  for (auto [Path, Maker] : Makers)
    if (Names.contains(Maker))
      Outputs.insert(Path);
  return Outputs;
}

} // namespace impact
