// Changes to the files that tests and the build read.

#include "Detectors.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace impact {

using Kind = Cause::Kind;

static bool differs(const SelectionInput &In, const FileState &File) {
  return !In.Rules.Ignore.matches(File.Path) && In.Now.differs(File);
}

static bool isUndeclared(const SelectionInput &In, StringRef Path) {
  return llvm::binary_search(In.Base.Build.Undeclared, Path) &&
         !In.Rules.Ignore.matches(Path);
}

/// Takes the whole project for changed if one of \p Files is.
static void watchAll(const SelectionInput &In, ArrayRef<FileState> Files,
                     Kind Why, ChangedResources &Found) {
  for (const FileState &File : Files)
    if (differs(In, File))
      Found.push_back({ProjectResource(), {Why, File.Path}});
}

void detectRunAllFiles(const SelectionInput &In, ArrayRef<PlannedTest>,
                       ChangedResources &Found) {
  std::vector<FileState> Files;
  llvm::StringSet<> Watched;
  for (const FileState &File : In.Base.Build.RunAll)
    if (In.Rules.RunAllOn.matches(File.Path) &&
        Watched.insert(File.Path).second)
      Files.push_back(File);
  for (const std::string &Path : In.Now.RunAllFiles)
    if (!Watched.contains(Path))
      Files.push_back({Path});
  watchAll(In, Files, Kind::RunAllFile, Found);
}

const FileState *changedConsultation(const SelectionInput &In) {
  ArrayRef<FileState> Files = In.Base.Build.Traced.Consulted;
  const auto *First = llvm::find_if(
      Files, [&](const FileState &File) { return differs(In, File); });
  return First == Files.end() ? nullptr : First;
}

/// Notes the changes to the build's own inputs that nothing else accounts for.
/// After a build, its inputs count through what it made of them.
void detectBuildInputs(const SelectionInput &In, ArrayRef<PlannedTest>,
                       ChangedResources &Found) {
  const BuildInputs &Was = In.Base.Build;
  bool Generated = In.Now.Build.hasFreshGeneratedFiles();
  bool LinkKnown = In.Now.Build.IsOurs && !In.Base.Modules.empty();
  if (Generated ? !LinkKnown : !comparesOutline(In))
    watchAll(In, Was.Configure, Kind::ConfigureInput, Found);
  if (Generated)
    return;
  if (const FileState *File =
          comparesOutline(In) ? nullptr : changedConsultation(In))
    Found.push_back({ProjectResource(), {Kind::ConfigureInput, nameOf(*File)}});
  watchAll(In, Was.Generators, Kind::GeneratorInput, Found);
  for (const std::string &Path : Was.Undeclared)
    if (In.Base.Texts.contains(Path) && isUndeclared(In, Path))
      Found.push_back({ProjectResource(), {Kind::UndeclaredSource, Path}});
  if (Was.UnknownGenerators)
    Found.push_back({ProjectResource(), {Kind::UnknownGenerators}});
}

void detectDataFiles(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                     ChangedResources &Found) {
  bool Unbuilt = !In.Now.isWhollyBuilt();
  std::set<std::reference_wrapper<const FileState>, std::less<FileState>>
      Inputs;
  for (const PlannedTest &Test : Tests)
    if (Test.Recorded)
      Inputs.insert(Test.Recorded->Inputs.begin(), Test.Recorded->Inputs.end());
  // A folder that is only configured does have what the configure step writes.
  bool Reconfigured = Unbuilt && changedConsultation(In);
  auto Differs = [&](const FileState &File) {
    if (Reconfigured && !In.Rules.Ignore.matches(File.Path) &&
        llvm::binary_search(In.Base.Build.Traced.Configured, File.Path))
      return File.differsFrom(In.Now.StateOf(File.Path, File.What));
    return differs(In, File);
  };
  for (const FileState &File : Inputs)
    if (!isImage(In.Base, File) && Differs(File))
      Found.push_back(
          {FileResource{File.Path, File},
           {File.State != FileState::Unknown         ? Kind::FileEdited
            : File.What == FileState::Kind::Variable ? Kind::Secret
                                                     : Kind::Unreadable,
            nameOf(File)}});
    else if (Unbuilt && isUndeclared(In, File.Path))
      Found.push_back(
          {FileResource{File.Path}, {Kind::UndeclaredData, File.Path}});
}

void detectLostGivers(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                      ChangedResources &Found) {
  llvm::BitVector Present(In.Base.Tests.size());
  for (const PlannedTest &Test : Tests)
    if (Test.Recorded)
      Present.set(Test.Recorded - In.Base.Tests.data());
  for (unsigned Gone : Present.flip().set_bits())
    for (const std::string &Path : In.Base.Tests[Gone].Written)
      if (!In.Rules.Ignore.matches(Path))
        Found.push_back(
            {FileResource{Path},
             {Kind::OutputOfRemoved, In.Base.Tests[Gone].Info.Name}});
}

} // namespace impact
