// Counts the sets of the paper's model.

#ifndef CLANG_IMPACT_LIB_RANK_LINESETS_H
#define CLANG_IMPACT_LIB_RANK_LINESETS_H

#include "clang-impact/Coverage/Lines.h"
#include "clang-impact/Rank/Ranking.h"

namespace impact {

class LineSets {
public:
  explicit LineSets(const RankingRequest &Request);

  /// Sets the classes, and for the paper's model the lines. Returns whether one
  /// of those changed.
  bool measure(const BlockBits &Blocks, Measures &Result) const;

  ChangeSize Size;

private:
  /// Of the blocks of one word of BlockBits.
  struct WordFacts {
    /// Those with a changed line, and those with a line in a method of a class.
    uint32_t Changed = 0;
    llvm::SmallVector<std::pair<ClassId, uint32_t>, 2> Classes;
  };

  void markChanged(const RankingRequest &Request);
  void markClasses(const RankingRequest &Request);
  bool isChanged(SourceLine Where) const {
    return llvm::binary_search(Changed[Where.File], Where.Line);
  }

  std::set<std::string> Files;
  LineTable Table;
  bool CountsLines;
  /// The rest is by file of the coverage map: its number for a path, the number
  /// of its lines, and those that changed.
  llvm::StringMap<uint32_t> FileNumbers;
  std::vector<uint32_t> Lengths;
  std::vector<std::vector<uint32_t>> Changed;
  std::vector<WordFacts> Words;
};

} // namespace impact

#endif
