// Lists of patterns for paths and for names.

#ifndef CLANG_IMPACT_PROJECT_GLOBS_H
#define CLANG_IMPACT_PROJECT_GLOBS_H

#include "clang-impact/Support/Roots.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <string>
#include <vector>

namespace impact {

/// Patterns for test and symbol names. `*` is any text, `?` any character, and
/// all else stands for itself, since names hold brackets and backslashes.
class NameGlobs {
public:
  void add(StringRef Pattern);
  bool matches(StringRef Name) const;
  bool empty() const { return Globs.empty(); }

private:
  struct Glob {
    /// The pattern's text, kept because Compiled points into it.
    std::shared_ptr<std::string> Text;
    llvm::GlobPattern Compiled;
  };
  std::vector<Glob> Globs;
};

/// Patterns for portable paths, as in .gitignore: `*` stops at a slash and `**`
/// does not, a pattern without a slash matches at any depth, a folder matches
/// all below it, and `!` takes back what an earlier pattern matched. Only a
/// pattern that starts with "<build>" matches in the build folder, and none
/// matches outside the roots.
class Globs {
public:
  /// Appends the rule \p Pattern. Fails if it is malformed.
  Error add(StringRef Pattern);
  bool matches(StringRef Portable) const;
  bool empty() const { return Rules.empty(); }

private:
  struct Rule;
  std::vector<std::shared_ptr<const Rule>> Rules;
};

} // namespace impact

#endif
