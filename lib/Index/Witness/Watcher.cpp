// Returns the token watcher of \p PP. A preprocessor has room for one watcher
// and no way to ask for it. Clang's coverage mapping sets one, without which
// its skipped regions are wrong.

#include "Watcher.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace impact {
namespace {

TokenWatcher &watcherOf(Preprocessor &PP);

/// Defines watcherOf(), by the rule that an explicit instantiation may name a
/// private member.
template <TokenWatcher Preprocessor::*Member> struct WatcherAccess {
  friend TokenWatcher &watcherOf(Preprocessor &PP) { return PP.*Member; }
};
template struct WatcherAccess<&Preprocessor::OnToken>;

} // namespace

void addTokenWatcher(Preprocessor &PP, TokenWatcher Watcher) {
  PP.setTokenWatcher([&PP, Earlier = std::move(watcherOf(PP)),
                      Watcher = std::move(Watcher),
                      Count = PP.getTokenCount()](const Token &Next) mutable {
    if (Earlier)
      Earlier(Next);
    // The coverage mapping also asks for the tokens of directives and of macro
    // calls, which the count leaves out.
    if (std::exchange(Count, PP.getTokenCount()) != PP.getTokenCount())
      Watcher(Next);
  });
}

} // namespace impact
