// Source text that is known only by its tokens.

#ifndef CLANG_IMPACT_LIB_INDEX_TOKENS_H
#define CLANG_IMPACT_LIB_INDEX_TOKENS_H

#include "clang-impact/Index/Facts.h"

namespace impact {

struct TokenScan {
  Digest Tokens = 0;
  /// The file names of its #include directives.
  std::vector<StringRef> Includes;
};

TokenScan scanTokens(StringRef Text);

struct RawToken {
  /// It points into the text.
  StringRef Text;
  uint32_t Line = 0;
  /// A continued line is one line.
  bool StartsLine = false;
  bool IsName = false, IsKeyword = false;
};

std::vector<RawToken> lexTokens(StringRef Text);

/// Whether assembly takes in another file, which the index would not see.
bool assemblyReadsFiles(StringRef Text);
inline constexpr llvm::StringLiteral AssemblyReadsFiles =
    "its assembly uses .incbin or .include";

/// The digest of assembly text. Adds a use of each word that may be a symbol.
Digest scanAssembly(StringRef Text, std::vector<Use> &Uses);

} // namespace impact

#endif
