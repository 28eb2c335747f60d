#include "clang-impact/Audit/Audit.h"
#include "Steps.h"
#include "clang-impact/Build/Tree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {
/// Returns the arguments with which the user's folder was recorded, and then
/// the new ones.
static std::vector<std::string> cmakeArguments(const Workspace &Project) {
  std::vector<std::string> Words = Project.system()->arguments();
  for (const std::string &Word : Project.Given.Trailing)
    Words.push_back(Project.Paths.withAnnexes({}).portableText(Word));
  return Words;
}

static Error rankByBothModels(const Options &Given, Console &Log,
                              AuditedProject::RankingListener Use) {
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<Assessment> Assessed = assess(*Asked, loadVersions(*Asked));
  if (!Assessed)
    return Assessed.takeError();
  const auto &[Both, Planned, Changed, Graph] = *Assessed;
  std::map<ModelKind, Ranking> By;
  for (ModelKind Model : {ModelKind::Paper, ModelKind::Refined}) {
    Asked->Model = Model;
    if (Error Failure = orderTests(*Asked, *Both, Planned, Changed, {&Graph})
                            .moveInto(By[Model]))
      return Failure;
  }
  return Use(By[ModelKind::Paper], By[ModelKind::Refined]);
}

/// Records the copy, unless an earlier audit has, and audits it.
static Expected<AuditResult> auditCopy(const AuditRequest &Request,
                                       const Workspace &Project,
                                       ProjectCopy &Copy,
                                       std::vector<std::string> CMakeArgs) {
  Options Inner{.ResourceFolder = Project.Given.ResourceFolder,
                .Build = Copy.build(),
                .SourceRoot = Copy.source(),
                .Baseline = joinPath(Copy.build(), "clang-impact.db"),
                .Jobs = Project.Jobs,
                .Catalog = Project.Rules.Catalog,
                .Trailing = std::move(CMakeArgs),
                .Labels = Project.Given.Labels,
                .WithoutLabels = Project.Given.WithoutLabels,
                .Names = Project.Given.Names,
                .WithoutNames = Project.Given.WithoutNames};
  if (std::erase(Inner.Trailing, LikeArgument))
    Inner.Like = Project.Paths.build();
  if (!fs::exists(Inner.Baseline)) {
    Project.Log.note("Recording a copy of the project in " + Copy.source());
    if (Error Failure =
            recordCommand(Inner, llvm::nulls(), Project.Log).takeError())
      return Failure;
  }
  Inner.Trailing.clear();
  Inner.Like.clear();
  // The errors of a fault that does not compile are no news.
  Console Quiet;
  Expected<Workspace> Space = Workspace::look(Inner, Quiet);
  if (!Space)
    return Space.takeError();
  AuditedProject Audited{*Space, Space->runOptions()};
  Audited.Build = [&] { return Space->update(/*Compile=*/true); };
  Audited.Entries = [&] { return Space->entries(); };
  Audited.Rank = [&](bool WithBuild, AuditedProject::RankingListener Use) {
    Options Asked = Inner;
    Asked.NoBuild = !WithBuild;
    return rankByBothModels(Asked, Quiet, Use);
  };
  return runAudit(Request, Audited, Copy, Project.Log);
}

Expected<ExitStatus> auditCommand(const Options &Given, raw_ostream &Out,
                                  Console &Log) {
  Expected<StringRef> Format = chooseFormat(Given, {"table", "json"});
  if (!Format)
    return Format.takeError();
  AuditRequest Request{Given.Seed, Given.Hunks, Given.Faults};
  Globs &Within = Request.Within;
  for (const std::string &Pattern : Given.Within)
    if (Error Failure = Within.add(Pattern))
      return makeError("--in: " + toString(std::move(Failure)));
  Expected<Workspace> Project = Workspace::look(Given, Log);
  if (!Project)
    return Project.takeError();
  if (Error Failure = Project->system()->checkSources())
    return makeError("an audit builds a copy of the project, but " +
                     toString(std::move(Failure)));
  if (!Within.empty() && listFiles(Project->Paths, Within).empty())
    return makeError("--in matches no file below " + Project->Paths.source() +
                     "; write it as in .gitignore, such as 'src/**'");
  if (!Given.Patches.empty())
    if (Error Failure = readPatches(Given.Patches, Project->Paths)
                            .moveInto(Request.Patches))
      return Failure;

  std::vector<std::string> Words = cmakeArguments(*Project);
  std::vector<std::string> Recipe = {fingerprintVersion(),
                                     Given.ResourceFolder};
  llvm::append_range(Recipe, Words);
  Recipe.insert(Recipe.end(), {llvm::join(Given.Labels, "\n"),
                               llvm::join(Given.WithoutLabels, "\n"),
                               Given.Names, Given.WithoutNames});
  auto Copy = ProjectCopy::open(Project->Paths, Recipe, Log);
  if (!Copy)
    return Copy.takeError();
  Roots Copied((*Copy)->source(), (*Copy)->build());
  for (std::string &Word : Words)
    Word = Copied.localText(Word);
  Expected<AuditResult> Result =
      auditCopy(Request, *Project, **Copy, std::move(Words));
  if (!Result)
    return Result.takeError();
  if (*Format == "json")
    writeJson(*Result, Out);
  else
    writeTable(*Result, Out);
  return Result->missed() ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace impact
