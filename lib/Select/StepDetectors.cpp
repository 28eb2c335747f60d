// Steps of the build whose inputs or commands differ.

#include "Detectors.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace impact {
namespace {

using Kind = Cause::Kind;

/// What depends on the outputs of steps.
class OutputUsers {
public:
  OutputUsers(const SelectionInput &In, ArrayRef<PlannedTest> Tests);

  /// Notes the users of \p Path. What the build has made afresh is compared by
  /// other detectors, unless it is machine code.
  void add(StringRef Path, const Cause &Why, ChangedResources &Found) const;
  bool isMachineCode(StringRef Path) const { return Linkers.contains(Path); }

private:
  bool Fresh;
  llvm::StringMap<llvm::SetVector<const LinkedModule *>> Linkers, Includers;
  llvm::StringMap<std::set<FileState>> Read;
};

} // namespace

OutputUsers::OutputUsers(const SelectionInput &In, ArrayRef<PlannedTest> Tests)
    : Fresh(In.Now.Build.hasFreshGeneratedFiles()) {
  llvm::StringSet<> Outputs;
  for (const BuildStep &Step : In.Base.Build.Traced.Steps)
    Outputs.insert(Step.Outputs.begin(), Step.Outputs.end());
  const Program &Old = In.Code->Recorded.Old;
  for (const LinkedModule &Module : Old.modules()) {
    Linkers[Module.Recipe.Path].insert(&Module);
    for (const LinkInput &Input : Module.Recipe.Inputs)
      if (Input.What != LinkInput::Kind::Shared)
        (Input.What == LinkInput::Kind::Prebuilt ? Includers
                                                 : Linkers)[Input.Path]
            .insert(&Module);
    for (UnitId Id : Module.Units) {
      Linkers[Old.units()[Id]->Output].insert(&Module);
      for (const Shared<FileFacts> &File : Old.units()[Id]->Files)
        if (!Fresh && Outputs.contains(File->Path))
          Includers[File->Path].insert(&Module);
      for (const Shared<UnitInput> &File : Old.units()[Id]->Inputs)
        if (!Fresh && Outputs.contains(File->Path))
          Includers[File->Path].insert(&Module);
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
  if (Fresh)
    return;
  for (const LinkedModule *Module : Includers.lookup(Path))
    Found.push_back({ModuleResource{Module}, Why});
  for (const FileState &File : Read.lookup(Path))
    Found.push_back({FileResource{File.Path, File}, Why});
}

static bool differs(const SelectionInput &In, const FileState &Input) {
  if (In.Rules.Ignore.matches(Input.Path))
    return false;
  if (Input.What == FileState::Kind::Origin)
    return imageDiffers(*In.Code, Input.Path, In.Rules) ||
           (In.Now.Tested && In.Now.Tested->rebuilds(Input.Path));
  // A folder that is not compiled lacks what other steps put into it.
  if (Input.What == FileState::Kind::Listing && Roots::isInBuild(Input.Path) &&
      !changedConsultation(In))
    return false;
  // What another step makes differs only through that step.
  return (!Roots::isInBuild(Input.Path) ||
          llvm::binary_search(In.Base.Build.Traced.Configured, Input.Path)) &&
         Input.differsFrom(In.Now.AnalysedStateOf(Input.Path, Input.What));
}

void detectStepInputs(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                      ChangedResources &Found) {
  if (!In.Code)
    return;
  llvm::StringMap<std::vector<const BuildStep *>> Readers;
  std::set<FileState> Inputs;
  for (const BuildStep &Step : In.Base.Build.Traced.Steps)
    for (const FileState &Input : Step.Inputs) {
      Readers[Input.Path].push_back(&Step);
      Inputs.insert(Input);
    }
  std::erase_if(Inputs, [&](auto &Input) { return !differs(In, Input); });
  if (Inputs.empty())
    return;

  OutputUsers Users(In, Tests);
  for (const FileState &Changed : Inputs) {
    llvm::SetVector<StringRef> Reached;
    auto Follow = [&](StringRef Path, const FileState *As) {
      for (const BuildStep *Step : Readers.lookup(Path))
        if (!As || llvm::binary_search(Step->Inputs, *As))
          for (const std::string &Output : Step->Outputs)
            if (!In.Rules.Ignore.matches(Output))
              Reached.insert(Output);
    };
    Follow(Changed.Path, &Changed);
    for (size_t I = 0; I < Reached.size(); ++I) {
      StringRef Output = Reached[I];
      Cause Why{Users.isMachineCode(Output) ? Kind::StepInput
                                            : Kind::UnbuiltOutput,
                nameOf(Changed)};
      // How a module's own code has changed is known.
      if (Output == Changed.Path) {
        Why.What = Kind::ImageChanged;
        if (!In.Now.Build.hasFreshGeneratedFiles())
          Found.push_back({FileResource{Changed.Path}, Why});
        continue;
      }
      Users.add(Output, Why, Found);
      Follow(Output, nullptr);
    }
  }
}

/// By path, a sum of the commands that write a file without compiling or
/// linking it.
static llvm::StringMap<Digest> editsBy(const BuildTrace &Trace) {
  llvm::StringMap<Digest> Edits;
  for (const BuildStep &Step : Trace.Steps)
    for (const std::string &Output : Step.Outputs)
      Edits[Output] += Step.Command;
  return Edits;
}

void detectStepsAfterLink(const SelectionInput &In, ArrayRef<PlannedTest>,
                          ChangedResources &Found) {
  const BuildTrace &Old = In.Base.Build.Traced, &New = In.Now.Traced;
  if (!In.Code || !In.Now.Build.hasFreshGeneratedFiles() || !Old.Gap.empty() ||
      !New.Gap.empty())
    return;
  llvm::StringMap<Digest> Was = editsBy(Old), Is = editsBy(New);
  auto Differs = [&](StringRef Path) {
    return Was.lookup(Path) != Is.lookup(Path);
  };
  for (const LinkedModule &Module : In.Code->Recorded.Old.modules())
    if (Differs(Module.Recipe.Path) ||
        llvm::any_of(Module.Recipe.Inputs, [&](const LinkInput &Input) {
          return !Input.Objects.empty() &&
                 (Differs(Input.Path) || llvm::any_of(Input.Objects, Differs));
        }))
      Found.push_back(
          {ModuleResource{&Module}, {Kind::StepAfterLink, nameOf(Module)}});
}

} // namespace impact
