#include "OutputUsers.h"
#include "llvm/Support/Path.h"

namespace impact {

OutputUsers::OutputUsers(const SelectionInput &In, ArrayRef<PlannedTest> Tests)
    : In(In) {
  llvm::StringSet<> Outputs;
  for (const BuildStep &Step : In.Base.Build.Traced.Steps) {
    Outputs.insert(Step.Outputs.begin(), Step.Outputs.end());
    for (const FileState &Input : Step.Inputs)
      Steps[Input.Path].push_back(&Step);
  }
  for (const Product &Made : In.Base.Build.Products)
    Outputs.insert(Made.Path);
  const Program &Old = In.Code->Recorded.Old;
  llvm::DenseMap<UnitId, std::vector<StringRef>> Generated;
  for (auto [Id, U] : llvm::enumerate(Old.units())) {
    for (const Shared<FileFacts> &File : U->Files)
      if (Outputs.contains(File->Path))
        Generated[Id].push_back(File->Path);
    for (const Shared<UnitInput> &File : U->Inputs)
      if (Outputs.contains(File->Path))
        Generated[Id].push_back(File->Path);
  }
  for (const LinkedModule &Module : Old.modules()) {
    Linkers[Module.Recipe.Path].insert(&Module);
    for (const LinkInput &Input : Module.Recipe.Inputs)
      if (Input.What != LinkInput::Kind::Shared)
        (Input.What == LinkInput::Kind::Prebuilt ? Includers
                                                 : Linkers)[Input.Path]
            .insert(&Module);
    for (UnitId Id : Module.Units) {
      Linkers[Old.units()[Id]->Output].insert(&Module);
      for (StringRef Path : Generated[Id])
        Includers[Path].insert(&Module);
    }
  }
  for (const PlannedTest &Test : Tests)
    if (Test.Recorded)
      for (const FileState &File : Test.Recorded->Inputs)
        if (File.What != FileState::Kind::Origin && Outputs.contains(File.Path))
          Read[File.Path].insert(File);
}

void OutputUsers::add(StringRef Path, const Cause &Why,
                      ChangedResources &Found) const {
  for (const LinkedModule *Module : Linkers.lookup(Path))
    Found.push_back({ModuleResource{Module}, Why});
  // The step may add a file, which no folder shows until all of it is built.
  if (!In.Now.isWhollyBuilt() && !isMachineCode(Path))
    for (StringRef Folder : {Path, llvm::sys::path::parent_path(Path)})
      Found.push_back({ListingResource{Folder.str()}, Why});
  if (In.Now.isRegenerated(Path))
    return;
  Found.push_back({GeneratedResource{Path.str()}, Why});
  for (const LinkedModule *Module : Includers.lookup(Path))
    Found.push_back({ModuleResource{Module}, Why});
  for (const FileState &File : Read.lookup(Path))
    Found.push_back({FileResource{File.Path, File}, Why});
}

llvm::SetVector<StringRef> OutputUsers::madeFrom(StringRef Path,
                                                 const FileState *As) const {
  llvm::SetVector<StringRef> Reached;
  auto Follow = [&](StringRef Input, const FileState *State) {
    for (const BuildStep *Step : Steps.lookup(Input))
      if (!State || llvm::binary_search(Step->Inputs, *State))
        for (const std::string &Output : Step->Outputs)
          if (!In.Rules.Ignore.matches(Output))
            Reached.insert(Output);
  };
  Follow(Path, As);
  for (size_t I = 0; I < Reached.size(); ++I)
    if (Reached[I] != Path)
      Follow(Reached[I], nullptr);
  return Reached;
}

} // namespace impact
