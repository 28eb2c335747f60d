// The targets of a folder, the commands of their rules, and what they made.

#include "CMake.h"
#include "Rules.h"
#include "Update.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringSwitch.h"

namespace json = llvm::json;

namespace impact {

static Target::Kind kindOf(StringRef Type) {
  return llvm::StringSwitch<Target::Kind>(Type)
      .Case("EXECUTABLE", Target::Kind::Program)
      .Case("MODULE_LIBRARY", Target::Kind::Plugin)
      .Case("UTILITY", Target::Kind::Utility)
      .Default(Target::Kind::Library);
}

Expected<TargetGraph> CMakeBuild::targets() const {
  llvm::StringMap<TargetFiles> Files = readTargetFiles(Paths);
  Files.erase("");
  if (Files.empty())
    return TargetGraph();
  Expected<json::Value> Model = readReply(Paths, "codemodel");
  if (!Model)
    return Model.takeError();
  Expected<std::vector<json::Value>> Replies = readTargets(Paths, *Model);
  if (!Replies)
    return Replies.takeError();
  llvm::StringMap<StringRef> Names;
  for (const json::Value &Reply : *Replies)
    Names[textOf(Reply, "id")] = textOf(Reply, "name");
  std::vector<Target> All;
  for (const json::Value &Reply : *Replies) {
    const TargetFiles &Own = Files[textOf(Reply, "name")];
    Target Each{.Name = textOf(Reply, "name").str(),
                .What = kindOf(textOf(Reply, "type")),
                .File = Own.File.empty() ? "" : Paths.identify(Own.File),
                .IsExcluded = Own.IsExcluded};
    for (StringRef Object : Own.Objects.keys())
      Each.Objects.emplace_back(Object);
    llvm::sort(Each.Objects);
    for (const json::Value &Needed : listOf(Reply, "dependencies"))
      Each.Dependencies.emplace_back(Names.lookup(textOf(Needed, "id")));
    All.push_back(std::move(Each));
  }
  return TargetGraph(std::move(All));
}

std::vector<Rule> CMakeBuild::rules(const TargetGraph &Targets,
                                    StringRef Configuration) const {
  std::optional<Ninja> Tool = ninja(Configuration);
  return Tool ? readNinjaRules(Paths, Tool->Manifest, Targets)
              : readMakeRules(Paths);
}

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

std::vector<Recipe> CMakeBuild::recipes(const TargetGraph &Targets,
                                        StringRef Configuration) const {
  std::vector<Rule> Rules = rules(Targets, Configuration);
  std::vector<FinishedStep> Steps = readFinishedSteps(Paths);
  llvm::DenseMap<Digest, const Rule *> OfJobs = rulesOfJobs(Rules, Steps);
  std::string Root = CMakeCache(Paths.build())["CMAKE_ROOT"];
  std::vector<Recipe> All = readTestScripts(Paths, Root, Targets);
  for (const Rule &Each : Rules) {
    std::optional<Recipe> Found = recipeOf(Each, Paths, Root);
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

std::vector<Product> CMakeBuild::products(const TargetGraph &Targets) const {
  std::vector<Rule> Rules = rules(Targets, configurationOf(Paths));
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
      // It may be a link to a library.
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
