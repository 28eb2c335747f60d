// Joins the rules of a build with what their steps were seen to make.

#include "Rules.h"
#include "Update.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

/// By ObservedStep::Job, the rule that it is run for.
static llvm::DenseMap<Digest, const Rule *>
rulesOfJobs(ArrayRef<Rule> Rules, ArrayRef<FinishedStep> Steps) {
  llvm::DenseMap<Digest, const Rule *> Found;
  llvm::StringMap<const Rule *> ByOutput;
  for (const Rule &Each : Rules) {
    for (Digest Job : Each.Jobs)
      Found[Job] = &Each;
    for (const std::string &Output : Each.Outputs)
      ByOutput[Output] = &Each;
  }
  for (const FinishedStep &Step : Steps)
    for (const std::string &Output : Step.Outputs)
      if (const Rule *Maker = ByOutput.lookup(Output))
        Found.try_emplace(Step.Job, Maker);
  return Found;
}

std::vector<Recipe> recipesOf(ArrayRef<Rule> Rules, const Roots &Paths,
                              StringRef CMakeRoot) {
  std::vector<FinishedStep> Steps = readFinishedSteps(Paths);
  llvm::DenseMap<Digest, const Rule *> OfJobs = rulesOfJobs(Rules, Steps);
  std::vector<Recipe> All;
  for (const Rule &Each : Rules) {
    std::optional<Recipe> Found = recipeOf(Each, Paths, CMakeRoot);
    if (!Found)
      continue;
    for (const FinishedStep &Step : Steps)
      if (OfJobs.lookup(Step.Job) == &Each ||
          llvm::is_contained(Each.Jobs, Step.Job))
        llvm::append_range(Found->Outputs, Step.Outputs);
    sortUnique(Found->Outputs);
    All.push_back(std::move(*Found));
  }
  return All;
}

std::vector<Product> productsOf(ArrayRef<Rule> Rules, const Roots &Paths,
                                const TargetGraph &Targets) {
  std::vector<FinishedStep> Steps = readFinishedSteps(Paths);
  llvm::DenseMap<Digest, StringRef> Owners;
  for (auto [Job, Source] : rulesOfJobs(Rules, Steps))
    Owners[Job] = Source->Target;
  for (const FinishedStep &Step : Steps)
    for (const std::string &Output : Step.Outputs)
      if (const Target *Maker = Targets.makerOf(Output))
        Owners.try_emplace(Step.Job, Maker->Name);

  std::map<StringRef, Product> ByPath;
  for (const FinishedStep &Step : Steps) {
    // The time goes to the file that the step is there for.
    auto Main = llvm::find_if(
        Step.Outputs, [&](StringRef Path) { return Targets.makerOf(Path); });
    for (const std::string &Output : Step.Outputs) {
      Product &Made = ByPath[Output];
      Made.Path = Output;
      // The output may be a link to a library.
      const Target *Maker =
          Targets.makerOf(Paths.identify(Paths.absolute(Output)));
      Made.Target = Maker ? Maker->Name : Owners.lookup(Step.Job);
      if (Output == (Main == Step.Outputs.end() ? Step.Outputs[0] : *Main))
        Made.Seconds += Step.Seconds;
    }
  }
  std::vector<Product> All;
  for (Product &Made : llvm::make_second_range(ByPath))
    All.push_back(std::move(Made));
  return All;
}

} // namespace impact
