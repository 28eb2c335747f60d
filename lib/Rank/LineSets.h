// Counts the lines and finds the classes that the paper's model is defined on.

#ifndef CLANG_IMPACT_LIB_RANK_LINESETS_H
#define CLANG_IMPACT_LIB_RANK_LINESETS_H

#include "clang-impact/Coverage/Lines.h"
#include "clang-impact/Rank/Ranking.h"

namespace impact {

class LineSets {
public:
  explicit LineSets(const RankingRequest &Request);

  /// Stores in \p Result the classes that \p Blocks run, and under the paper's
  /// model their numbers of lines. Returns whether they hold a changed line.
  bool measure(const BlockBits &Blocks, Measures &Result) const;

  ChangeSize Size;

private:
  /// What is known of the blocks in one word of BlockBits, as masks of its
  /// bits.
  struct WordFacts {
    /// The blocks that hold a changed line.
    uint32_t Changed = 0;
    /// For each class, the blocks that have a line in one of its methods.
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
  /// The number of each path among the files of the coverage map.
  llvm::StringMap<uint32_t> FileNumbers;
  /// For each of those files, how many lines it has and which of them changed.
  std::vector<uint32_t> Lengths;
  std::vector<std::vector<uint32_t>> Changed;
  std::vector<WordFacts> Words;
};

} // namespace impact

#endif
