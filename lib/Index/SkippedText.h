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

  /// Adds what was skipped within a function's definition.
  void addWithin(clang::SourceRange Definition, Hasher &Fingerprint,
                 std::vector<Use> &Uses) const;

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
  };
  struct Passage {
    LineSpan Lines;
    Digest Tokens;
    std::vector<Use> Uses;
  };

  Inclusion *inclusionAt(clang::SourceLocation Loc);
  void addPassage(StringRef Path, clang::FileID File, Span Where);
  bool dependsOnCompiler(StringRef Condition, StringRef Path);
  void scan(StringRef Text, StringRef Path, llvm::StringSet<> &Seen,
            Hasher &Tokens, std::vector<Use> &Uses);
  std::string findInclude(StringRef Name, StringRef Includer);

  clang::Preprocessor &PP;
  SourceView &View;
  std::map<std::string, std::vector<Inclusion>, std::less<>> Inclusions;
  /// Has an entry for every file that was read.
  std::map<std::string, std::vector<Passage>, std::less<>> Passages;
};

} // namespace impact

#endif
