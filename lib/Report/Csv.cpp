#include "clang-impact/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace impact {

static constexpr StringRef LevelColumns =
    ",explicit,cof,implicit,impact,priority,value,run_cost,maintenance_cost";

static void writeLevels(const Levels &Level, const Measures &Measured,
                        raw_ostream &Out) {
  for (double Number :
       {Level.Explicit, Level.Cof, Level.Implicit, Level.Impact, Level.Priority,
        Measured.Value, Measured.RunCost, Measured.MaintenanceCost})
    Out << llvm::format(",%.15g", Number);
}

void writeCsv(const RankingView &View, raw_ostream &Out) {
  if (View.ByFeature) {
    Out << "feature,tests" << LevelColumns << '\n';
    for (const RankedFeature &Feature : View.Ranked.Features) {
      Out << csvText(Feature.Name) << ',' << Feature.Tests.size();
      writeLevels(Feature.Level, Feature.Measured, Out);
      Out << '\n';
    }
    return;
  }

  Out << "test,id,feature" << LevelColumns << ",selected,reasons";
  for (const std::string &Heading : View.Known.FurtherColumns)
    Out << ',' << csvText(Heading);
  Out << '\n';
  for (const RankedTest *Ranked : View.tests()) {
    const PlannedTest &Test = *Ranked->Test;
    const CatalogRow *Row = Ranked->Row;
    Out << csvText(Test.Info.Name) << ',' << csvText(Test.Info.Id) << ','
        << (Row ? csvText(Row->Feature) : "");
    writeLevels(Ranked->Level, Ranked->Measured, Out);
    Out << (Test.selected() ? ",yes," : ",no,")
        << csvText(llvm::join(View.reasonsOf(Test), "; "));
    for (size_t I = 0; I < View.Known.FurtherColumns.size(); ++I)
      Out << ',' << (Row ? csvText(Row->Further[I]) : "");
    Out << '\n';
  }
}

} // namespace impact
