// Text of the project that this parse left out but another compiler or
// configuration may build.

#ifndef CLANG_IMPACT_LIB_INDEX_SKIPPEDTEXT_H
#define CLANG_IMPACT_LIB_INDEX_SKIPPEDTEXT_H

#include "SourceView.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace impact {

class SkippedText {
public:
  /// Starts to listen to \p PP.
  SkippedText(clang::Preprocessor &PP, SourceView &View);

  /// Call once, after the parse.
  void finish();

  /// Adds what was skipped within the definition of the function \p Name. Gives
  /// the names in that, and in what may be another definition of it.
  std::vector<StringRef> addTo(clang::SourceRange Definition, StringRef Name,
                               Hasher &Fingerprint) const;

  bool isNamed(StringRef Name) const { return Named.contains(Name); }
  /// Whether it is in a header of the project that only skipped text includes.
  bool isInUnreadHeader(StringRef Name) const { return Unread.contains(Name); }

  using FunctionLines = std::map<std::string, std::vector<LineSpan>>;
  /// The project's files that the unit read, skipped includes among them.
  std::vector<Shared<FileFacts>> describeFiles(FunctionLines Functions) const;

private:
  class Listener;
  struct Span {
    unsigned Begin, End;
  };
  struct Inclusion {
    clang::FileID File;
    std::vector<Span> Skipped;
    /// Where the conditions of its #if directives are.
    std::vector<unsigned> Conditions;
    /// From each #if to its #endif, the inner ones first.
    std::vector<Span> Chains;
  };
  struct Passage {
    LineSpan Lines;
    Digest Tokens;
    /// These are keys of Named.
    std::vector<StringRef> Names;
    /// The lines from the #if to the #endif of the chain that it is a branch
    /// of.
    LineSpan Chain;
  };

  Inclusion *inclusionAt(clang::SourceLocation Loc);
  void addPassage(StringRef Path, const Inclusion &In, Span Where);
  bool dependsOnCompiler(StringRef Condition, StringRef Path);
  void scan(StringRef Text, StringRef Path, llvm::StringSet<> &Seen,
            Hasher &Tokens, std::vector<StringRef> &Names);
  std::string findInclude(StringRef Name, StringRef Includer);

  clang::Preprocessor &PP;
  SourceView &View;
  std::map<std::string, std::vector<Inclusion>, std::less<>> Inclusions;
  /// Has an entry for every file that was read.
  std::map<std::string, std::vector<Passage>, std::less<>> Passages;
  llvm::StringSet<> Named, Unread;
};

} // namespace impact

#endif
