#include "clang-impact/Catalog/Catalog.h"
#include "Csv.h"
#include "Numbers.h"
#include "Totals.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace impact {
namespace {

enum Column { Test, Feature, Value, RunCost, MaintenanceCost, ColumnCount };

constexpr StringRef ColumnNames[] = {"test", "feature", "value", "run_cost",
                                     "maintenance_cost"};
constexpr Column NumberColumns[] = {Value, RunCost, MaintenanceCost};

/// Returns the column that \p Heading names. "Run cost", "run-cost" and
/// "RunCost" all name the same one.
std::optional<Column> columnOf(StringRef Heading) {
  auto Squeezed = [](StringRef Name) {
    std::string Letters = Name.lower();
    llvm::erase_if(Letters,
                   [](char C) { return StringRef(" _-").contains(C); });
    return Letters;
  };
  std::string Wanted = Squeezed(Heading);
  for (auto [Index, Name] : llvm::enumerate(ColumnNames))
    if (Squeezed(Name) == Wanted)
      return Column(Index);
  return std::nullopt;
}

/// A row that may be the header, with the reader of the rows below it.
struct Header {
  CsvRow Row;
  CsvReader Below;
  std::optional<size_t> Where[ColumnCount];

  size_t knownCount() const {
    return llvm::count_if(Where, [](auto Index) { return Index.has_value(); });
  }
  bool isComplete() const { return Where[Test] && knownCount() > 1; }
};

/// Returns the first complete header under any separator. If there is none, it
/// returns the row that comes nearest to one, for the error.
std::optional<Header> findHeader(StringRef Text) {
  std::optional<Header> Best;
  std::vector<CsvReader> Readers = {{Text, ','}, {Text, ';'}, {Text, '\t'}};
  for (bool HasRows = true; std::exchange(HasRows, false);) {
    for (CsvReader &Reader : Readers) {
      std::optional<CsvRow> Row = Reader.next();
      if (!Row)
        continue;
      HasRows = true;
      Header Candidate{std::move(*Row), Reader, {}};
      for (auto [Index, Cell] : llvm::enumerate(Candidate.Row.Cells))
        if (std::optional<Column> Known = columnOf(Cell))
          Candidate.Where[*Known] = Index;
      if (Candidate.isComplete())
        return Candidate;
      if (Candidate.knownCount() > (Best ? Best->knownCount() : 0))
        Best = std::move(Candidate);
    }
  }
  return Best;
}

/// Whether \p Row only draws a line, as dashes and the fence of a pasted table
/// do.
bool isRuledLine(const CsvRow &Row) {
  return llvm::all_of(
      Row.Cells, [](StringRef Cell) { return Cell.trim("-=_~`").empty(); });
}

class CatalogReader {
public:
  CatalogReader(StringRef Path, Header Head)
      : Path(Path), Head(std::move(Head)) {}

  Expected<Catalog> read(bool NeedFeatures) {
    if (Error Failure = checkHeader(NeedFeatures))
      return Failure;
    if (Error Failure = readRows())
      return Failure;
    Catalog Result;
    std::vector<size_t> Further = furtherColumns();
    for (size_t Index : Further)
      Result.FurtherColumns.push_back(Head.Row.Cells[Index]);
    DecimalMark Mark = decimalMark();
    for (const CsvRow &Row : Rows) {
      CatalogRow &Entry = Result.Rows.emplace_back();
      Entry.Line = Row.Line;
      Entry.Test = unguarded(cell(Row, Test));
      Entry.Feature = unguarded(cell(Row, Feature));
      for (size_t Index : Further)
        Entry.Further.emplace_back(unguarded(Row.Cells[Index]));
      if (Error Failure = readNumbers(Row, Mark, Entry))
        return Failure;
    }
    return Result;
  }

private:
  Error fail(const CsvRow &Row, const Twine &Message) const {
    return makeError(Path + ":" + Twine(Row.Line) + ": " + Message);
  }

  StringRef cell(const CsvRow &Row, Column Which) const {
    return Head.Where[Which] ? StringRef(Row.Cells[*Head.Where[Which]]) : "";
  }

  Error checkHeader(bool NeedFeatures) const {
    const CsvRow &Row = Head.Row;
    // Every row is made as wide as the header. Excel has no more columns.
    if (constexpr size_t Most = 16'384; Row.Cells.size() > Most)
      return fail(Row, "the header is over the limit of " + Twine(Most) +
                           " columns; remove those that are not needed");
    if (!Head.Where[Test])
      return fail(Row, "the header has no column 'test'; give that heading to "
                       "the column with the names of the tests");
    for (auto [Index, Cell] : llvm::enumerate(Row.Cells)) {
      std::optional<Column> Known = columnOf(Cell);
      if (Known && Head.Where[*Known] != Index)
        return fail(Row, "the header has two columns '" + ColumnNames[*Known] +
                             "'; rename or remove one");
      // Passing over "run cost (min)" would drop its costs without a word.
      std::optional<Column> Meant =
          columnOf(StringRef(Cell).take_front(Cell.find_first_of("([")));
      if (Meant && !Head.Where[*Meant])
        return fail(Row, "the heading '" + Cell +
                             "' is not understood; write '" +
                             ColumnNames[*Meant] +
                             "', and any unit in each cell, as in 5m");
    }
    if (!Head.isComplete())
      return fail(Row, "the header has no known column but 'test'; add "
                       "feature, value, run_cost or maintenance_cost");
    if (NeedFeatures && !Head.Where[Feature])
      return fail(Row, "the header has no column 'feature'; add it to rank by "
                       "feature");
    return Error::success();
  }

  Error readRows() {
    size_t Width = Head.Row.Cells.size();
    while (std::optional<CsvRow> Row = Head.Below.next()) {
      if (Row->IsCutShort)
        return fail(*Row, "a quote is never closed; add the closing quote");
      for (size_t Index = Width; Index < Row->Cells.size(); ++Index)
        if (!Row->Cells[Index].empty())
          return fail(*Row, "the row has more cells than the header; put a "
                            "name or number that holds a '" +
                                Twine(Head.Below.separator()) + "' in quotes");
      Row->Cells.resize(Width);
      // Files that were joined repeat their header.
      if (Row->Cells == Head.Row.Cells || isRuledLine(*Row))
        continue;
      if (!cell(*Row, Test).empty())
        Rows.push_back(std::move(*Row));
      else if (hasNumbers(*Row) && !hasLabelOfTotals(*Row))
        return fail(*Row, "the row has numbers but no test; name the test or "
                          "remove the row");
    }
    return Error::success();
  }

  bool hasNumbers(const CsvRow &Row) const {
    return llvm::any_of(
        NumberColumns, [&](Column Which) { return !cell(Row, Which).empty(); });
  }

  static bool hasLabelOfTotals(const CsvRow &Row) {
    return llvm::any_of(Row.Cells, [](StringRef Cell) {
      return labelsTotals(Cell, [](StringRef) { return true; });
    });
  }

  /// Returns the columns that mean nothing to us. Spreadsheets save empty
  /// columns too, which are left out.
  std::vector<size_t> furtherColumns() const {
    std::vector<size_t> Further;
    for (size_t Index = 0; Index < Head.Row.Cells.size(); ++Index) {
      auto IsFilled = [&](const CsvRow &Row) {
        return !Row.Cells[Index].empty();
      };
      if (!llvm::is_contained(Head.Where, Index) &&
          (IsFilled(Head.Row) || llvm::any_of(Rows, IsFilled)))
        Further.push_back(Index);
    }
    return Further;
  }

  /// Returns the mark that starts the file's fractions. Spreadsheets separate
  /// with semicolons where they write decimal commas. A number that ends its
  /// digits with the other mark puts that in doubt.
  DecimalMark decimalMark() const {
    DecimalMark Usual =
        Head.Below.separator() == ';' ? DecimalMark::Comma : DecimalMark::Point;
    for (const CsvRow &Row : Rows) {
      for (Column Which : NumberColumns) {
        StringRef Text = cell(Row, Which);
        size_t Last = Text.find_last_of(".,");
        if (Last != StringRef::npos && Text[Last] != char(Usual) &&
            Text.count(Text[Last]) == 1)
          return DecimalMark::Unknown;
      }
    }
    return Usual;
  }

  Error readNumbers(const CsvRow &Row, DecimalMark Mark,
                    CatalogRow &Entry) const {
    std::optional<double> *Fields[] = {&Entry.Value, &Entry.RunCost,
                                       &Entry.MaintenanceCost};
    for (auto [Which, Field] : llvm::zip(NumberColumns, Fields)) {
      StringRef Text = cell(Row, Which);
      if (Text.empty())
        continue;
      Expected<double> Number =
          Which == Value ? parseValue(Text, Mark) : parseCost(Text, Mark);
      if (!Number)
        return fail(Row,
                    ColumnNames[Which] + " " + toString(Number.takeError()));
      *Field = *Number;
    }
    return Error::success();
  }

  StringRef Path;
  Header Head;
  /// The rows that name a test, each as wide as the header.
  std::vector<CsvRow> Rows;
};

} // namespace

Expected<Catalog> readCatalog(StringRef Path, bool NeedFeatures) {
  Expected<std::string> Bytes = readFile(Path, /*MostMebibytes=*/64);
  if (!Bytes)
    return Bytes.takeError();
  StringRef Text = *Bytes;
  if (size_t Offset = 0; !llvm::json::isUTF8(Text, &Offset))
    return makeError(Path + ":" +
                     Twine(Text.take_front(Offset).count('\n') + 1) +
                     ": the text is not UTF-8; save the catalog as CSV UTF-8");
  Text.consume_front("\uFEFF");
  std::optional<Header> Head = findHeader(Text);
  if (!Head)
    return makeError(Path + ": no row is a header with a column 'test'; add " +
                     "one such as " + llvm::join(ArrayRef(ColumnNames), ","));
  return CatalogReader(Path, std::move(*Head)).read(NeedFeatures);
}

} // namespace impact
