// Results as text. docs/formats.md describes the forms that programs read.

#ifndef CLANG_IMPACT_REPORT_REPORT_H
#define CLANG_IMPACT_REPORT_REPORT_H

#include "clang-impact/Audit/Scores.h"
#include "clang-impact/Rank/Budget.h"
#include "clang-impact/Review/Gaps.h"
#include "clang-impact/Runner/Suite.h"
#include "clang-impact/Support/Wording.h"

namespace impact {

/// A ranking, and what goes with it in every format.
struct RankingView {
  const Selection &Planned;
  const Ranking &Ranked;
  const Catalog &Known;
  /// The units that could not be analysed.
  std::vector<std::string> Incomplete;
  bool OnlySelected = false;
  bool ByFeature = false;
  /// What the budget admits, if there is one.
  std::optional<Spending> Spent;
  /// The targets that a test needs.
  std::function<std::vector<std::string>(const PlannedTest &)> TargetsOf;
  struct Goals {
    /// What the listed tests need, and what `run` builds besides to see that
    /// the rest still compiles and links.
    std::vector<std::string> Targets, Checks;
  };
  std::optional<Goals> Build;

  /// Returns a line such as "7 of 16 tests must run: 2.7 min of 5.3 min."
  std::string headline() const;
  /// Whether \p Test is selected, and within any budget.
  bool takes(const PlannedTest &Test) const {
    return Spent ? Spent->Admitted.contains(&Test) : Test.selected();
  }
  /// The changes for which a floor was taken, the widest first.
  std::vector<const SelectingChange *> floors() const;
  /// The tests to list, in order.
  std::vector<const RankedTest *> tests() const;
  std::vector<std::string> reasonsOf(const PlannedTest &Test) const;
};

struct CouplingView {
  const ClassGraph &Graph;
  std::vector<std::string> Incomplete;

  double couplingFactor() const;
};

/// These return the names that the JSON formats use.
StringRef nameOf(ModelKind Model);
StringRef nameOf(HunkVerdict Verdict);

/// Writes the ranking for a terminal. Unless \p MostRows is 0, the table is cut
/// to that many rows and its names to 80 columns.
void writeTable(const RankingView &View, size_t MostRows, raw_ostream &Out);
void writeJson(const RankingView &View, raw_ostream &Out);
void writeCsv(const RankingView &View, raw_ostream &Out);
/// Writes how much is selected, which changes select the most, which floors
/// were taken, and what the budget leaves out.
void writeSummary(const RankingView &View, raw_ostream &Out);

/// Names each floor, what it was taken for and what would lift it.
void writeFloors(ArrayRef<const SelectingChange *> Taken, raw_ostream &Out);

/// Writes why a test is selected or can be skipped, and how its score is made
/// up.
void writeExplanation(const RankingView &View, const RankedTest &Test,
                      const Baseline &Base, const ClassGraph &Graph,
                      raw_ostream &Out);

void writeTable(const CouplingView &View, raw_ostream &Out);
void writeJson(const CouplingView &View, raw_ostream &Out);
void writeDot(const CouplingView &View, raw_ostream &Out);

void writeTable(ArrayRef<JudgedHunk> Hunks, raw_ostream &Out);
void writeJson(ArrayRef<JudgedHunk> Hunks, const Baseline &Base,
               raw_ostream &Out);

void writeTable(const AuditResult &Audit, raw_ostream &Out);
void writeJson(const AuditResult &Audit, raw_ostream &Out);

struct FinishedTest {
  TestInfo Info;
  Verdict Result = Verdict::Unknown;
  double Seconds = 0;
  std::string Output;
};

/// Says that a test failed or was flaky, with what it printed.
void writeResult(const TestResult &Result, raw_ostream &Out);

void writeJUnit(ArrayRef<FinishedTest> Tests, raw_ostream &Out);

} // namespace impact

#endif
