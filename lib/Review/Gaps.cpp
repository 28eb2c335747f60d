#include "clang-impact/Review/Gaps.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

static std::string describeNewTests(ArrayRef<std::string> Names) {
  constexpr size_t MostNamed = 3;
  return counted(Names.size(), "new test") + ", not yet recorded (" +
         llvm::join(Names.take_front(MostNamed), ", ") +
         (Names.size() > MostNamed ? ", ...)" : ")");
}

static std::string describeReach(const Judgement &Judged) {
  if (Judged.Tests.empty())
    return "may be reached by " + describeNewTests(Judged.NewTests);
  std::string Tests = counted(Judged.Tests.size(), "test");
  std::string Text = Judged.Why == Basis::Declaration
                         ? "reached through a declaration by " + Tests
                         : "may be reached by " + Tests;
  if (Judged.Why == Basis::Branch)
    Text += ", through a new or changed branch";
  else if (Judged.Why == Basis::Caller)
    Text += ", through a new or changed caller";
  else if (Judged.Why == Basis::NestedBuild)
    Text += ", in a nested build";
  if (!Judged.NewTests.empty())
    Text += ", and by " + describeNewTests(Judged.NewTests);
  return Text;
}

std::string describe(const Judgement &Judged) {
  switch (Judged.Verdict) {
  case HunkVerdict::Executed:
    return "executed by " + counted(Judged.Tests.size(), "test");
  case HunkVerdict::Reached:
    return describeReach(Judged);
  case HunkVerdict::NoEffect:
    return "no effect";
  case HunkVerdict::NotAnalysable:
    return Judged.Why == Basis::NotCompiled
               ? "not analysable: no recorded build compiles it"
               : "not analysable";
  case HunkVerdict::NoTest:
    return Judged.Why == Basis::Branch
               ? "no test, unless the changed condition now leads one here"
               : "no test";
  }
  llvm_unreachable("unknown verdict");
}

double testedPercent(ArrayRef<JudgedHunk> Hunks) {
  double Effective = 0, Tested = 0;
  for (const JudgedHunk &Hunk : Hunks) {
    Effective += Hunk.Verdict != HunkVerdict::NoEffect;
    Tested += Hunk.isTested();
  }
  return Effective > 0 ? 100 * Tested / Effective : 100;
}

} // namespace impact
