#include "clang-impact/Baseline/TestsByBlock.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/Sequence.h"

namespace impact {

void TestsByBlock::append(Runs &Word, uint32_t Test, uint32_t Bits) {
  if (!Word.empty() && Word.back().Bits == Bits &&
      Word.back().First + Word.back().Count == Test)
    ++Word.back().Count;
  else
    Word.push_back({Test, 1, Bits});
}

std::vector<uint32_t> TestsByBlock::testsIn(const Runs &Word, uint32_t Bits) {
  std::vector<uint32_t> Tests;
  for (const Run &Each : Word)
    if (Each.Bits & Bits)
      llvm::append_range(Tests, llvm::seq(Each.First, Each.First + Each.Count));
  return Tests;
}

void TestsByBlock::add(uint32_t Test, const BlockBits &Blocks) {
  for (auto [Number, Bits] : Blocks.Words) {
    if (Number >= Words.size())
      Words.resize(size_t(Number) + 1);
    append(Words[Number], Test, Bits);
  }
}

std::vector<uint32_t>
TestsByBlock::testsEntering(ArrayRef<BlockId> Blocks) const {
  BlockSet Sorted = Blocks;
  sortUnique(Sorted);
  BlockBits Asked = BlockBits::of(Sorted);
  std::vector<uint32_t> Tests;
  for (auto [Number, Bits] : Asked.Words) {
    if (Number >= Words.size())
      break;
    std::vector<uint32_t> Both;
    std::ranges::set_union(Tests, testsIn(Words[Number], Bits),
                           std::back_inserter(Both));
    Tests = std::move(Both);
  }
  return Tests;
}

bool TestsByBlock::isEntered(BlockId Block) const {
  BlockBits::Word Own = BlockBits::Word::of(Block);
  return Own.Number < Words.size() &&
         llvm::any_of(
             Words[Own.Number],
             [&](const Run &Each) { return Each.Bits & Own.Bits; });
}

} // namespace impact
