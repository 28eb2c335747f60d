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

/// After a build, its inputs count through what it made of them.
void detectBuildInputs(const SelectionInput &In, ArrayRef<PlannedTest>,
                       ChangedResources &Found) {
  const BuildInputs &Was = In.Base.Build;
  bool Generated = In.Now.Build.hasFreshGeneratedFiles();
  bool LinkKnown =
      In.Now.Build.Kind == BuildKind::Instrumented && !In.Base.Modules.empty();
  if (!Generated || !LinkKnown)
    watchAll(In, Was.Configure, Kind::ConfigureInput, Found);
  if (Generated)
    return;
  watchAll(In, Was.Generators, Kind::GeneratorInput, Found);
  for (const std::string &Path : Was.Undeclared)
    if (In.Base.Texts.contains(Path) && isUndeclared(In, Path))
      Found.push_back({ProjectResource(), {Kind::UndeclaredSource, Path}});
  if (Was.UnknownGenerators)
    Found.push_back({ProjectResource(), {Kind::UnknownGenerators}});
}

void detectDataFiles(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                     ChangedResources &Found) {
  bool Unbuilt = !In.Now.Build.hasFreshGeneratedFiles() && !In.Now.Tests;
  std::set<std::reference_wrapper<const FileState>, std::less<FileState>>
      Inputs;
  for (const PlannedTest &Test : Tests)
    if (Test.Recorded)
      Inputs.insert(Test.Recorded->Inputs.begin(), Test.Recorded->Inputs.end());
  for (const FileState &File : Inputs)
    if (!isImage(In.Base, File) && differs(In, File))
      Found.push_back(
          {FileResource{File.Path, File}, {Kind::FileEdited, File.Path}});
    else if (Unbuilt && isUndeclared(In, File.Path))
      Found.push_back(
          {FileResource{File.Path}, {Kind::UndeclaredData, File.Path}});
}

} // namespace impact
