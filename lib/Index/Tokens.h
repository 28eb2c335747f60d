// Source text that is known only by its tokens.

#ifndef CLANG_IMPACT_LIB_INDEX_TOKENS_H
#define CLANG_IMPACT_LIB_INDEX_TOKENS_H

#include "clang-impact/Index/Facts.h"

namespace impact {

struct TokenScan {
  Digest Tokens = 0;
  /// The file names of the text's #include directives.
  std::vector<StringRef> Includes;
};

TokenScan scanTokens(StringRef Text);

struct RawToken {
  /// The token's spelling, which points into the lexed text.
  StringRef Text;
  uint32_t Line = 0;
  /// Whether the token is the first of its line. A continued line is one line.
  bool StartsLine = false;
  bool IsName = false, IsKeyword = false;
};

std::vector<RawToken> lexTokens(StringRef Text);

/// Whether assembly takes in another file, which the index would not see.
bool assemblyReadsFiles(StringRef Text);
inline constexpr llvm::StringLiteral AssemblyReadsFiles =
    "its assembly uses .incbin or .include";

/// Returns the digest of assembly text, and adds to \p Uses a use of each word
/// that may be a symbol.
Digest scanAssembly(StringRef Text, std::vector<Use> &Uses);

} // namespace impact

#endif
