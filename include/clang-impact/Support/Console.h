// How the library tells the user what it is doing. Only tools/ prints.

#ifndef CLANG_IMPACT_SUPPORT_CONSOLE_H
#define CLANG_IMPACT_SUPPORT_CONSOLE_H

#include "clang-impact/Support/LLVM.h"

namespace impact {

/// Takes messages from any thread. This base class drops them.
class Console {
public:
  virtual ~Console() = default;

  virtual void note(const Twine &Message) {}
  virtual void warn(const Twine &Message) {}
  /// Passes on the output of another program, such as the build, unchanged.
  virtual void relay(StringRef Output) {}
  /// Announces work that cannot be counted, such as "Ranking". The step lasts
  /// until the next step or result. An empty name says that nothing is going
  /// on.
  virtual void step(StringRef Name) {}
  /// Reports that \p Done of \p Total items of \p Step, such as "Indexing", are
  /// finished.
  virtual void progress(StringRef Step, size_t Done, size_t Total) {}
};

} // namespace impact

#endif
