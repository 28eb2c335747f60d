// The page's data. Its script, in page/, makes all the markup.

#include "clang-impact/Report/Page.h"
#include "Unicode.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Format.h"

namespace json = llvm::json;

namespace impact {

static constexpr StringRef Page =
#include "Page.inc"
    ;

/// What stands in a class's box: its name without the outer scopes.
static std::string labelOf(const ClassFacts &Class) {
  constexpr size_t Longest = 28;
  StringRef Name = Class.Name;
  while (Name.size() > Longest && Name.contains("::"))
    Name = Name.split("::").second;
  return unicode(Name.size() > Longest
                     ? Name.take_front(Longest - 3).str() + "..."
                     : Name.str());
}

void writeBoxes(const ClassGraph &Graph, const Neighbourhood &Near,
                raw_ostream &Out) {
  // In inches, for the 12-point monospaced font of the page.
  constexpr double Letter = 0.101, Margin = 0.55;
  Out << "digraph {\nrankdir=LR; nodesep=0.14; ranksep=0.7;\n"
         "node [shape=box, label=\"\", fixedsize=true, height=0.36];\n"
         "edge [arrowhead=none];\n";
  for (auto [Number, Class] : llvm::enumerate(Near.Classes))
    Out << Number
        << llvm::format(" [width=%.2f];\n",
                        Letter * labelOf(Graph[Class]).size() + Margin);
  for (const Neighbourhood::Edge &Edge : Near.Edges)
    Out << Edge.From << " -> " << Edge.To << ";\n";
  Out << "}\n";
}

/// Six digits are enough to show and to sort by, and halve the page.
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
        J.attribute("entry", unicode(Test.Info.Entry));
        J.attribute("declared", &Test - Ranks.Planned.Tests.data());
        writeLevels(J, Ranked, Ranks.Ranked.Lambda);
        writeNumber(J, "cost", Ranked.Measured.cost());
        if (!Test.Recorded)
          J.attribute("unrecorded", true);
        if (Test.manual())
          J.attribute("manual", true);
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
    for (const Reason &Why : Planned.Reasons)
      J.value(json::Array(llvm::map_range(stepsOf(Why), unicode)));
  });
  auto Write = [&](StringRef Text, size_t Tests, bool Broad) {
    J.value(json::Object{
        {"text", unicode(Text)}, {"tests", Tests}, {"broad", Broad}});
  };
  std::map<Cause, size_t> Own;
  for (const PlannedTest &Test : Planned.Tests)
    for (uint32_t Number : Test.Reasons)
      if (const Cause &Why = Planned.Reasons[Number].Why;
          Why.category() != Cause::Category::Change)
        ++Own[Why];
  J.attributeArray("causes", [&] {
    for (const auto &[Why, Tests] : Planned.Changes)
      Write(titleOf(Why), Tests.count(), !Why.isTracedEdit());
    for (const auto &[Why, Tests] : Own)
      Write("each " + clauseOf(Why), Tests, /*Broad=*/true);
  });
}

/// Lines share their sets of tests, each a bit for every place in the order.
static void writeDiff(json::OStream &J, const PageView &View) {
  ArrayRef<RankedTest> Order = View.Ranks.Ranked.Tests;
  std::map<TestSet, size_t> Numbers;
  json::Array Sets;
  auto NumberOf = [&](const TestSet &Tests) {
    auto [Known, New] = Numbers.try_emplace(Tests, Numbers.size());
    if (!New)
      return Known->second;
    std::string Bits;
    for (uint32_t Test : Tests)
      if (const RankedTest *Ranked = View.Recorded[Test]) {
        size_t Place = Ranked - Order.data();
        Bits.resize(std::max(Bits.size(), Place / 8 + 1));
        Bits[Place / 8] |= 1 << Place % 8;
      }
    Sets.push_back(llvm::encodeBase64(Bits));
    return Known->second;
  };
  auto WriteLine = [&](const DiffLine &Line) {
    J.value(json::Array{StringRef(" -+").substr(static_cast<int>(Line.What), 1),
                        Line.Number, unicode(Line.Text), nameOf(Line.Verdict),
                        NumberOf(Line.Tests)});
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
  J.attribute("sets", std::move(Sets));
}

static json::Object describeClasses(const PageView &View) {
  json::Array Classes, Edges;
  for (auto [Number, Id] : llvm::enumerate(View.Near.Classes)) {
    const ClassFacts &Class = View.Graph[Id];
    Classes.push_back(json::Object{{"name", unicode(Class.Name)},
                                   {"label", labelOf(Class)},
                                   {"file", unicode(Class.File)},
                                   {"changed", Number < View.Near.Changed}});
  }
  for (const auto &[From, To, Derives] : View.Near.Edges)
    Edges.push_back(
        json::Object{{"from", From}, {"to", To}, {"derives", Derives}});
  return json::Object{{"classes", std::move(Classes)},
                      {"edges", std::move(Edges)},
                      {"all", View.Graph.size()},
                      {"leftOut", View.Near.LeftOut},
                      {"layout", unicode(View.Layout)}};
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
    J.attribute("incomplete",
                json::Array(llvm::map_range(View.Ranks.Incomplete, unicode)));
    writeTests(J, View);
    writeReasons(J, View.Ranks.Planned);
    writeDiff(J, View);
    J.attribute("graph", describeClasses(View));
  });
  // Without a <, no text can end the script element or start a comment in it.
  auto [Before, After] = Page.split("{{data}}");
  Out << Before << substitute(Data, {{"<", "\\u003c"}}) << After;
}

} // namespace impact
