// C or C++ text, without its comments and layout.

#ifndef CLANG_IMPACT_INDEX_TOKENTEXT_H
#define CLANG_IMPACT_INDEX_TOKENTEXT_H

#include "clang-impact/Support/LLVM.h"
#include "clang-impact/Support/Position.h"
#include <vector>

namespace impact {

/// Tells whether an edit alters the tokens of a text. It lexes the text once,
/// and then answers for any number of edits. Lines count from 0.
class TokenText {
public:
  explicit TokenText(StringRef Text);

  StringRef lines(size_t First, size_t Count) const;
  bool hasTokens(size_t Line) const { return Coded[Line]; }
  /// Whether the tokens change if \p New replaces the \p Count lines from
  /// \p First on.
  bool isAlteredBy(size_t First, size_t Count, StringRef New) const;

private:
  size_t offsetOf(size_t Line) const {
    return Line < Lines.size() ? Lines[Line] : Text.size();
  }

  StringRef Text;
  /// Where each line starts, and each token that is the first of its line. A
  /// lexer can start afresh at the latter.
  std::vector<size_t> Lines, Leaders;
  std::vector<bool> Coded;
};

struct SourceToken {
  /// Points into the text that was lexed.
  StringRef Text;
  Position Begin;
  /// Whether it is an identifier other than a keyword.
  bool IsName = false;
  /// Whether it is the # of a directive, and whether it is any part of one.
  bool StartsDirective = false, InDirective = false;
};

/// Returns the tokens of \p Text without preprocessing it.
std::vector<SourceToken> lexWithPositions(StringRef Text);

} // namespace impact

#endif
