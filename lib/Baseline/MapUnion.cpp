#include "MapUnion.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Sorted.h"
#include <numeric>

namespace impact {

/// A digest of all that is in \p F but its place in a map.
static Digest contentOf(const Function &F) {
  return digestOf(encode(F.Identity, F.LinkName, F.Blocks, F.Regions));
}

BlockBits MapPlacement::move(const BlockBits &Entered) const {
  BlockSet Ids = Entered.ids();
  for (BlockId &Block : Ids)
    Block = Blocks[Block];
  sortUnique(Ids);
  return BlockBits::of(Ids);
}

MapUnion::MapUnion(CoverageMap Start) : Result(std::move(Start)) {
  for (auto [Number, Path] : llvm::enumerate(Result.Files))
    FileNumbers.try_emplace(Path, Number);
  for (auto [Position, F] : llvm::enumerate(Result.Functions))
    if (!F.Regions.empty())
      Seen[contentOf(F)] = {1, static_cast<uint32_t>(Position), F.FirstBlock};
}

MapPlacement MapUnion::add(const CoverageMap &Map,
                           function_ref<size_t(const Function &)> Quorum) {
  std::vector<uint32_t> Files;
  for (const std::string &Path : Map.Files) {
    auto [Known, New] = FileNumbers.try_emplace(Path, Result.Files.size());
    if (New)
      Result.Files.push_back(Path);
    Files.push_back(Known->second);
  }
  MapPlacement Placed{{}, std::vector<BlockId>(Map.blockCount())};
  for (Function F : Map.Functions) {
    for (Region &R : F.Regions)
      R.File = R.Begin.Line ? Files[R.File] : 0;
    auto Ids = llvm::MutableArrayRef(Placed.Blocks)
                   .slice(F.FirstBlock, F.Blocks.size());
    Sighting &Known = Seen[contentOf(F)];
    if (++Known.Count == (Quorum ? Quorum(F) : 1)) {
      Known.Position = Result.Functions.size();
      Known.FirstBlock = F.FirstBlock = Result.blockCount();
      Result.Functions.push_back(std::move(F));
    }
    Placed.Functions.push_back(Known.Position);
    std::iota(Ids.begin(), Ids.end(), Known.FirstBlock);
  }
  return Placed;
}

} // namespace impact
