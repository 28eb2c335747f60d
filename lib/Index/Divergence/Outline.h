// The declarations of a file, as far as a lexer can tell them apart.

#ifndef CLANG_IMPACT_LIB_INDEX_DIVERGENCE_OUTLINE_H
#define CLANG_IMPACT_LIB_INDEX_DIVERGENCE_OUTLINE_H

#include "clang-impact/Index/Facts.h"

namespace impact {

/// Something at the level of a namespace or a class, or a directive that is no
/// condition.
struct OutlineItem {
  enum class Shape : uint8_t {
    Function,
    /// A declaration that gives a name to a value or to a type.
    Definition,
    /// Any other declaration, such as a field.
    Other,
    Macro,
    AttributeMacro,
    /// A macro for nothing, a pragma or an inclusion.
    OtherDirective,
  };

  struct Word {
    std::string Text;
    uint32_t Line = 0;
  };

  bool isDirective() const {
    return Is == Shape::Macro || Is == Shape::AttributeMacro ||
           Is == Shape::OtherDirective;
  }
  LineSpan lines() const { return {Rows.front(), Rows.back()}; }

  /// The lines that have the item's tokens, in order.
  std::vector<uint32_t> Rows;
  /// A digest of the item's tokens. It also covers the place of a field, and
  /// what a pragma governs.
  Digest Tokens = 0;
  /// The names by which other text can come to depend on the item.
  std::vector<std::string> Declares;
  std::vector<Word> Names, Strings;
  /// The class that the item is a member of, if any.
  std::string Class;
  Shape Is = Shape::Other;
  /// Whether the item is a function whose callers may well branch on its
  /// result.
  bool Decides = false;
  /// Whether the item is an #undef.
  bool Undefines = false;
};

/// Whether \p Line lies in one of \p Spans, which must be in order.
bool isAmong(uint32_t Line, ArrayRef<LineSpan> Spans);

/// Returns the items of what is left of \p Text without the \p Skipped lines.
std::vector<OutlineItem> outline(StringRef Text, ArrayRef<LineSpan> Skipped);

} // namespace impact

#endif
