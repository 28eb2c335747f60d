// Steps of the build whose inputs or commands differ.

#include "Detectors.h"
#include "OutputUsers.h"

namespace impact {

using Kind = Cause::Kind;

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
  std::set<FileState> Inputs;
  for (const BuildStep &Step : In.Base.Build.Traced.Steps)
    Inputs.insert(Step.Inputs.begin(), Step.Inputs.end());
  std::erase_if(Inputs, [&](auto &Input) { return !differs(In, Input); });
  if (Inputs.empty())
    return;

  OutputUsers Users(In, Tests);
  for (const FileState &Changed : Inputs)
    for (StringRef Output : Users.madeFrom(Changed.Path, &Changed)) {
      // How a module's own code has changed is known.
      if (Output != Changed.Path)
        Users.add(Output,
                  {Users.isMachineCode(Output) ? Kind::StepInput
                                               : Kind::UnbuiltOutput,
                   nameOf(Changed)},
                  Found);
      else if (!In.Now.isRegenerated(Output))
        Found.push_back({FileResource{Changed.Path},
                         {Kind::ImageChanged, nameOf(Changed)}});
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
