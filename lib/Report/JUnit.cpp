#include "Unicode.h"
#include "clang-impact/Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

namespace impact {

/// XML 1.0 has no way to write most control characters, nor bytes that are not
/// UTF-8.
static std::string xml(StringRef Bytes) {
  std::string Text = unicode(Bytes);
  for (char &C : Text)
    if (static_cast<unsigned char>(C) < ' ' && C != '\n' && C != '\t')
      C = '?';
  std::string Escaped;
  llvm::raw_string_ostream Out(Escaped);
  llvm::printHTMLEscaped(Text, Out);
  return Escaped;
}

void writeJUnit(ArrayRef<FinishedTest> Tests, raw_ostream &Out) {
  size_t Failures = 0, Skipped = 0;
  double Seconds = 0;
  for (const FinishedTest &Test : Tests) {
    Failures += isFailure(Test.Result);
    Skipped += Test.Result == Verdict::Skipped;
    Seconds += Test.Seconds;
  }
  Out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      << llvm::format("  <testsuite name=\"clang-impact\" tests=\"%zu\" "
                      "failures=\"%zu\" errors=\"0\" skipped=\"%zu\" "
                      "time=\"%.6f\">\n",
                      Tests.size(), Failures, Skipped, Seconds);
  for (const FinishedTest &Test : Tests) {
    Out << "    <testcase classname=\"" << xml(Test.Info.Entry) << "\" name=\""
        << xml(Test.Info.Name)
        << llvm::format("\" time=\"%.6f\">", Test.Seconds);
    if (isFailure(Test.Result))
      Out << "<failure message=\""
          << (Test.Result == Verdict::TimedOut ? "timed out"
              : Test.Result == Verdict::NotRun ? "not run"
                                               : "failed")
          << "\">" << xml(Test.Output) << "</failure>";
    else if (Test.Result == Verdict::Skipped)
      Out << "<skipped/>";
    else if (Test.Result == Verdict::Flaky)
      Out << "<system-out>Flaky: passed when tried again.\n"
          << xml(Test.Output) << "</system-out>";
    Out << "</testcase>\n";
  }
  Out << "  </testsuite>\n</testsuites>\n";
}

} // namespace impact
