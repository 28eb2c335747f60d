#include "Analysis.h"
#include "clang-impact/Report/Page.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Program.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"

namespace impact {

static Expected<std::string> layOut(const Analysis &Plan,
                                    const Neighbourhood &Near) {
  llvm::SmallString<128> Path;
  if (std::error_code Code =
          llvm::sys::fs::createTemporaryFile("boxes", "dot", Path))
    return llvm::errorCodeToError(Code);
  llvm::FileRemover Remover(Path);
  std::string Boxes;
  llvm::raw_string_ostream Out(Boxes);
  writeBoxes(*Plan.Graph, Near, Out);
  if (Error Failure = writeFile(Path, Boxes))
    return Failure;
  Expected<ProgramResult> Result = runProgram({"dot", "-Tplain", Path.c_str()});
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0)
    return makeError("dot failed: " + StringRef(Result->Errors).trim());
  return Result->Output;
}

Expected<ExitStatus> reportCommand(const Options &Given, raw_ostream &Out,
                                   Console &Log) {
  if (Given.Output.empty())
    return makeError("name the page with -o, as in `report -o impact.html`");
  auto Made = Analysis::of(Given, Log, Analysis::Purpose::Page);
  if (!Made)
    return Made.takeError();
  const Analysis &Plan = **Made;
  Log.step("Writing the page");
  Expected<std::vector<JudgedHunk>> Hunks = Plan.judge(Plan.Changed);
  if (!Hunks)
    return Hunks.takeError();
  Expected<std::vector<DiffFile>> Diff = Plan.judgeEachLine(*Hunks);
  if (!Diff)
    return Diff.takeError();

  Neighbourhood Near = findNeighbourhood(*Plan.Graph, *Hunks, Plan.Ranked);
  std::vector<const RankedTest *> Recorded = Plan.ranksOfRecorded();
  PageView View{Plan.view(), Recorded, *Diff, *Plan.Graph, Near};
  View.Project = llvm::sys::path::filename(Plan.Space.Paths.source());
  if (!Near.Classes.empty())
    if (Error Failure = layOut(Plan, Near).moveInto(View.Layout))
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
