// The report as one HTML page; docs/report.md describes it.

#ifndef CLANG_IMPACT_REPORT_PAGE_H
#define CLANG_IMPACT_REPORT_PAGE_H

#include "clang-impact/Rank/Neighbourhood.h"
#include "clang-impact/Record/Forecast.h"
#include "clang-impact/Report/Report.h"
#include "clang-impact/Review/ChangedLines.h"

namespace impact {

/// Everything that the page shows.
struct PageView {
  RankingView Ranks;
  /// The ranked test for each index into Baseline::Tests, or null where that
  /// test is gone.
  ArrayRef<const RankedTest *> Recorded;
  ArrayRef<DiffFile> Diff;
  const ClassGraph &Graph;
  const Neighbourhood &Near;
  /// What `dot -Tplain` made of writeBoxes(). It is empty if dot could not run.
  std::string Layout;
  std::string Project;
  /// This is empty if the baseline has no times for the build.
  std::optional<Forecast> Job;
};

/// Writes \p Near as a graph for Graphviz to lay out. Its boxes have no text.
void writeBoxes(const ClassGraph &Graph, const Neighbourhood &Near,
                raw_ostream &Out);

/// Writes the page, with its style, scripts and data, as one HTML file.
void writePage(const PageView &View, raw_ostream &Out);

} // namespace impact

#endif
