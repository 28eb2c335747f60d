#include "Goals.h"
#include "Steps.h"
#include "clang-impact/Report/Page.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"

namespace impact {

/// Has Graphviz place the classes of \p Near, and returns its plain output.
static Expected<std::string> layOut(const ClassGraph &Graph,
                                    const Neighbourhood &Near) {
  llvm::SmallString<128> Path;
  if (std::error_code Code =
          llvm::sys::fs::createTemporaryFile("boxes", "dot", Path))
    return llvm::errorCodeToError(Code);
  llvm::FileRemover Remover(Path);
  std::string Boxes;
  llvm::raw_string_ostream Out(Boxes);
  writeBoxes(Graph, Near, Out);
  if (Error Failure = writeFile(Path, Boxes))
    return Failure;
  Expected<ProgramResult> Result = runProgram({"dot", "-Tplain", Path.c_str()});
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0)
    return makeError("dot failed: " + StringRef(Result->Errors).trim());
  return Result->Output;
}

/// Adds to \p View what the selected tests need built, and what that will cost.
static void addJob(const Workspace &Space, const Versions &Both,
                   PageView &View) {
  if (!Space.Targets || Space.Targets->Graph.empty())
    return;
  const auto &[Targets, Checks] =
      View.Ranks.Build.emplace(goalsFor(View.Ranks, Space, Both));
  TargetSet Goals(Targets.begin(), Targets.end());
  Goals.insert(Checks.begin(), Checks.end());
  View.Job = forecastJob(Both.Base, Both.Units, *Space.Targets, Goals);
}

Expected<ExitStatus> reportCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  if (Given.Output.empty())
    return makeError("name the page with -o, as in `report -o impact.html`");
  Expected<Query> Asked = readQuery(Given, Log);
  if (!Asked)
    return Asked.takeError();
  Expected<Assessment> Assessed = assess(*Asked, loadVersions(*Asked));
  if (!Assessed)
    return Assessed.takeError();
  const auto &[Both, Planned, Changed, Graph] = *Assessed;
  bool HasFeatures = llvm::any_of(Asked->Known.Rows, [](const CatalogRow &Row) {
    return !Row.Feature.empty();
  });
  Ranking Ranked;
  if (Error Failure =
          orderTests(*Asked, *Both, Planned, Changed, {&Graph, HasFeatures})
              .moveInto(Ranked))
    return Failure;

  Log.step("Writing the page");
  Expected<std::vector<DiffFile>> Diff = reviewLines(*Asked, *Both, Changed);
  if (!Diff)
    return Diff.takeError();
  Neighbourhood Near = findNeighbourhood(Graph, Changed.Hunks, Ranked);
  std::vector<const RankedTest *> Recorded =
      ranksOfRecorded(Ranked, Both->Base);
  PageView View{viewOf(*Asked, *Both, Planned, Ranked, /*OnlySelected=*/true),
                Recorded, *Diff, Graph, Near};
  View.Project = llvm::sys::path::filename(Asked->Space.Paths.source());
  addJob(Asked->Space, *Both, View);
  if (!Near.Classes.empty())
    if (Error Failure = layOut(Graph, Near).moveInto(View.Layout))
      Log.warn(toString(std::move(Failure)) +
               "; the page only lists the classes, since the picture needs "
               "Graphviz");

  std::string Page;
  llvm::raw_string_ostream Stream(Page);
  writePage(View, Stream);
  if (Error Failure = writeFile(Given.Output, Page))
    return Failure;
  if (Given.Output != "-")
    Out << View.Ranks.headline() << "\nThe report is " << Given.Output << '\n';
  return ExitStatus::Done;
}

} // namespace impact
