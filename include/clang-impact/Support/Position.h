// A place in a source file.

#ifndef CLANG_IMPACT_SUPPORT_POSITION_H
#define CLANG_IMPACT_SUPPORT_POSITION_H

#include <compare>
#include <cstdint>

namespace impact {

/// A line and a column. Both count from 1, the column in bytes. Line 0 stands
/// for no position.
struct Position {
  uint32_t Line = 0, Column = 0;

  auto operator<=>(const Position &) const = default;
  static constexpr bool FixedFields = true;
  void fields(auto &Visit) { Visit(Line, Column); }
};

} // namespace impact

#endif
