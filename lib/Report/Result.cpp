#include "clang-impact/Report/Report.h"

namespace impact {

void writeResult(const TestResult &Result, raw_ostream &Out) {
  Verdict Ended = Result.Ended.Result;
  if (!isFailure(Ended) && Ended != Verdict::Flaky)
    return;
  Out.changeColor(Ended == Verdict::Flaky ? raw_ostream::YELLOW
                                          : raw_ostream::RED,
                  /*Bold=*/true);
  Out << (Ended == Verdict::Flaky      ? "FLAKY"
          : Ended == Verdict::TimedOut ? "TIMED OUT"
          : Ended == Verdict::NotRun   ? "NOT RUN"
                                       : "FAILED");
  Out.resetColor() << ": " << Result.Test.Id << " ("
                   << formatSeconds(Result.Ended.Seconds) << ")\n";
  if (StringRef Output = StringRef(Result.Ended.Output).rtrim('\n');
      !Output.empty())
    Out << Output << "\n\n";
  Out.flush();
}

} // namespace impact
