// The baseline's code beside that of another version.

#ifndef CLANG_IMPACT_SELECT_CODECOMPARISON_H
#define CLANG_IMPACT_SELECT_CODECOMPARISON_H

#include "clang-impact/Project/Settings.h"
#include "clang-impact/Select/CodeDependents.h"

namespace impact {

struct CodeComparison {
  const CodeDependents &Recorded;
  Program New;
  PrebuiltByModule Prebuilt;
  /// What differs from Recorded.Old to New, less what the settings ignore.
  Difference Changes;
};

/// Compares the recorded code with \p Units and \p Modules. The result refers
/// to \p Recorded and \p Units, which must outlive it.
CodeComparison compareCode(const CodeDependents &Recorded, const Index &Units,
                           ArrayRef<Module> Modules, const Settings &Rules,
                           PrebuiltByModule Prebuilt = {});

/// Describes the first thing in which the projects of two baselines differ, or
/// returns an empty text. Generated files may differ, since they can hold the
/// path of their checkout.
std::string differenceBetween(const Baseline &A, const Baseline &B,
                              const Settings &Rules);

} // namespace impact

#endif
