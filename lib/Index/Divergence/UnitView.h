// One version of a unit, as Clang has parsed it and as the tested build reads
// it.

#ifndef CLANG_IMPACT_LIB_INDEX_DIVERGENCE_UNITVIEW_H
#define CLANG_IMPACT_LIB_INDEX_DIVERGENCE_UNITVIEW_H

#include "../FileCache.h"
#include "Outline.h"
#include "clang-impact/Index/Divergence.h"

namespace impact {

using FileList = std::vector<Shared<FileFacts>>;

const FileFacts *findFile(const FileList &Files, StringRef Path);

/// The files of the baseline or of the work tree, as the tested build has them.
/// It may be used from several threads.
class TreeVersion {
public:
  TreeVersion(const Roots &Paths, FileCache::Texts Given)
      : Overlay(std::move(Given)), Files(Paths, Overlay) {}

  ArrayRef<OutlineItem> outlineOf(const FileFacts &File);

  const FileCache::Texts Overlay;
  FileCache Files;

private:
  std::mutex Lock;
  std::map<std::pair<std::string, std::vector<LineSpan>>,
           std::vector<OutlineItem>>
      Outlines;
};

std::vector<DivergentText> findDivergentTexts(const UnitFacts &Parsed,
                                              const FileList &Tested,
                                              TreeVersion &Texts);

} // namespace impact

#endif
