// What an edit to the build files does besides altering the commands of units
// and links, as far as a configured folder shows it.

#include "Detectors.h"
#include "OutputUsers.h"
#include "llvm/Support/Path.h"

namespace impact {

using Kind = Cause::Kind;

bool comparesOutline(const SelectionInput &In) {
  return In.Code && In.Now.Outline && In.Now.Build.IsOurs &&
         !In.Base.Modules.empty() && In.Base.Build.Traced.Gap.empty() &&
         In.Now.Traced.Gap.empty();
}

/// The recipes of \p Some that \p Others lack, whichever target owns them.
static std::vector<const Recipe *> lacking(ArrayRef<Recipe> Some,
                                           ArrayRef<Recipe> Others) {
  std::multiset<Digest> Commands;
  for (const Recipe &Each : Others)
    Commands.insert(Each.Command);
  std::vector<const Recipe *> Found;
  for (const Recipe &Each : Some)
    if (auto Twin = Commands.find(Each.Command); Twin != Commands.end())
      Commands.erase(Twin);
    else
      Found.push_back(&Each);
  return Found;
}

/// Notes a change for the tests that look for \p Path, or list a folder that it
/// is in.
static void addLookers(StringRef Path, const Cause &Why,
                       ChangedResources &Found) {
  Found.push_back({FileResource{Path.str()}, Why});
  while (!(Path = llvm::sys::path::parent_path(Path)).empty())
    Found.push_back({ListingResource{Path.str()}, Why});
}

static void addUsers(const SelectionInput &In, const Recipe &Changed,
                     const OutputUsers &Users, const Cause &Why,
                     ChangedResources &Found) {
  for (const std::string &Path : Changed.Outputs) {
    if (In.Rules.Ignore.matches(Path))
      continue;
    Users.add(Path, Why, Found);
    for (StringRef Further : Users.madeFrom(Path))
      Users.add(Further, Why, Found);
    if (!In.Now.isRegenerated(Path))
      addLookers(Path, Why, Found);
  }
  // A program may write beside the outputs that are declared for it.
  if (Changed.Writes == Recipe::Reach::Declared)
    for (const BuildStep &Step : In.Base.Build.Traced.Steps)
      for (const std::string &Path : Step.Outputs)
        if (Step.Command && !In.Rules.Ignore.matches(Path))
          Found.push_back({FileResource{Path}, Why});
}

void detectRecipes(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                   ChangedResources &Found) {
  if (!comparesOutline(In) || In.Now.Build.hasFreshGeneratedFiles())
    return;
  ArrayRef<Recipe> Was = In.Base.Build.Outline.Recipes,
                   Is = In.Now.Outline->Recipes;
  // Building it lets the build tool say what is missing.
  for (const Recipe &Each : Is)
    if (Each.LacksInput && !Each.Target.empty())
      Found.push_back({TargetResource{Each.Target}});
  std::vector<const Recipe *> Changed = lacking(Is, Was);
  for (const Recipe *New : Changed)
    Found.push_back({TargetResource{New->Target}});
  std::vector<const Recipe *> Gone = lacking(Was, Is);
  llvm::append_range(Changed, Gone);
  if (Changed.empty())
    return;
  OutputUsers Users(In, Tests);
  for (const Recipe *Each : Changed) {
    Cause Why{Kind::OtherCommands,
              Each->Target.empty() ? "the build" : Each->Target};
    if (Each->Writes == Recipe::Reach::Unknown)
      Found.push_back({ProjectResource(), {Kind::UnknownCommands, Why.Name}});
    else
      addUsers(In, *Each, Users, Why, Found);
    // A whole build of ours shows what an unknown program does, and removes
    // what a command has left behind.
    if ((Each->Writes != Recipe::Reach::Known || !Gone.empty()) &&
        In.Now.Build.builds())
      Found.push_back({TargetResource{DefaultTarget.str()}});
  }
}

void detectNewOutputs(const SelectionInput &In, ArrayRef<PlannedTest>,
                      ChangedResources &Found) {
  if (!comparesOutline(In) || In.Now.isWhollyBuilt())
    return;
  std::vector<std::string> Different;
  std::ranges::set_symmetric_difference(In.Base.Build.Outline.Files,
                                        In.Now.Outline->Files,
                                        std::back_inserter(Different));
  for (const std::string &Path : Different)
    if (!In.Rules.Ignore.matches(Path))
      addLookers(Path, {Kind::OutputCameOrWent, Path}, Found);
}

} // namespace impact
