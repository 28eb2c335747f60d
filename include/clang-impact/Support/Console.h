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
  /// The output of another program, such as the build, to pass on unchanged.
  virtual void relay(StringRef Output) {}
  /// Work that cannot be counted, such as "Ranking", has begun. It lasts until
  /// the next step or result. With an empty name, nothing is going on.
  virtual void step(StringRef Name) {}
  /// \p Done of \p Total items of \p Step, such as "Indexing", are finished.
  virtual void progress(StringRef Step, size_t Done, size_t Total) {}
};

} // namespace impact

#endif
