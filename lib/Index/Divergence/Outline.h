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
    /// It gives a name to a value or to a type.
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

  /// The lines that have its tokens, in order.
  std::vector<uint32_t> Rows;
  /// Also of the place of a field, and of what a pragma governs.
  Digest Tokens = 0;
  /// The names by which other text can come to depend on it.
  std::vector<std::string> Declares;
  std::vector<Word> Names, Strings;
  /// The class that it is a member of, if any.
  std::string Class;
  Shape Is = Shape::Other;
  /// It is a function whose callers may well branch on its result.
  bool Decides = false;
};

/// \p Spans are in order.
bool isAmong(uint32_t Line, ArrayRef<LineSpan> Spans);

/// Of the text that is left without the \p Skipped lines.
std::vector<OutlineItem> outline(StringRef Text, ArrayRef<LineSpan> Skipped);

} // namespace impact

#endif
