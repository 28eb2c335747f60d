// Clang's source locations as the project's files and lines.

#ifndef CLANG_IMPACT_LIB_INDEX_SOURCEVIEW_H
#define CLANG_IMPACT_LIB_INDEX_SOURCEVIEW_H

#include "FileCache.h"
#include "clang/Basic/SourceManager.h"
#include <deque>

namespace impact {

/// Maps Clang's locations to portable paths and lines. A location in a macro
/// counts as the place where the outermost one is used.
class SourceView {
public:
  SourceView(const clang::SourceManager &SM, FileCache &Files)
      : SM(SM), Files(Files) {}

  /// Returns the portable path of the file that holds \p Loc, or "" outside the
  /// project.
  StringRef fileOf(clang::SourceLocation Loc) {
    return fileOf(SM.getFileID(SM.getExpansionLoc(Loc)));
  }
  StringRef fileOf(clang::FileID File) {
    if (File.isInvalid())
      return "";
    auto [Known, New] = Paths.try_emplace(File);
    if (!New)
      return Known->second;
    if (clang::OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File)) {
      llvm::SmallString<256> Name(Entry->getName());
      SM.getFileManager().makeAbsolutePath(Name);
      std::string Path = Files.identify(Name);
      if (!Roots::isOutside(Path))
        Known->second = Storage.emplace_back(std::move(Path));
    }
    return Known->second;
  }
  bool isInProject(clang::SourceLocation Loc) { return !fileOf(Loc).empty(); }

  Position positionOf(clang::SourceLocation FileLoc) const {
    auto [File, Offset] = SM.getDecomposedLoc(FileLoc);
    return {SM.getLineNumber(File, Offset), SM.getColumnNumber(File, Offset)};
  }
  LineSpan linesOf(clang::SourceRange Range) const {
    clang::CharSourceRange Written = SM.getExpansionRange(Range);
    uint32_t First = SM.getExpansionLineNumber(Written.getBegin());
    return {First,
            std::max(First, SM.getExpansionLineNumber(Written.getEnd()))};
  }

  const clang::SourceManager &SM;
  FileCache &Files;

private:
  llvm::DenseMap<clang::FileID, StringRef> Paths;
  std::deque<std::string> Storage;
};

} // namespace impact

#endif
