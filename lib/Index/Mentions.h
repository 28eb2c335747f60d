// What the names in skipped text may stand for.

#ifndef CLANG_IMPACT_LIB_INDEX_MENTIONS_H
#define CLANG_IMPACT_LIB_INDEX_MENTIONS_H

#include "SkippedText.h"

namespace clang {
class DeclContext;
class NamedDecl;
} // namespace clang

namespace impact {

class Mentions {
public:
  /// Looks through the project's declarations in \p Unit.
  Mentions(const clang::DeclContext *Unit, const SkippedText &Skipped,
           SourceView &View);

  /// Adds a use of each symbol that \p Name may mean: any that is no member,
  /// and the members of the classes that the unit can see.
  void addUses(StringRef Name, std::vector<Use> &Uses) const;

  /// The functions, variables and enumerators called \p Name, which nothing but
  /// the skipped text may use.
  std::vector<const clang::NamedDecl *> declarations(StringRef Name) const {
    return Declarations.lookup(Name);
  }

private:
  void search(const clang::DeclContext *Context);

  const SkippedText &Skipped;
  SourceView &View;
  llvm::StringMap<std::vector<Digest>> Members;
  llvm::StringMap<std::vector<const clang::NamedDecl *>> Declarations;
};

} // namespace impact

#endif
