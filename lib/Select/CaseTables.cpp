#include "CaseTables.h"
#include <set>

namespace impact {

static bool differsOnlyByRows(const SymbolChange &Change) {
  const Symbol *Old = Change.Old, *New = Change.New;
  return Change.What == SymbolChange::Kind::Edited && Old->CaseTable &&
         Old->CaseTable == New->CaseTable &&
         Old->WithoutRows == New->WithoutRows &&
         (Old->Kind == SymbolKind::Variable ||
          std::ranges::equal(Old->Pieces, New->Pieces, {}, &Piece::Tokens,
                             &Piece::Tokens));
}

/// Returns the rows that only one version has, or nothing if the common rows
/// have another order.
static std::optional<std::vector<CaseRow>> changedRows(const Symbol &Old,
                                                       const Symbol &New) {
  std::vector<CaseRow> Changed;
  auto Common = [&](const Symbol &Own, const Symbol &Other) {
    std::set<CaseRow> Others(Other.Rows.begin(), Other.Rows.end());
    std::vector<CaseRow> Rows;
    for (const CaseRow &Row : Own.Rows)
      (Others.contains(Row) ? Rows : Changed).push_back(Row);
    return Rows;
  };
  if (Common(Old, New) != Common(New, Old))
    return std::nullopt;
  return Changed;
}

static std::set<Digest> namesIn(ArrayRef<CaseRow> Rows) {
  std::set<Digest> Names;
  for (const CaseRow &Row : Rows)
    Names.insert(Row.Names.begin(), Row.Names.end());
  return Names;
}

/// The cases that use \p Table in a function which not all cases of their entry
/// run, and so not only to be looked up.
static std::set<const RecordedTest *> furtherReaders(Digest Table,
                                                     const SelectionInput &In) {
  llvm::StringMap<size_t> Sizes;
  for (const RecordedTest &Test : In.Base.Tests)
    ++Sizes[Test.Info.Entry];
  auto UsesTable = [&](const Piece &Part) {
    return llvm::any_of(Part.Uses, [&](Use Used) { return Used.Key == Table; });
  };
  std::set<const RecordedTest *> Readers;
  for (const Shared<UnitFacts> &U : In.Base.Units)
    for (const Shared<Symbol> &S : U->Symbols) {
      if (S->Kind != SymbolKind::Function ||
          llvm::none_of(S->Pieces, UsesTable))
        continue;
      llvm::StringMap<std::vector<const RecordedTest *>> ByEntry;
      for (uint32_t Number : In.Code->Recorded.testsRunning(*S, 0))
        ByEntry[In.Base.Tests[Number].Info.Entry].push_back(
            &In.Base.Tests[Number]);
      for (const auto &Some : ByEntry)
        if (Some.second.size() < Sizes[Some.first()])
          Readers.insert(Some.second.begin(), Some.second.end());
    }
  return Readers;
}

std::vector<uint32_t> casesOfOtherRows(const SymbolChange &Change,
                                       const SelectionInput &In,
                                       ArrayRef<PlannedTest> Tests) {
  if (!differsOnlyByRows(Change))
    return {};
  const std::vector<SymbolChange> &All = In.Code->Changes.Symbols;
  auto Table = llvm::find_if(All, [&](const SymbolChange &Each) {
    return Each.Old && Each.Old->Key == Change.Old->CaseTable;
  });
  if (Table == All.end() || !differsOnlyByRows(*Table))
    return {};
  std::optional<std::vector<CaseRow>> Changed =
      changedRows(*Table->Old, *Table->New);
  if (!Changed)
    return {};
  std::set<Digest> Rows = namesIn(Table->Old->Rows),
                   Touched = namesIn(*Changed);

  // By entry, the names of the cases that it had or has.
  llvm::StringMap<std::set<Digest>> Cases;
  llvm::StringSet<> Strangers;
  for (const RecordedTest &Test : In.Base.Tests)
    if (Test.Info.Kind == Framework::Harness) {
      Cases[Test.Info.Entry].insert(digestOf(Test.Info.Name));
      if (!Rows.contains(digestOf(Test.Info.Name)))
        Strangers.insert(Test.Info.Entry);
    }
  for (const PlannedTest &Test : Tests)
    if (Test.Info.Kind == Framework::Harness)
      Cases[Test.Info.Entry].insert(digestOf(Test.Info.Name));
  // A table belongs to an entry if it names all of the entry's cases, and each
  // row that came or went names one.
  for (const auto &Own : Cases)
    for (const CaseRow &Row : *Changed)
      if (llvm::none_of(Row.Names,
                        [&](Digest Name) { return Own.second.contains(Name); }))
        Strangers.insert(Own.first());

  std::set<const RecordedTest *> Readers = furtherReaders(Table->Old->Key, In);
  std::vector<uint32_t> Spared;
  for (auto [Number, Test] : llvm::enumerate(Tests))
    if (Test.Info.Kind == Framework::Harness &&
        !Strangers.contains(Test.Info.Entry) &&
        !Readers.contains(Test.Recorded) &&
        !Touched.contains(digestOf(Test.Info.Name)))
      Spared.push_back(Number);
  return Spared;
}

} // namespace impact
