// Values and names that depend on where code stands rather than on what it
// says: those made from __LINE__, __COUNTER__, __FILE__ and their like.

#ifndef CLANG_IMPACT_LIB_INDEX_VOLATILE_H
#define CLANG_IMPACT_LIB_INDEX_VOLATILE_H

#include "clang-impact/Support/Digest.h"
#include "clang/Basic/SourceLocation.h"
#include <optional>
#include <set>

namespace clang {
class Preprocessor;
} // namespace clang

namespace impact {

class VolatileTokens {
public:
  /// Starts to listen to \p PP.
  explicit VolatileTokens(clang::Preprocessor &PP);

  /// Whether the literal token at \p Loc is the value of such a macro, as it
  /// is or made into a string.
  bool isVolatile(clang::SourceLocation Loc) const;

  /// If the name at \p Loc may have been made with such a macro, a digest to
  /// stand for it: of its letters and of the macro call that made it.
  std::optional<Digest> standIn(StringRef Name, clang::SourceLocation Loc);

  /// The text of the outermost macro call that \p Loc is in.
  StringRef macroCall(clang::SourceLocation Loc) const;

private:
  class Listener;

  /// Whether such a macro was expanded in the macro call that \p Loc is in.
  bool isInVolatileCall(clang::SourceLocation Loc) const;

  clang::Preprocessor &PP;
  /// Where in a file such macros were expanded.
  std::set<clang::SourceLocation> Expansions;
};

} // namespace impact

#endif
