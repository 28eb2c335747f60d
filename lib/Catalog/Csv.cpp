#include "Csv.h"
#include "clang-impact/Catalog/Catalog.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

StringRef trimSpaces(StringRef Text) {
  constexpr StringRef NoBreakSpace = "\u00A0";
  do
    Text = Text.trim();
  while (Text.consume_front(NoBreakSpace) || Text.consume_back(NoBreakSpace));
  return Text;
}

std::string CsvReader::readCell(CsvRow &Row) {
  std::string Cell;
  Rest = Rest.ltrim(' ');
  if (Rest.consume_front("\"")) {
    while (true) {
      StringRef Piece = Rest.take_until([](char C) { return C == '"'; });
      Cell += Piece;
      Line += Piece.count('\n');
      Rest = Rest.drop_front(Piece.size());
      Row.IsCutShort = !Rest.consume_front("\"");
      if (!Rest.consume_front("\""))
        break;
      Cell += '"';
    }
  }
  StringRef Plain = Rest.take_until(
      [&](char C) { return C == Separator || C == '\n' || C == '\r'; });
  Rest = Rest.drop_front(Plain.size());
  return trimSpaces(Cell += Plain).str();
}

std::optional<CsvRow> CsvReader::next() {
  if (Rest.empty())
    return std::nullopt;
  CsvRow Row{Line};
  do
    Row.Cells.push_back(readCell(Row));
  while (Rest.consume_front({&Separator, 1}));
  Rest.consume_front("\r");
  Rest.consume_front("\n");
  ++Line;
  return Row;
}

/// Digits and punctuation, around at most one word such as the E of an exponent
/// or the name of a month.
static bool looksLikeNumberOrDate(StringRef Text) {
  static constexpr StringRef Months[] = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  if (llvm::none_of(Text, llvm::isDigit))
    return false;
  std::string Word = Text.trim("0123456789 .,:/-+$%()").lower();
  if (Word.empty() || Word == "e" || Word == "am" || Word == "pm")
    return !llvm::isAlpha(Text.front());
  return Word.size() >= 3 && llvm::any_of(Months, [&](StringRef Month) {
           return Month.starts_with(Word);
         });
}

/// Whether a spreadsheet would make something else of \p Text, even in quotes.
static bool needsGuard(StringRef Text) {
  // Text that looks guarded gets a further guard, so that it can be read back.
  Text = Text.ltrim('\'');
  if (Text.starts_with("\t") || Text.starts_with("\r") ||
      Text.ltrim().find_first_of("=+-@") == 0)
    return true;
  return Text.equals_insensitive("true") || Text.equals_insensitive("false") ||
         looksLikeNumberOrDate(Text);
}

StringRef unguarded(StringRef Cell) {
  return Cell.starts_with("'") && needsGuard(Cell) ? Cell.drop_front() : Cell;
}

std::string csvText(StringRef Text) {
  std::string Field = needsGuard(Text) ? "'" : "";
  if (Text.find_first_of(",;\"\t\r\n") == StringRef::npos &&
      Text.trim() == Text)
    return Field += Text;
  for (char C : Text)
    Field.append(C == '"' ? 2 : 1, C);
  return '"' + Field + '"';
}

} // namespace impact
