// Pieces of the text that build systems write.

#ifndef CLANG_IMPACT_PROJECT_TEXT_H
#define CLANG_IMPACT_PROJECT_TEXT_H

#include "clang-impact/Support/LLVM.h"
#include "llvm/Support/JSON.h"
#include <string>
#include <vector>

namespace impact {

/// The words of a command line, by the quoting rules of a POSIX shell.
std::vector<std::string> splitCommand(StringRef Line);

/// Parses \p Text as JSON. An error names \p Path and the line.
Expected<llvm::json::Value> parseJSON(StringRef Path, StringRef Text);

} // namespace impact

#endif
