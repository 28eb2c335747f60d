// Matches the names of tests to the glob of a registration.

#ifndef CLANG_IMPACT_LIB_SELECT_NAMEPATTERN_H
#define CLANG_IMPACT_LIB_SELECT_NAMEPATTERN_H

#include "llvm/Support/GlobPattern.h"

namespace impact {

/// A predicate on names. A glob that cannot be read matches every name. The
/// glob's text must outlive the pattern.
class NamePattern {
public:
  explicit NamePattern(llvm::StringRef Glob)
      : Pattern(llvm::expectedToOptional(
            llvm::GlobPattern::create(Glob, MostAlternatives))) {}

  bool operator()(llvm::StringRef Name) const {
    return !Pattern || Pattern->match(Name);
  }

private:
  static constexpr size_t MostAlternatives = 4;
  std::optional<llvm::GlobPattern> Pattern;
};

} // namespace impact

#endif
