// Puts the page together, and writes its data on tests, lines and budgets.

#include "PageData.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Format.h"

namespace json = llvm::json;

namespace impact {

static constexpr StringRef Page =
#include "Page.inc"
    ;

/// Writes \p Value with six digits, which is enough to show it and to sort by
/// it.
static void writeNumber(json::OStream &J, StringRef Key, double Value) {
  J.attributeBegin(Key);
  J.rawValue([&](raw_ostream &Out) { Out << llvm::format("%.6g", Value); });
  J.attributeEnd();
}

static void writeLevels(json::OStream &J, const auto &Row, double Lambda) {
  writeNumber(J, "explicit", Lambda * Row.Level.Explicit);
  writeNumber(J, "implicit", Row.Level.Implicit);
  writeNumber(J, "priority", Row.Level.Priority);
  writeNumber(J, "seconds", Row.Measured.RunCost);
}

static void writeTests(json::OStream &J, const PageView &View) {
  const RankingView &Ranks = View.Ranks;
  J.attributeArray("tests", [&] {
    for (const RankedTest &Ranked : Ranks.Ranked.Tests)
      J.object([&] {
        const PlannedTest &Test = *Ranked.Test;
        J.attribute("name", unicode(Test.Info.Name));
        J.attribute("id", unicode(Test.Info.Id));
        J.attribute("entry", unicode(Test.Info.Entry));
        J.attribute("declared", &Test - Ranks.Planned.Tests.data());
        writeLevels(J, Ranked, Ranks.Ranked.Lambda);
        writeNumber(J, "cost", Ranked.Measured.cost());
        if (!Test.Recorded)
          J.attribute("unrecorded", true);
        if (Test.manual())
          J.attribute("manual", true);
        if (Test.automated())
          J.attribute("automated", true);
        if (Ranked.Row)
          J.attribute("feature", unicode(Ranked.Row->Feature));
        J.attribute("reasons", json::Array(Test.Reasons));
        J.attributeArray("classes", [&] {
          for (auto [Number, Class] : llvm::enumerate(View.Near.Classes))
            if (llvm::binary_search(Ranked.Measured.Classes, Class))
              J.value(Number);
        });
      });
  });
  J.attributeArray("features", [&] {
    for (const RankedFeature &Feature : Ranks.Ranked.Features)
      J.object([&] {
        J.attribute("name", unicode(Feature.Name));
        writeLevels(J, Feature, Ranks.Ranked.Lambda);
      });
  });
}

static void writeReasons(json::OStream &J, const Selection &Planned) {
  J.attributeArray("reasons", [&] {
    for (const Reason &Given : Planned.Reasons) {
      std::vector<std::string> Steps = stepsOf(Given);
      // The clause of a change that concerns every test has its own subject.
      if (Given.How != Reason::Relation::None ||
          Given.Why.category() != Cause::Category::Change)
        Steps[0].insert(0, "It ");
      J.value(unicodeArray(Steps));
    }
  });
}

/// Encodes indices into Ranking::Tests as one bit each, in Base64. The class
/// TestSet in page/common.js reads them.
static std::string encodePlaces(const auto &Places) {
  std::string Bits;
  for (size_t Place : Places) {
    Bits.resize(std::max(Bits.size(), Place / 8 + 1));
    Bits[Place / 8] |= 1 << Place % 8;
  }
  return llvm::encodeBase64(Bits);
}

static void writeBudgets(json::OStream &J, const RankingView &Ranks) {
  J.attributeArray("budgets", [&] {
    for (const BudgetStep &Step : budgetSteps(Ranks.Planned, Ranks.Ranked))
      J.object([&] {
        J.attribute("text", Step.Text);
        writeNumber(J, "spent", Step.Spent);
        J.attribute("admitted", encodePlaces(Step.Admitted.set_bits()));
      });
  });
}

/// Describes the verdict on a line. Its set of tests holds the new ones too, as
/// far as the suite lists them.
static json::Object describeJudgement(const Judgement &Judged,
                                      const PageView &View) {
  ArrayRef<RankedTest> Order = View.Ranks.Ranked.Tests;
  std::vector<size_t> Places;
  for (uint32_t Test : Judged.Tests)
    if (const RankedTest *Ranked = View.Recorded[Test])
      Places.push_back(Ranked - Order.data());
  if (!Judged.NewTests.empty())
    for (auto [Place, Ranked] : llvm::enumerate(Order))
      if (!Ranked.Test->Recorded &&
          llvm::binary_search(Judged.NewTests, Ranked.Test->Info.Name))
        Places.push_back(Place);
  return json::Object{{"verdict", nameOf(Judged.Verdict)},
                      {"words", unicode(describe(Judged))},
                      {"count", Judged.Tests.size() + Judged.NewTests.size()},
                      {"tests", encodePlaces(Places)}};
}

/// Writes the lines of the diff. A line names its judgement by number, since
/// many lines have the same one.
static void writeDiff(json::OStream &J, const PageView &View) {
  auto Precedes = [](const Judgement *A, const Judgement *B) {
    return std::tie(A->Verdict, A->Why, A->Tests, A->NewTests) <
           std::tie(B->Verdict, B->Why, B->Tests, B->NewTests);
  };
  std::map<const Judgement *, size_t, decltype(Precedes)> Numbers;
  json::Array Judgements;
  auto WriteLine = [&](const DiffLine &Line) {
    auto [Known, IsNew] = Numbers.try_emplace(&Line, Numbers.size());
    if (IsNew)
      Judgements.push_back(describeJudgement(Line, View));
    J.value(json::Array{StringRef(" -+").substr(static_cast<int>(Line.What), 1),
                        Line.Number, unicode(Line.Text), Known->second});
  };
  J.attributeArray("files", [&] {
    for (const DiffFile &File : View.Diff)
      J.object([&] {
        J.attribute("path", unicode(File.Path));
        J.attributeArray("passages", [&] {
          for (const std::vector<DiffLine> &Passage : File.Passages)
            J.array([&] { llvm::for_each(Passage, WriteLine); });
        });
      });
  });
  J.attribute("judgements", std::move(Judgements));
}

void writePage(const PageView &View, raw_ostream &Out) {
  std::string Data;
  llvm::raw_string_ostream Stream(Data);
  json::OStream J(Stream);
  const Ranking &Ranked = View.Ranks.Ranked;
  J.object([&] {
    J.attribute("project", unicode(View.Project));
    J.attribute("model", nameOf(Ranked.Model));
    J.attribute("lambda", Ranked.Lambda);
    writePageSummary(J, View);
    writeTests(J, View);
    writeReasons(J, View.Ranks.Planned);
    writeDiff(J, View);
    writePageClasses(J, View);
    writeBudgets(J, View.Ranks);
  });
  // Without a <, no text can end the script element or start a comment in it.
  auto [Before, After] = Page.split("{{data}}");
  Out << Before << substitute(Data, {{"<", "\\u003c"}}) << After;
}

} // namespace impact
