// A detector finds one kind of change. A new kind is one more of them.

#ifndef CLANG_IMPACT_LIB_SELECT_DETECTORS_H
#define CLANG_IMPACT_LIB_SELECT_DETECTORS_H

#include "Resources.h"

namespace impact {

/// Adds the resources that differ to its last argument. It is given the tests
/// that there are now.
using Detector = void(const SelectionInput &, ArrayRef<PlannedTest>,
                      ChangedResources &);

// CodeDetectors.cpp
Detector detectOtherFingerprints, detectSymbols, detectModules, detectCaseLists,
    detectUnindexedCode;
// FileDetectors.cpp
Detector detectRunAllFiles, detectBuildInputs, detectDataFiles,
    detectLostGivers;
/// The first file that the configure step read and that differs, if any.
const FileState *changedConsultation(const SelectionInput &In);
// ImageDetector.cpp
Detector detectImages;
/// Not among those of detectChanges().
Detector detectImagesOfSameCode;
/// Whether anything differs that goes into a file which the build compiles or
/// links.
bool imageDiffers(const CodeComparison &Code, StringRef Path,
                  const Settings &Rules);
// OutlineDetectors.cpp
Detector detectRecipes, detectNewOutputs;
/// Whether those two can stand in for the floor of the build files.
bool comparesOutline(const SelectionInput &In);
// StepDetectors.cpp
Detector detectStepInputs, detectStepsAfterLink;
// ConfigurationDetector.cpp
Detector detectOtherConfiguration;
// DivergenceDetector.cpp
Detector detectDivergentText;
// UntracedDetectors.cpp
Detector detectUnseenUses, detectUnaccountedFiles;
/// The changed files that no unit reads, in either version.
std::vector<std::string> changedData(const SelectionInput &In);
// TestDetectors.cpp
Detector detectRequestedTests, detectNewTests, detectUnprovenTests,
    detectRedefinedTests;

/// What all detectors find. A test keeps the first few of its reasons, so the
/// most telling come first.
ChangedResources detectChanges(const SelectionInput &In,
                               ArrayRef<PlannedTest> Tests);

/// What may be different after a selected test has run.
ChangedResources consequencesOf(const PlannedTest &Selected,
                                const Settings &Rules);

} // namespace impact

#endif
