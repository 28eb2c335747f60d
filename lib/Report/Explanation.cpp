#include "clang-impact/Report/Report.h"
#include "llvm/Support/Format.h"

using llvm::format;

namespace impact {

static void writeWhySafe(const RecordedTest &Test, const Baseline &Base,
                         raw_ostream &Out) {
  BlockSet Blocks = Test.Blocks.ids();
  size_t Functions = llvm::count_if(Base.Map.Functions, [&](const Function &F) {
    return llvm::binary_search(Blocks, F.FirstBlock);
  });
  if (Base.Imported) {
    Out << "  No function that it ran in " << counted(Functions, "file")
        << " changed, nor anything that they use.\n"
        << "  Imported coverage does not show the files that it reads, the "
           "programs that\n  it starts, or whether it passed.\n";
    return;
  }
  Out << "  No block that it entered in " << counted(Functions, "function")
      << " changed, nor anything that they use.\n"
      << "  The start-up and the link of the "
      << counted(Test.Modules.size(), "binary", "binaries")
      << " that it loads are unchanged.\n"
      << (Test.Inputs.empty()
              ? "  So is its command, and it read no file of the project.\n"
              : "  So are its command and the " +
                    counted(Test.Inputs.size(), "path") +
                    " that it read or looked for.\n")
      << "  It passed when it was recorded, and the recording is "
         "complete.\n";
}

static void writePaperLevels(const RankedTest &Ranked, ChangeSize Size,
                             const ClassGraph &Graph, raw_ostream &Out) {
  const Measures &Own = Ranked.Measured;
  const Levels &Level = Ranked.Level;
  Out << format("  explicit  %-10.4g it executed ", Level.Explicit)
      << (Own.ExecutedAndChanged
              ? counted(Own.Executed, "line") + ", and " +
                    std::to_string(Own.ExecutedAndChanged) + " of the " +
                    std::to_string(Size.Changed) + " changed\n"
              : "no changed line\n")
      << format("  COF       %-10.4g over the %zu of %u classes that it ran\n",
                Level.Cof, Own.Classes.size(), Graph.size())
      << format("  implicit  %-10.4g (1 + COF) * extent %zu/%zu\n",
                Level.Implicit, Size.Changed, Size.All);
}

static void writeRefinedLevels(const RankedTest &Ranked, const Ranking &All,
                               raw_ostream &Out) {
  const Levels &Level = Ranked.Level;
  Out << format("  explicit  %-10.4g ", Level.Explicit);
  if (Ranked.Suspect)
    Out << (Ranked.Test->Recorded ? "it failed when it last ran\n"
                                  : "it is new\n");
  else
    Out << "it reaches " << Ranked.Places << " of "
        << counted(All.Places, "changed place") << ", weighed by size\n";
  Out << format("  implicit  %-10.4g ", Level.Implicit);
  if (Ranked.Suspect)
    Out << "for the same reason\n";
  else
    Out << "it ran " << Ranked.NearBlocks << " of "
        << counted(All.NearBlocks, "block") << " nearby, weighed by distance\n";
}

void writeExplanation(const RankingView &View, const RankedTest &Ranked,
                      const Baseline &Base, const ClassGraph &Graph,
                      raw_ostream &Out) {
  const PlannedTest &Test = *Ranked.Test;
  Out << Test.Info.Id
      << (Test.selected() ? " must run. It:\n" : " can be skipped.\n");
  for (const std::string &Why : View.reasonsOf(Test))
    Out << "  " << Why << '\n';
  if (!Test.selected())
    writeWhySafe(*Test.Recorded, Base, Out);
  std::vector<const SelectingChange *> Floors = View.floors();
  size_t Number = &Test - View.Planned.Tests.data();
  llvm::erase_if(Floors, [&](const SelectingChange *Change) {
    return !Change->Tests.test(Number);
  });
  writeFloors(Floors, Out);

  const Measures &Own = Ranked.Measured;
  const Levels &Level = Ranked.Level;
  Out << "\nIt is number " << &Ranked - View.Ranked.Tests.data() + 1 << " of "
      << View.Ranked.Tests.size() << " in the order.\n";
  if (View.Ranked.Model == ModelKind::Paper)
    writePaperLevels(Ranked, View.Ranked.Size, Graph, Out);
  else
    writeRefinedLevels(Ranked, View.Ranked, Out);
  Out << format("  impact    %-10.4g lambda %.4g * explicit + implicit\n",
                Level.Impact, View.Ranked.Lambda)
      << format("  priority  %-10.4g value %g * impact / (run %.4g s + "
                "maintenance %g s)\n",
                Level.Priority, Own.Value, Own.RunCost, Own.MaintenanceCost);
}

} // namespace impact
