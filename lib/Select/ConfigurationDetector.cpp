// What a change does in a tested build that is configured otherwise.

#include "Detectors.h"

namespace impact {

using Kind = Cause::Kind;

void detectOtherConfiguration(const SelectionInput &In,
                              ArrayRef<PlannedTest> Tests,
                              ChangedResources &Found) {
  if (!In.Now.Tested)
    return;
  const OtherBuild &Tested = *In.Now.Tested;
  for (const std::string &File : Tested.Presets)
    if (!In.Rules.Ignore.matches(File))
      Found.push_back({ProjectResource(), {Kind::ConfigureInput, File}});
  // The analysed folder shows what such an edit does where the two are alike.
  for (const std::string &File : Tested.Scripts) {
    if (In.Rules.Ignore.matches(File))
      continue;
    if (!Tested.BuiltOtherwise)
      Found.push_back({ProjectResource(), {Kind::ConfigureInput, File}});
    else
      for (const std::string &Path : *Tested.BuiltOtherwise)
        Found.push_back({ProgramResource{Path},
                         {Kind::OtherConfiguration, File,
                          "it has other flags for " + Path}});
  }
  if (In.Now.Tested->Difference.empty())
    return;
  for (const auto &[File, Programs] : In.Now.Tested->Changes) {
    if (In.Rules.Ignore.matches(File))
      continue;
    Cause Why{Kind::OtherConfiguration, File, In.Now.Tested->Difference};
    // Nothing shows which tests use a program that the recorded build lacks.
    bool AllKnown = Programs && llvm::all_of(*Programs, [&](StringRef Path) {
                      return std::ranges::binary_search(In.Base.Modules, Path,
                                                        {}, &Module::Path) ||
                             llvm::any_of(Tests, [&](const PlannedTest &Test) {
                               return Test.Info.Program == Path;
                             });
                    });
    if (!AllKnown)
      Found.push_back({ProjectResource(), Why});
    else
      for (const std::string &Path : *Programs)
        Found.push_back({ProgramResource{Path}, Why});
  }
}

} // namespace impact
