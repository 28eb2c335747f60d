// Listens to the tokens that the parser gets.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_WATCHER_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_WATCHER_H

#include "llvm/ADT/FunctionExtras.h"

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace impact {

using TokenWatcher = llvm::unique_function<void(const clang::Token &)>;

/// Has \p PP call \p Watcher once with each token that it gives to the parser.
/// A watcher that \p PP has already goes on working.
void addTokenWatcher(clang::Preprocessor &PP, TokenWatcher Watcher);

} // namespace impact

#endif
