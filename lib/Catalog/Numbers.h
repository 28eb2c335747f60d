// Numbers and costs as people in different countries write them.

#ifndef CLANG_IMPACT_LIB_CATALOG_NUMBERS_H
#define CLANG_IMPACT_LIB_CATALOG_NUMBERS_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// The mark that is known to start a fraction. Either mark is accepted anyway
/// where it cannot be one that groups thousands: this decides only what "1.234"
/// and "1,234" mean.
enum class DecimalMark : char { Unknown, Point = '.', Comma = ',' };

/// These read a cell of the column `value`, and a cost in seconds. Neither
/// accepts a negative number.
Expected<double> parseValue(StringRef Text, DecimalMark Mark);
Expected<double> parseCost(StringRef Text, DecimalMark Mark);

} // namespace impact

#endif
