// The blocks of one test, in the form in which those of all tests are kept.

#ifndef CLANG_IMPACT_COVERAGE_BLOCKBITS_H
#define CLANG_IMPACT_COVERAGE_BLOCKBITS_H

#include "clang-impact/Coverage/Blocks.h"
#include <bit>

namespace impact {

/// The words of a bitmap that are not zero. A test enters blocks in clusters,
/// so this takes a fifth of the room of their ids, and a pass over all tests
/// goes by words. llvm::SparseBitVector would allocate for each word.
struct BlockBits {
  static constexpr uint32_t Width = 32;

  struct Word {
    uint32_t Number = 0, Bits = 0;

    static Word of(BlockId Block) {
      return {Block / Width, 1U << Block % Width};
    }
    void forEach(auto Visit) const {
      for (uint32_t Rest = Bits; Rest; Rest &= Rest - 1)
        Visit(Number * Width + std::countr_zero(Rest));
    }
    bool operator==(const Word &) const = default;
    static constexpr bool FixedFields = true;
    void fields(auto &Visit) { Visit(Number, Bits); }
  };

  /// Returns the bitmap of \p Blocks, which must ascend.
  static BlockBits of(ArrayRef<BlockId> Blocks) {
    BlockBits Result;
    for (BlockId Block : Blocks)
      if (Word Own = Word::of(Block);
          Result.Words.empty() || Result.Words.back().Number != Own.Number)
        Result.Words.push_back(Own);
      else
        Result.Words.back().Bits |= Own.Bits;
    Result.Words.shrink_to_fit();
    return Result;
  }

  BlockSet ids() const {
    BlockSet Blocks;
    for (Word Each : Words)
      Each.forEach([&](BlockId Block) { Blocks.push_back(Block); });
    return Blocks;
  }

  /// How many words a bitmap of all the blocks of \p Map needs.
  static size_t wordsIn(const CoverageMap &Map) {
    return Map.blockCount() / Width + 1;
  }

  bool operator==(const BlockBits &) const = default;
  void fields(auto &Visit) { Visit(Words); }

  /// The words that are not zero, in ascending order of their numbers.
  std::vector<Word> Words;
};

} // namespace impact

#endif
