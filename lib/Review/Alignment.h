// The tokens of two versions of a file, and which of them are the same.

#ifndef CLANG_IMPACT_LIB_REVIEW_ALIGNMENT_H
#define CLANG_IMPACT_LIB_REVIEW_ALIGNMENT_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Index/TokenText.h"
#include "llvm/ADT/Sequence.h"

namespace impact {

/// Which of two versions something belongs to: the baseline, or the version
/// that is compared with it.
enum Side : uint8_t { Recorded, Other };

inline Side opposite(Side One) { return One == Recorded ? Other : Recorded; }

/// An index into the tokens of a file.
using TokenId = uint32_t;
inline constexpr TokenId NoToken = UINT32_MAX;

/// A text and its tokens.
class LexedFile {
public:
  explicit LexedFile(std::string Source)
      : Text(std::move(Source)), Tokens(lexWithPositions(Text)) {}
  LexedFile(const LexedFile &) = delete;

  TokenId size() const { return Tokens.size(); }
  /// Returns an empty token for an id that is out of range.
  const SourceToken &operator[](TokenId Id) const;
  /// Returns the first token that begins at \p Where or later, or size().
  TokenId find(Position Where) const;
  /// Returns the tokens that lie on \p Lines, wholly or in part.
  llvm::iota_range<TokenId> on(LineSpan Lines) const;
  /// Whether one of the tokens from \p First up to \p End is among \p Words.
  bool hasAny(TokenId First, TokenId End, ArrayRef<StringRef> Words) const;

private:
  std::string Text;
  std::vector<SourceToken> Tokens;
};

/// Pairs the tokens that two files have in common, as a diff would.
class Alignment {
public:
  /// Both files must outlive the alignment.
  Alignment(const LexedFile &OfRecorded, const LexedFile &OfOther);

  const LexedFile &file(Side Of) const { return *Files[Of]; }
  /// Returns the same token in the opposite file, or NoToken.
  TokenId partner(Side Of, TokenId Id) const {
    return Id < Partners[Of].size() ? Partners[Of][Id] : NoToken;
  }
  /// Whether the opposite file has the tokens from \p First to \p Last, both
  /// included, with no others between them.
  bool isKept(Side Of, TokenId First, TokenId Last) const;

private:
  const LexedFile *Files[2];
  std::vector<TokenId> Partners[2];
};

} // namespace impact

#endif
