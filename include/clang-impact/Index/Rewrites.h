// Small edits of the source text, to try the selection and the order with.

#ifndef CLANG_IMPACT_INDEX_REWRITES_H
#define CLANG_IMPACT_INDEX_REWRITES_H

#include "clang-impact/Index/Index.h"
#include <set>

namespace impact {

struct Rewrite {
  enum class Kind : uint8_t {
    Condition,
    Operator,
    Statement,
    Constant,
    Enumerator,
    Macro,
    DefaultArgument,
    MemberInitializer,
    /// The edit alters the code of a function, but not what the code does. All
    /// other kinds are faults.
    Harmless,
  };

  /// The portable path of the file to edit.
  std::string File;
  /// The bytes that Text replaces, and their lines.
  uint32_t Offset = 0, Length = 0;
  LineSpan Lines;
  std::string Text;
  Kind What = Kind::Harmless;

  auto operator<=>(const Rewrite &) const = default;
};

/// Returns the rewrites of the files \p Wanted, sorted. Each file is seen
/// through the smallest unit that includes it. \p Units is the index of
/// \p Commands.
std::vector<Rewrite> findRewrites(ArrayRef<CompileCommand> Commands,
                                  const Index &Units,
                                  const std::set<std::string> &Wanted,
                                  const Roots &Paths, unsigned Jobs,
                                  Console &Log);

} // namespace impact

#endif
