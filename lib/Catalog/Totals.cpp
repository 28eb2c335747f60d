#include "Totals.h"
#include "Csv.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {

static bool isLabel(StringRef Text) {
  static constexpr StringRef Labels[] = {
      "total",         "totals",         "grand total",   "subtotal",
      "sub-total",     "sub total",      "sum",           "average",
      "summe",         "zwischensumme",  "gesamt",        "gesamtsumme",
      "ergebnis",      "gesamtergebnis", "somme",         "sous-total",
      "total général", "suma",           "total general", "total geral",
      "totale",        "totaal",         "summa",         "razem",
      "Итого",         "Итог",           "Всего",         "合計",
      "集計",          "合计",           "总计",          "汇总",
      "합계"};
  return llvm::any_of(
      Labels, [&](StringRef Label) { return Text.equals_insensitive(Label); });
}

bool labelsTotals(StringRef Cell, function_ref<bool(StringRef)> IsGroup) {
  Cell = trimSpaces(Cell.rtrim(':'));
  auto [Before, Last] = Cell.rsplit(' ');
  auto [First, After] = Cell.split(' ');
  return isLabel(Cell) || (isLabel(Last) && IsGroup(Before)) ||
         (isLabel(First) && IsGroup(After));
}

} // namespace impact
