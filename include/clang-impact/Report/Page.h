// The report as one HTML page; docs/report.md describes it.

#ifndef CLANG_IMPACT_REPORT_PAGE_H
#define CLANG_IMPACT_REPORT_PAGE_H

#include "clang-impact/Rank/Neighbourhood.h"
#include "clang-impact/Report/Report.h"
#include "clang-impact/Review/ChangedLines.h"

namespace impact {

struct PageView {
  RankingView Ranks;
  /// By index into Baseline::Tests; null for a test that is gone.
  ArrayRef<const RankedTest *> Recorded;
  ArrayRef<DiffFile> Diff;
  const ClassGraph &Graph;
  const Neighbourhood &Near;
  /// What `dot -Tplain` made of writeBoxes(). Empty if it could not run.
  std::string Layout;
  std::string Project;
};

/// The neighbourhood for Graphviz to lay out, as boxes without text.
void writeBoxes(const ClassGraph &Graph, const Neighbourhood &Near,
                raw_ostream &Out);

void writePage(const PageView &View, raw_ostream &Out);

} // namespace impact

#endif
