// Changed files whose users no complete trace shows.

#include "Detectors.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

using Kind = Cause::Kind;

static std::vector<std::string> changedFiles(const SelectionInput &In) {
  std::vector<std::string> Files = In.Now.ChangedFiles();
  llvm::erase_if(Files,
                 [&](StringRef Path) { return In.Rules.Ignore.matches(Path); });
  return Files;
}

std::vector<std::string> changedData(const SelectionInput &In) {
  llvm::StringSet<> Code;
  for (const Index *Units : {&In.Base.Units, &In.Code->New.units()})
    for (const Shared<UnitFacts> &U : *Units)
      for (const Shared<FileFacts> &File : U->Files)
        Code.insert(File->Path);
  if (In.Now.Tested)
    for (const OtherBuild::Change &Compiled : In.Now.Tested->Changes)
      Code.insert(Compiled.File);
  std::vector<std::string> Files = changedFiles(In);
  llvm::erase_if(Files, [&](StringRef Path) { return Code.contains(Path); });
  return Files;
}

void detectUnseenUses(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                      ChangedResources &Found) {
  auto IsUnseen = [](const PlannedTest &Test) {
    return Test.Recorded && !Test.Recorded->Unseen.empty();
  };
  if (!In.Code || llvm::none_of(Tests, IsUnseen))
    return;
  std::vector<std::string> Data = changedData(In), All = changedFiles(In);
  for (auto [Number, Test] : llvm::enumerate(Tests)) {
    if (!IsUnseen(Test))
      continue;
    // A test that runs none of the project's code is about its files.
    ArrayRef<std::string> Files = Test.Recorded->Modules.empty() ? All : Data;
    if (!Files.empty())
      Found.push_back({TestResource{uint32_t(Number)},
                       {Kind::UnseenUse, Files[0], Test.Recorded->Unseen}});
  }
}

void detectUnaccountedFiles(const SelectionInput &In,
                            ArrayRef<PlannedTest> Tests,
                            ChangedResources &Found) {
  std::string Gap = In.Base.Imported ? "the coverage was imported"
                    : In.Now.Tested && !In.Now.Tested->Difference.empty()
                        ? "the tested build is not the recorded one"
                        : In.Base.Build.Traced.Gap;
  if (!In.Code || Gap.empty())
    return;
  llvm::StringSet<> Read;
  // In another configuration, other tests may read a file.
  for (const PlannedTest &Test : Tests)
    if (Test.Recorded && (!In.Now.Tested || In.Now.Tested->Difference.empty()))
      for (const FileState &File : Test.Recorded->Inputs)
        if (File.What == FileState::Kind::Bytes)
          Read.insert(File.Path);
  // Without a build of ours, the inputs of the configure step have a floor of
  // their own.
  if (!In.Now.Build.IsOurs || !In.Now.Build.hasFreshGeneratedFiles())
    for (const FileState &File : In.Base.Build.Configure)
      Read.insert(File.Path);
  for (const std::string &Path : changedData(In))
    if (!Read.contains(Path))
      Found.push_back({ProjectResource(), {Kind::UnaccountedFile, Path, Gap}});
}

} // namespace impact
