#include "clang-impact/Baseline/Merge.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include <numeric>

namespace impact {
namespace {

/// The maps of shards differ where their tests start other programs.
class MapUnion {
public:
  explicit MapUnion(ArrayRef<Baseline> Shards) : Shards(Shards.size()) {
    for (const Baseline &Shard : Shards)
      for (const Function &F : Shard.Map.Functions)
        if (hasCode(F))
          Compiled.insert(F.LinkName);
  }

  /// Gives the new id of each block of \p Map.
  std::vector<BlockId> add(const CoverageMap &Map) {
    std::vector<uint32_t> Files;
    for (const std::string &Path : Map.Files) {
      auto [Known, New] = FileNumbers.try_emplace(Path, Result.Files.size());
      if (New)
        Result.Files.push_back(Path);
      Files.push_back(Known->second);
    }
    std::vector<BlockId> Ids(Map.blockCount());
    for (Function F : Map.Functions) {
      BlockId First = std::exchange(F.FirstBlock, 0);
      for (Region &R : F.Regions)
        R.File = R.Begin.Line ? Files[R.File] : 0;
      std::iota(Ids.begin() + First, Ids.begin() + First + F.Blocks.size(),
                admit(F));
    }
    return Ids;
  }

  CoverageMap Result;

private:
  static bool hasCode(const Function &F) {
    return F.Blocks[0] != CountKind::Zero;
  }

  BlockId admit(Function F) {
    Encoder Bytes;
    Bytes(F);
    auto &[Sightings, First] = Seen[digestOf(Bytes.bytes())];
    // A function without code gives way to a copy that another shard loaded.
    size_t Needed = !hasCode(F) && Compiled.contains(F.LinkName) ? Shards : 1;
    if (++Sightings == Needed) {
      First = F.FirstBlock = Result.blockCount();
      Result.Functions.push_back(std::move(F));
    }
    return First;
  }

  size_t Shards;
  llvm::DenseSet<Digest> Compiled;
  llvm::StringMap<uint32_t> FileNumbers;
  llvm::DenseMap<Digest, std::pair<size_t, BlockId>> Seen;
};

void unite(auto &Into, const auto &More) {
  llvm::append_range(Into, More);
  sortUnique(Into);
}

/// Each entry that is one test takes the place of its first case. Manual tests
/// come last.
void sortTests(std::vector<RecordedTest> &Tests, const ShardInfo &Shard) {
  llvm::StringMap<size_t> Places;
  for (auto [Place, Test] : llvm::enumerate(Shard.Suite)) {
    Places.try_emplace(Test.Id, Place);
    for (size_t At = 0; (At = Test.Id.find("::", At)) != std::string::npos;)
      Places.try_emplace(Test.Id.substr(0, At++), Place);
  }
  std::ranges::stable_sort(Tests, {}, [&](const RecordedTest &Test) {
    return Test.Manual ? SIZE_MAX : Places.lookup(Test.Info.Id);
  });
}

} // namespace

Baseline mergeShards(std::vector<Baseline> Shards) {
  MapUnion Map(Shards);
  Baseline &Whole = Shards.front();
  for (const Baseline &Shard : ArrayRef(Shards).drop_front()) {
    unite(Whole.WholeEntries, Shard.WholeEntries);
    unite(Whole.SerialEntries, Shard.SerialEntries);
    unite(Whole.Build.Generators, Shard.Build.Generators);
    unite(Whole.Build.Undeclared, Shard.Build.Undeclared);
    Whole.Build.UnknownGenerators |= Shard.Build.UnknownGenerators;
    unite(Whole.Build.Traced.Steps, Shard.Build.Traced.Steps);
    unite(Whole.Build.Traced.Configured, Shard.Build.Traced.Configured);
    if (Whole.Build.Traced.Gap.empty())
      Whole.Build.Traced.Gap = Shard.Build.Traced.Gap;
  }

  std::vector<RecordedTest> Tests;
  llvm::StringSet<> Ids;
  for (Baseline &Shard : Shards) {
    std::vector<BlockId> Moved = Map.add(Shard.Map);
    for (RecordedTest &Test : Shard.Tests) {
      // One shard may have found that the cases of an entry cannot run apart.
      bool Superseded =
          Test.Info.Kind != Framework::None &&
          llvm::binary_search(Whole.WholeEntries, Test.Info.Entry);
      if (Superseded || !Ids.insert(Test.Info.Id).second)
        continue;
      BlockSet Blocks = Test.Blocks.ids();
      for (BlockId &Block : Blocks)
        Block = Moved[Block];
      sortUnique(Blocks);
      Test.Blocks = BlockBits::of(Blocks);
      Tests.push_back(std::move(Test));
    }
  }
  sortTests(Tests, Whole.Shard);
  Whole.Tests = std::move(Tests);
  Whole.Entering.reset();
  Whole.Map = std::move(Map.Result);
  Whole.Shard = {};
  return std::move(Whole);
}

} // namespace impact
