// An audit's result for people.

#include "clang-impact/Report/Report.h"
#include "llvm/Support/Format.h"

using llvm::format;

namespace impact {

static void writeMisses(const AuditResult &Audit, raw_ostream &Out) {
  size_t Missed = Audit.missed();
  Out << "The selection missed "
      << (Missed ? counted(Missed, "failure") : "no failure") << " of "
      << counted(Audit.detected(), "detected fault") << ".\n";
  for (const Trial &Each : Audit.Trials) {
    if (!Each.Missed.empty())
      Out << "  " << Each.Name << '\n';
    for (const std::string &Id : Each.Missed)
      Out << "    MISSED: " << Id << '\n';
  }
}

static void writeOrders(const AuditResult &Audit, raw_ostream &Out) {
  Out << format("It took %.1f%% of the suite's time on average.\n\n",
                100 * Audit.selectedShare())
      << "order           time to first failure  first test fails   APFDc\n";
  for (auto [Order, Name] : llvm::enumerate(OrderNames)) {
    Placing Mean = Audit.placing(Order);
    Out << format("%-15s %20.3f%% %16.1f%% %7.4f\n", Name.data(),
                  100 * Mean.Time, 100 * Mean.FirstFails, Mean.Apfdc);
  }
}

static void writeCounts(const AuditResult &Audit, raw_ostream &Out) {
  using Result = Trial::Result;
  using Row = std::array<size_t, size_t(Result::Hung) + 1>;
  std::map<StringRef, Row> ByKind;
  Row All{};
  std::set<StringRef> Flaky;
  for (const Trial &Each : Audit.Trials) {
    ++ByKind[Each.Kind][size_t(Each.Ended)];
    ++All[size_t(Each.Ended)];
    Flaky.insert(Each.Flaky.begin(), Each.Flaky.end());
  }
  auto WriteRow = [&](StringRef Name, const Row &Counts) {
    Out << llvm::left_justify(Name, 18);
    for (Result Each : {Result::Failed, Result::Crashed, Result::Hung,
                        Result::Undetected, Result::NotCompiled})
      Out << llvm::format_decimal(Counts[size_t(Each)], 12);
    Out << '\n';
  };
  Out << "\nfault                   failed     crashed        hung  undetected"
         "   not built\n";
  for (const auto &[Kind, Counts] : ByKind)
    WriteRow(Kind, Counts);
  WriteRow("all", All);

  Out << "\nSeed " << Audit.Seed << ", " << counted(Audit.Hunks, "hunk")
      << " for each fault.\n";
  if (!Flaky.empty())
    Out << counted(Flaky.size(), "test")
        << " failed and then passed, which counts as no failure.\n";
  if (!Audit.Unreliable.empty())
    Out << "Left out for failing without a fault: "
        << counted(Audit.Unreliable.size(), "test") << ".\n";
  if (!Flaky.empty() || !Audit.Unreliable.empty())
    Out << "--format json names them.\n";
}

void writeTable(const AuditResult &Audit, raw_ostream &Out) {
  if (Audit.detected()) {
    writeMisses(Audit, Out);
    writeOrders(Audit, Out);
  } else {
    Out << "No test detected a fault, so there is nothing to measure.\n";
  }
  writeCounts(Audit, Out);
}

} // namespace impact
