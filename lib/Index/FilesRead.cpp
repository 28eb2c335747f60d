#include "FilesRead.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace impact {

class FilesRead::Listener : public PPCallbacks {
public:
  Listener(FilesRead &Owner, SourceView &View) : Owner(Owner), View(View) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      skippedIn(File);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation Last) override {
    std::vector<LineSpan> *Spans =
        skippedIn(View.SM.getFileID(Range.getBegin()));
    if (!Spans)
      return;
    // The range begins and ends with a directive, and those are not skipped.
    LineSpan Lines{View.positionOf(Range.getBegin()).Line + 1,
                   View.positionOf(Last).Line - 1};
    if (Lines.First <= Lines.Last)
      Spans->push_back(Lines);
  }

private:
  std::vector<LineSpan> *skippedIn(FileID File) {
    StringRef Path = View.fileOf(File);
    return Path.empty() ? nullptr : &Owner.Skipped[Path.str()][File];
  }

  FilesRead &Owner;
  SourceView &View;
};

FilesRead::FilesRead(Preprocessor &PP, SourceView &View) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this, View));
}

static std::vector<LineSpan> common(ArrayRef<LineSpan> A,
                                    ArrayRef<LineSpan> B) {
  std::vector<LineSpan> Both;
  for (LineSpan One : A)
    for (LineSpan Other : B)
      if (One.overlaps(Other))
        Both.push_back(
            {std::max(One.First, Other.First), std::min(One.Last, Other.Last)});
  return Both;
}

std::vector<Shared<FileFacts>> FilesRead::describe(FunctionLines Functions,
                                                   BodyFacts Code) const {
  std::vector<Shared<FileFacts>> Files;
  for (const auto &[Path, Inclusions] : Skipped) {
    FileFacts Facts{.Path = Path,
                    .Functions = std::move(Functions[Path]),
                    .Parsed = true,
                    .SkippedLines = Inclusions.begin()->second,
                    .Bodies = std::move(Code.Bodies[Path]),
                    .Pinned = std::move(Code.Pinned[Path])};
    sortUnique(Facts.Functions);
    for (const auto &Later : llvm::drop_begin(Inclusions))
      Facts.SkippedLines = common(Facts.SkippedLines, Later.second);
    Files.push_back(std::make_shared<FileFacts>(std::move(Facts)));
  }
  return Files;
}

} // namespace impact
