// The files of the project that the preprocessor reads, and the lines in them
// that it skips.

#ifndef CLANG_IMPACT_LIB_INDEX_FILESREAD_H
#define CLANG_IMPACT_LIB_INDEX_FILESREAD_H

#include "SourceView.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace impact {

/// By file, the lines of its function definitions.
using FunctionLines = std::map<std::string, std::vector<LineSpan>>;

/// FileFacts::Bodies and FileFacts::Pinned, by the path of the file.
struct BodyFacts {
  std::map<std::string, std::vector<BodySpan>> Bodies;
  std::map<std::string, std::vector<LineSpan>> Pinned;
};

class FilesRead {
public:
  /// Starts to listen to \p PP.
  FilesRead(clang::Preprocessor &PP, SourceView &View);

  /// Returns the facts of each file that was read, sorted by path.
  std::vector<Shared<FileFacts>> describe(FunctionLines Functions,
                                          BodyFacts Code) const;

private:
  class Listener;

  /// For each time that a file was included, what was skipped, in order.
  std::map<std::string, std::map<clang::FileID, std::vector<LineSpan>>> Skipped;
};

} // namespace impact

#endif
