// Source text that is known only by its tokens.

#ifndef CLANG_IMPACT_LIB_INDEX_TOKENS_H
#define CLANG_IMPACT_LIB_INDEX_TOKENS_H

#include "clang-impact/Index/Facts.h"

namespace impact {

struct TokenScan {
  Digest Tokens = 0;
  /// These point into the text that was scanned.
  std::vector<StringRef> Identifiers;
  /// The file names of its #include directives.
  std::vector<StringRef> Includes;
};

TokenScan scanTokens(StringRef Text);

/// Whether assembly takes in another file, which the index would not see.
bool assemblyReadsFiles(StringRef Text);
inline constexpr llvm::StringLiteral AssemblyReadsFiles =
    "its assembly uses .incbin or .include";

/// The digest of assembly text. Adds a use of each word that may be a symbol.
Digest scanAssembly(StringRef Text, std::vector<Use> &Uses);

} // namespace impact

#endif
