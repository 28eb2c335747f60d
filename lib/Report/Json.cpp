#include "Unicode.h"
#include "clang-impact/Report/Report.h"

namespace json = llvm::json;

namespace impact {

static constexpr int Schema = 1;

static void writeTexts(json::OStream &J, StringRef Key, const auto &Items,
                       auto TextOf) {
  J.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      J.value(unicode(TextOf(Item)));
  });
}

static void writeDocument(raw_ostream &Out,
                          function_ref<void(json::OStream &)> Body) {
  json::OStream J(Out, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("schema", Schema);
    Body(J);
  });
  Out << '\n';
}

static void writeLevels(json::OStream &J, const Levels &Level,
                        const Measures &Measured) {
  J.attribute("explicit", Level.Explicit);
  J.attribute("cof", Level.Cof);
  J.attribute("implicit", Level.Implicit);
  J.attribute("impact", Level.Impact);
  J.attribute("priority", Level.Priority);
  J.attribute("seconds", Measured.RunCost);
}

void writeJson(const RankingView &View, raw_ostream &Out) {
  writeDocument(Out, [&](json::OStream &J) {
    J.attribute("model", nameOf(View.Ranked.Model));
    J.attribute("lambda", View.Ranked.Lambda);
    J.attribute("extent", extent(View.Ranked.Size));
    writeTexts(J, "incomplete", View.Incomplete, std::identity());
    J.attributeArray("floors", [&] {
      for (const SelectingChange *Taken : View.floors())
        J.object([&] {
          J.attribute("level", nameOf(*Taken->Why.floor()));
          J.attribute("cause", unicode(titleOf(Taken->Why)));
          J.attribute("remedy", unicode(remedyFor(Taken->Why)));
          J.attribute("tests", Taken->Tests.count());
        });
    });
    if (View.Build) {
      writeTexts(J, "targets", View.Build->Targets, std::identity());
      writeTexts(J, "checks", View.Build->Checks, std::identity());
    }
    if (View.Spent)
      J.attributeObject("budget", [&] {
        J.attribute("seconds", View.Spent->Limit);
        J.attribute("spent", View.Spent->Spent);
        writeTexts(
            J, "left_out", View.Spent->LeftOut,
            [](const RankedTest *Ranked) { return Ranked->Test->Info.Id; });
        writeTexts(J, "untested", View.Spent->Untested, titleOf);
      });
    if (View.ByFeature)
      J.attributeArray("features", [&] {
        for (const RankedFeature &Feature : View.Ranked.Features)
          J.object([&] {
            J.attribute("name", unicode(Feature.Name));
            writeLevels(J, Feature.Level, Feature.Measured);
            writeTexts(J, "tests", Feature.Tests,
                       [](const PlannedTest *Test) { return Test->Info.Id; });
          });
      });
    J.attributeArray("tests", [&] {
      for (const RankedTest *Ranked : View.tests())
        J.object([&] {
          const PlannedTest &Test = *Ranked->Test;
          J.attribute("id", unicode(Test.Info.Id));
          J.attribute("name", unicode(Test.Info.Name));
          writeLevels(J, Ranked->Level, Ranked->Measured);
          J.attribute("entry", unicode(Test.Info.Entry));
          J.attribute("program", unicode(Test.Info.Program));
          if (View.TargetsOf)
            writeTexts(J, "targets", View.TargetsOf(Test), std::identity());
          J.attribute("manual", Test.manual());
          J.attribute("selected", Test.selected());
          writeTexts(J, "reasons", View.reasonsOf(Test), std::identity());
        });
    });
  });
}

void writeJson(const CouplingView &View, raw_ostream &Out) {
  const ClassGraph &Graph = View.Graph;
  // Classes of different files can have one name.
  auto IdOf = [&](ClassId Class) {
    const ClassFacts &Own = Graph[Class];
    bool Clashes =
        (Class > 0 && Graph[Class - 1].Name == Own.Name) ||
        (Class + 1 < Graph.size() && Graph[Class + 1].Name == Own.Name);
    return Clashes ? (Own.Name + "@" + Own.File + ":" + Twine(Own.Line)).str()
                   : Own.Name;
  };
  writeDocument(Out, [&](json::OStream &J) {
    J.attribute("cof", View.couplingFactor());
    writeTexts(J, "incomplete", View.Incomplete, std::identity());
    J.attributeArray("classes", [&] {
      for (ClassId Class = 0; Class < Graph.size(); ++Class)
        J.object([&] {
          J.attribute("id", unicode(IdOf(Class)));
          J.attribute("name", unicode(Graph[Class].Name));
          J.attribute("file", unicode(Graph[Class].File));
          J.attribute("line", Graph[Class].Line);
          writeTexts(J, "bases", Graph.bases(Class), IdOf);
          writeTexts(J, "descendents", Graph.descendents(Class), IdOf);
          writeTexts(J, "clients", Graph.clients(Class), IdOf);
          writeTexts(J, "suppliers", Graph.suppliers(Class), IdOf);
        });
    });
  });
}

static json::Value basisOf(const Judgement &Judged) {
  switch (Judged.Why) {
  case Basis::None:
    return nullptr;
  case Basis::Declaration:
    return "declaration";
  case Basis::Branch:
    return "branch";
  case Basis::Caller:
    return "caller";
  case Basis::NewTest:
    return "new-test";
  case Basis::NestedBuild:
    return "nested-build";
  case Basis::NotCompiled:
    return "not-compiled";
  case Basis::NotParsed:
    return "not-parsed";
  }
  llvm_unreachable("unknown basis");
}

void writeJson(ArrayRef<JudgedHunk> Hunks, const Baseline &Base,
               raw_ostream &Out) {
  writeDocument(Out, [&](json::OStream &J) {
    J.attribute("percent", testedPercent(Hunks));
    J.attributeArray("hunks", [&] {
      for (const JudgedHunk &Hunk : Hunks)
        J.object([&] {
          J.attribute("file", unicode(Hunk.Path));
          J.attribute("first", Hunk.Lines.First);
          J.attribute("last", Hunk.Lines.Last);
          J.attribute("removal", Hunk.IsRemoval);
          J.attribute("verdict", nameOf(Hunk.Verdict));
          J.attribute("basis", basisOf(Hunk));
          writeTexts(J, "tests", Hunk.Tests,
                     [&](uint32_t Test) { return Base.Tests[Test].Info.Id; });
          writeTexts(J, "new_tests", Hunk.NewTests, std::identity());
        });
    });
  });
}

static void writePlacings(json::OStream &J,
                          function_ref<Placing(size_t)> PlacingOf) {
  J.attributeArray("orders", [&] {
    for (size_t Order = 0; Order < std::size(OrderNames); ++Order)
      J.object([&] {
        Placing Own = PlacingOf(Order);
        J.attribute("name", OrderNames[Order]);
        J.attribute("time", Own.Time);
        J.attribute("first_fails", Own.FirstFails);
        J.attribute("apfdc", Own.Apfdc);
      });
  });
}

void writeJson(const AuditResult &Audit, raw_ostream &Out) {
  static constexpr const char *Results[] = {"not-compiled", "undetected",
                                            "failed", "crashed", "hung"};
  writeDocument(Out, [&](json::OStream &J) {
    J.attribute("seed", Audit.Seed);
    J.attribute("hunks", Audit.Hunks);
    J.attribute("detected", Audit.detected());
    J.attribute("missed", Audit.missed());
    writeTexts(J, "unreliable", Audit.Unreliable, std::identity());
    if (Audit.detected()) {
      J.attribute("selected", Audit.selectedShare());
      writePlacings(J, [&](size_t Order) { return Audit.placing(Order); });
    }
    J.attributeArray("faults", [&] {
      for (const Trial &Each : Audit.Trials)
        J.object([&] {
          J.attribute("kind", Each.Kind);
          J.attribute("name", unicode(Each.Name));
          J.attribute("result", Results[static_cast<int>(Each.Ended)]);
          writeTexts(J, "flaky", Each.Flaky, std::identity());
          writeTexts(J, "missed", Each.Missed, std::identity());
          if (Each.detected()) {
            J.attribute("selected", Each.SelectedShare);
            writePlacings(J,
                          [&](size_t Order) { return Each.Placings[Order]; });
          }
        });
    });
  });
}

} // namespace impact
