// A detector finds one kind of change. A new kind is one more of them.

#ifndef CLANG_IMPACT_LIB_SELECT_DETECTORS_H
#define CLANG_IMPACT_LIB_SELECT_DETECTORS_H

#include "Resources.h"

namespace impact {

/// Adds the resources that differ to its last argument. It is given the tests
/// that there are now.
using Detector = void(const SelectionInput &, ArrayRef<PlannedTest>,
                      ChangedResources &);

// Defined in CodeDetectors.cpp.
Detector detectOtherFingerprints, detectSymbols, detectModules, detectCaseLists,
    detectUnindexedCode;
// Defined in FileDetectors.cpp.
Detector detectRunAllFiles, detectBuildInputs, detectDataFiles,
    detectLostGivers;
/// The first file that the configure step read and that differs, if any.
const FileState *changedConsultation(const SelectionInput &In);
// Defined in ImageDetector.cpp.
Detector detectImages;
/// Finds the modules whose bytes differ while their code is the same.
/// detectChanges() does not call this detector.
Detector detectImagesOfSameCode;
/// Whether anything differs that goes into a file which the build compiles or
/// links.
bool imageDiffers(const CodeComparison &Code, StringRef Path,
                  const Settings &Rules);
// Defined in OutlineDetectors.cpp.
Detector detectRecipes, detectNewOutputs;
/// Whether detectRecipes and detectNewOutputs can stand in for the floor of the
/// build files.
bool comparesOutline(const SelectionInput &In);
// Defined in StepDetectors.cpp.
Detector detectStepInputs, detectStepsAfterLink;
// Defined in ConfigurationDetector.cpp.
Detector detectOtherConfiguration;
// Defined in DivergenceDetector.cpp.
Detector detectDivergentText;
// Defined in UntracedDetectors.cpp.
Detector detectUnseenUses, detectUnaccountedFiles;
/// The changed files that no unit reads, in either version.
std::vector<std::string> changedData(const SelectionInput &In);
// Defined in TestDetectors.cpp.
Detector detectRequestedTests, detectNewTests, detectUnprovenTests,
    detectRedefinedTests;

/// Runs all detectors, and returns what they find. A test keeps the first few
/// of its reasons, so the most telling come first.
ChangedResources detectChanges(const SelectionInput &In,
                               ArrayRef<PlannedTest> Tests);

/// The resources that may be different after a selected test has run.
ChangedResources consequencesOf(const PlannedTest &Selected,
                                const Settings &Rules);

} // namespace impact

#endif
