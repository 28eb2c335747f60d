// Keeps the blocks of finished tests on disk until the baseline is written.

#ifndef CLANG_IMPACT_LIB_RECORD_BLOCKSHELF_H
#define CLANG_IMPACT_LIB_RECORD_BLOCKSHELF_H

#include "clang-impact/Coverage/BlockBits.h"

namespace impact {

class BlockShelf {
public:
  /// Makes an empty shelf, whose file is in \p Folder, but has no name there.
  explicit BlockShelf(StringRef Folder);
  BlockShelf(const BlockShelf &) = delete;
  ~BlockShelf();

  /// Stores \p Blocks and returns the ticket for take(), which reports any
  /// failure.
  uint64_t put(const BlockSet &Blocks);
  Expected<BlockBits> take(uint64_t Ticket) const;

private:
  std::string Folder;
  int File = -1;
  /// Where the item of each ticket begins, and where the last one ends.
  std::vector<uint64_t> Bounds = {0};
  std::error_code Fault;
};

} // namespace impact

#endif
