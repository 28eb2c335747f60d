#include "Detectors.h"

namespace impact {

static constexpr Detector *AllDetectors[] = {
    detectOtherFingerprints,
    detectSymbols,
    detectModules,
    detectCaseLists,
    detectUnindexedCode,
    detectDivergentText,
    detectOtherConfiguration,
    detectRunAllFiles,
    detectBuildInputs,
    detectStepsAfterLink,
    detectRequestedTests,
    detectNewTests,
    detectUnprovenTests,
    detectRedefinedTests,
    detectDataFiles,
    detectLostGivers,
    detectImages,
    detectStepInputs,
    detectRecipes,
    detectNewOutputs,
    detectUnseenUses,
    detectUnaccountedFiles,
};

ChangedResources detectChanges(const SelectionInput &In,
                               ArrayRef<PlannedTest> Tests) {
  ChangedResources Found;
  for (Detector *Detect : AllDetectors)
    Detect(In, Tests, Found);
  return Found;
}

ChangedResources consequencesOf(const PlannedTest &Selected,
                                const Settings &Rules) {
  ChangedResources Found;
  if (Selected.Recorded)
    for (const std::string &Path : Selected.Recorded->Written)
      if (!Rules.Ignore.matches(Path))
        Found.push_back({FileResource{Path},
                         {Cause::Kind::OutputOfSelected, Selected.Info.Name}});
  Found.push_back({SetUpResource{Selected.Info.Entry},
                   {Cause::Kind::SetUpSelected, Selected.Info.Entry}});
  return Found;
}

} // namespace impact
