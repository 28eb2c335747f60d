// Results for people. Names come last in a row, so that few have to be cut.

#include "clang-impact/Report/Report.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using llvm::format;
using llvm::formatv;

namespace impact {

static constexpr size_t Width = 80;

/// \p Name with its middle left out, if it takes more than \p Room columns. A
/// character takes no more columns than bytes.
static std::string fitted(StringRef Name, size_t Room) {
  int Columns = llvm::sys::unicode::columnWidthUTF8(Name);
  if ((Columns < 0 ? Name.size() : Columns) <= Room)
    return Name.str();
  auto IsInside = [](char C) { return (C & 0xc0) == 0x80; };
  size_t Head = (Room - 3) * 3 / 4;
  StringRef Tail = Name.take_back(Room - 3 - Head).drop_while(IsInside);
  while (Head > 0 && IsInside(Name[Head]))
    --Head;
  return (Name.take_front(Head) + "..." + Tail).str();
}

/// Breaks \p Text at spaces, indenting the lines after the first by \p Hang.
static void writeWrapped(StringRef Lead, StringRef Text, size_t Hang,
                         raw_ostream &Out) {
  Out << Lead;
  size_t Column = Lead.size();
  bool First = true;
  for (StringRef Whole : llvm::split(Text, ' ')) {
    std::string Word = fitted(Whole, Width - Hang);
    if (!First && Column + 1 + Word.size() > Width) {
      (Out << '\n').indent(Column = Hang);
    } else if (!First) {
      Out << ' ';
      ++Column;
    }
    Out << Word;
    Column += Word.size();
    First = false;
  }
  Out << '\n';
}

static void writeIncomplete(ArrayRef<std::string> Units, raw_ostream &Out) {
  if (!Units.empty())
    Out << "Incomplete: " << counted(Units.size(), "unit")
        << " could not be analysed.\n";
}

static void writeSpending(const Spending &Spent, raw_ostream &Out) {
  auto List = [&](const auto &Items, auto TextOf) {
    constexpr size_t Most = 10;
    for (const auto &Item : ArrayRef(Items).take_front(Most))
      writeWrapped("  ", TextOf(Item), 4, Out);
    if (Items.size() > Most)
      Out << "  ... and " << Items.size() - Most
          << " more; `select --format json` lists them all.\n";
  };
  Out << "The budget of " << formatSeconds(Spent.Limit) << " admits "
      << counted(Spent.Admitted.size(), "test") << ": "
      << formatSeconds(Spent.Spent) << ".\n";
  if (Spent.LeftOut.empty())
    return;
  Out << "It leaves out " << counted(Spent.LeftOut.size(), "test")
      << " that must run, so a failure may be missed:\n";
  List(Spent.LeftOut, [](const RankedTest *Ranked) {
    return Ranked->Test->Info.Name + "  (" +
           formatSeconds(Ranked->Measured.cost()) + ")";
  });
  if (!Spent.Untested.empty())
    Out << "These changes reach no admitted test:\n";
  List(Spent.Untested, titleOf);
}

void writeFloors(ArrayRef<const SelectingChange *> Taken, raw_ostream &Out) {
  // One change of flags can take a floor for hundreds of units.
  llvm::MapVector<unsigned, std::vector<const SelectingChange *>> ByKind;
  for (const SelectingChange *Change : Taken)
    ByKind[static_cast<unsigned>(Change->Why.What)].push_back(Change);
  if (!ByKind.empty())
    Out << "Floors, where no finer analysis accounts for a change:\n";
  for (const auto &[Kind, Alike] : ByKind) {
    llvm::BitVector Tests;
    for (const SelectingChange *Change : Alike)
      Tests |= Change->Tests;
    const Cause &First = Alike[0]->Why;
    std::string More =
        Alike.size() > 1
            ? ", and " + std::to_string(Alike.size() - 1) + " more like it"
            : "";
    writeWrapped(("  " + nameOf(*First.floor()) + ", " +
                  counted(Tests.count(), "test") + ": ")
                     .str(),
                 titleOf(First) + More, 4, Out);
    writeWrapped("    To lift it, ", remedyFor(First) + ".", 4, Out);
  }
}

void writeSummary(const RankingView &View, raw_ostream &Out) {
  (Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true) << View.headline())
          .resetColor()
      << '\n';
  writeIncomplete(View.Incomplete, Out);

  constexpr size_t MostCauses = 3;
  size_t Selected =
      llvm::count_if(View.Planned.Tests,
                     [](const PlannedTest &Test) { return Test.selected(); });
  if (Selected * 2 > View.Planned.Tests.size() &&
      !View.Planned.Changes.empty()) {
    Out << "The changes that select most:\n";
    for (const auto &[Why, Tests] :
         ArrayRef(View.Planned.Changes).take_front(MostCauses))
      writeWrapped("  " + counted(Tests.count(), "test") + ": ", titleOf(Why),
                   4, Out);
  }
  writeFloors(View.floors(), Out);
  if (View.Spent)
    writeSpending(*View.Spent, Out);
}

static void writeHeading(const RankingView &View, raw_ostream &Out) {
  const Ranking &Ranked = View.Ranked;
  bool Paper = Ranked.Model == ModelKind::Paper;
  std::string Facts;
  llvm::raw_string_ostream Text(Facts);
  if (Paper)
    Text << counted(Ranked.Size.Changed, "line")
         << format(" changed, extent %.3g", extent(Ranked.Size));
  else
    Text << "Tests reach " << counted(Ranked.Places, "changed place");
  Text << format(", lambda %.4g. A * marks what must run.", Ranked.Lambda);
  writeWrapped("", Facts, 0, Out);
  Out << "\npriority   impact explicit" << (Paper ? "   COF" : "")
      << " implicit     cost   " << (View.ByFeature ? "feature\n" : "test\n");
}

static std::string numbersOf(ModelKind Model, const auto &Row, bool Selected) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  const Levels &Level = Row.Level;
  Out << format("%8.3g %8.3g %8.4f", Level.Priority, Level.Impact,
                Level.Explicit);
  if (Model == ModelKind::Paper)
    Out << format(" %5.3f", Level.Cof);
  Out << format(" %8.3g %8s ", Level.Implicit,
                formatSeconds(Row.Measured.RunCost).c_str())
      << (Selected ? "* " : "  ");
  return Text;
}

void writeTable(const RankingView &View, size_t MostRows, raw_ostream &Out) {
  writeSummary(View, Out);
  const Ranking &Ranked = View.Ranked;
  std::vector<const RankedTest *> Tests = View.tests();
  size_t Rows = View.ByFeature ? Ranked.Features.size() : Tests.size();
  size_t Shown = MostRows ? std::min(Rows, MostRows) : Rows;
  if (!View.OnlySelected)
    writeHeading(View, Out);
  else if (Rows)
    Out << '\n';

  bool Cut = false;
  auto Write = [&](StringRef Before, StringRef Name, const std::string &After) {
    std::string Fitted = fitted(
        Name, MostRows ? Width - Before.size() - After.size() : SIZE_MAX);
    Cut |= Fitted != Name;
    Out << Before << Fitted << After << '\n';
  };
  for (size_t I = 0; I < Shown; ++I) {
    if (View.ByFeature) {
      const RankedFeature &Feature = Ranked.Features[I];
      bool Selected =
          llvm::any_of(Feature.Tests, [](auto *T) { return T->selected(); });
      Write(numbersOf(Ranked.Model, Feature, Selected),
            Feature.Name.empty() ? "(no feature)" : Feature.Name, "");
      continue;
    }
    const PlannedTest &Test = *Tests[I]->Test;
    std::string Kind = Test.manual() ? " (manual)" : "";
    if (!View.OnlySelected) {
      Write(numbersOf(Ranked.Model, *Tests[I], Test.selected()), Test.Info.Name,
            Kind);
      continue;
    }
    Write("", Test.Info.Name,
          Kind + "  (" + formatSeconds(Tests[I]->Measured.RunCost) + ")");
    for (const std::string &Why : View.reasonsOf(Test))
      writeWrapped("  ", Why, 4, Out);
  }
  if (Shown < Rows)
    Out << "... and " << Rows - Shown << " more; --limit 0 shows them all"
        << (Cut ? ", with whole names.\n" : ".\n");
  else if (Cut)
    Out << "--limit 0 shows the whole names.\n";
}

void writeTable(const CouplingView &View, raw_ostream &Out) {
  const ClassGraph &Graph = View.Graph;
  Out << counted(Graph.size(), "class", "classes")
      << format(", COF %.4f.\n", View.couplingFactor());
  writeIncomplete(View.Incomplete, Out);
  auto List = [&](StringRef Lead, const ClassSet &Classes) {
    auto Names = llvm::map_range(
        Classes, [&](ClassId Class) { return StringRef(Graph[Class].Name); });
    if (!Classes.empty())
      writeWrapped(Lead, llvm::join(Names, ", "), Lead.size(), Out);
  };
  for (ClassId Class = 0; Class < Graph.size(); ++Class) {
    Out << formatv("\n{0}  ({1}:{2})\n", Graph[Class].Name, Graph[Class].File,
                   Graph[Class].Line);
    List("  descendents  ", Graph.descendents(Class));
    List("  clients      ", Graph.clients(Class));
    List("  suppliers    ", Graph.suppliers(Class));
  }
}

/// Whether \p Hunks[\p At] has no effect, and is part of an edit that has one.
/// It is then mostly a blank line or a comment, and not worth a row.
static bool isFiller(ArrayRef<JudgedHunk> Hunks, size_t At) {
  auto JoinsNext = [&](size_t First) {
    const JudgedHunk &A = Hunks[First], &B = Hunks[First + 1];
    return !A.IsRemoval && !B.IsRemoval && A.Path == B.Path &&
           A.Lines.Last + 1 == B.Lines.First;
  };
  return Hunks[At].Verdict == HunkVerdict::NoEffect &&
         ((At > 0 && JoinsNext(At - 1)) ||
          (At + 1 < Hunks.size() && JoinsNext(At)));
}

void writeTable(ArrayRef<JudgedHunk> Hunks, raw_ostream &Out) {
  size_t Effective = llvm::count_if(Hunks, [](const JudgedHunk &Hunk) {
    return Hunk.Verdict != HunkVerdict::NoEffect;
  });
  size_t Tested = llvm::count_if(Hunks, std::mem_fn(&JudgedHunk::isTested));
  if (Effective == 0)
    Out << "No change to the code in scope has an effect.\n";
  else
    Out << formatv("Tests reach {0} of {1} with an effect ({2:F1}%).\n", Tested,
                   counted(Effective, "hunk"), testedPercent(Hunks));
  for (auto [At, Hunk] : llvm::enumerate(Hunks)) {
    if (isFiller(Hunks, At))
      continue;
    Out << Hunk.Path << ':' << Hunk.Lines.First;
    if (Hunk.Lines.Last != Hunk.Lines.First)
      Out << '-' << Hunk.Lines.Last;
    Out << ": " << describe(Hunk) << '\n';
  }
}

} // namespace impact
