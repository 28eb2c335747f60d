// Coverage turned round: for each block, the tests that entered it.

#ifndef CLANG_IMPACT_BASELINE_TESTSBYBLOCK_H
#define CLANG_IMPACT_BASELINE_TESTSBYBLOCK_H

#include "clang-impact/Coverage/BlockBits.h"

namespace impact {

/// The tests that entered each block. Tests go by their numbers in declared
/// order.
struct TestsByBlock {
  /// Consecutive tests that entered the same blocks of one word of BlockBits.
  struct Run {
    uint32_t First = 0, Count = 0, Bits = 0;

    bool operator==(const Run &) const = default;
    static constexpr bool FixedFields = true;
    void fields(auto &Visit) { Visit(First, Count, Bits); }
  };
  /// The runs of one word, in ascending order of their tests.
  using Runs = std::vector<Run>;

  /// Adds \p Test, which must come after all that \p Word has.
  static void append(Runs &Word, uint32_t Test, uint32_t Bits);
  /// The tests that have any of \p Bits in \p Word, in ascending order.
  static std::vector<uint32_t> testsIn(const Runs &Word, uint32_t Bits);

  /// Adds \p Test, which must come after all that were added before.
  void add(uint32_t Test, const BlockBits &Blocks);
  /// The tests that entered any of \p Blocks, ascending and without repeats.
  std::vector<uint32_t> testsEntering(ArrayRef<BlockId> Blocks) const;
  bool isEntered(BlockId Block) const;

  /// The runs of each word, by the number of the word. No test has a word
  /// beyond these.
  std::vector<Runs> Words;
};

} // namespace impact

#endif
