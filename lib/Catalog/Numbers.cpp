#include "Numbers.h"
#include "Csv.h"
#include "clang-impact/Catalog/Catalog.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>

namespace impact {

static constexpr StringRef Digits = "0123456789";

static bool isDigits(StringRef Text) { return Text.ltrim(Digits).empty(); }

/// The digits of a whole number, which may be in groups of three.
static std::optional<std::string> ungrouped(StringRef Text) {
  if (isDigits(Text))
    return Text.str();
  size_t Lead = Text.find_first_not_of(Digits);
  StringRef Mark = Text.drop_front(Lead).take_until(llvm::isDigit);
  if (Lead == 0 || Lead > 3 || Text[0] == '0' ||
      !llvm::is_contained({".", ",", " ", "'", "\u2019", "\u00A0", "\u202F"},
                          Mark))
    return std::nullopt;
  std::string Result = Text.take_front(Lead).str();
  for (StringRef Group : llvm::split(Text.substr(Lead + Mark.size()), Mark)) {
    if (Group.size() != 3 || !isDigits(Group))
      return std::nullopt;
    Result += Group;
  }
  return Result;
}

/// \p Number times \p Scale. Errors quote \p Text, of which it is the start.
static Expected<double> parseNumber(StringRef Text, StringRef Number,
                                    double Scale, DecimalMark Mark) {
  if (Number.size() > 1 &&
      (Number.starts_with("-") || Number.starts_with("\u2212")))
    return makeError("'" + Text + "' is negative; write 0 or more");
  Number.consume_front("+");
  StringRef Whole =
      Number.take_until([](char C) { return C == 'e' || C == 'E'; });
  StringRef Exponent = Number.drop_front(Whole.size()), Fraction;

  size_t Last = Whole.find_last_of(".,");
  if (Last != StringRef::npos && Whole.count(Whole[Last]) == 1) {
    Fraction = Whole.drop_front(Last + 1);
    std::optional<std::string> AsThousands = ungrouped(Whole);
    if (AsThousands && Exponent.empty() && Whole[Last] != char(Mark))
      return makeError("'" + Text + "' is ambiguous; write " + *AsThousands +
                       " for thousands, or " + Whole + "0 for a fraction");
    Whole = Whole.take_front(Last);
  }

  std::optional<std::string> Plain = ungrouped(Whole);
  double Value = 0;
  if (!Plain || !isDigits(Fraction) ||
      !llvm::to_float(*Plain + "." + Fraction + Exponent, Value) ||
      !std::isfinite(Value * Scale))
    return makeError("'" + Text +
                     "' is not a finite number; write one such as 90 or 1.5");
  return Value * Scale;
}

Expected<double> parseValue(StringRef Text, DecimalMark Mark) {
  return parseNumber(Text, Text, 1, Mark);
}

Expected<double> parseCost(StringRef Text, DecimalMark Mark) {
  StringRef Number = trimSpaces(Text);
  // Without a digit this is 0, and all of the text fails as a number.
  size_t End = Number.find_last_of("0123456789.") + 1;
  StringRef Unit = End ? trimSpaces(Number.drop_front(End)) : "";
  double Seconds = llvm::StringSwitch<double>(Unit.lower())
                       .Case("", 1)
                       .Case("ms", 1e-3)
                       .Case("s", 1)
                       .Case("m", 60)
                       .Case("h", 3600)
                       .Case("d", 8 * 3600)
                       .Default(0);
  if (Seconds == 0)
    return makeError("'" + Text + "' has the unknown unit '" + Unit +
                     "'; use ms, s, m, h, or d for a day of 8 hours");
  return parseNumber(Text, Number.take_front(End), Seconds, Mark);
}

Expected<double> parseCost(StringRef Text) {
  return parseCost(Text, DecimalMark::Point);
}

} // namespace impact
