#include "clang-impact/Baseline/Merge.h"
#include "MapUnion.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace impact {
namespace {

bool hasCode(const Function &F) { return F.Blocks[0] != CountKind::Zero; }

/// The link names of the functions that have code in some shard.
llvm::DenseSet<Digest> compiledIn(ArrayRef<Baseline> Shards) {
  llvm::DenseSet<Digest> Names;
  for (const Baseline &Shard : Shards)
    for (const Function &F : Shard.Map.Functions)
      if (hasCode(F))
        Names.insert(F.LinkName);
  return Names;
}

void unite(auto &Into, const auto &More) {
  llvm::append_range(Into, More);
  sortUnique(Into);
}

/// Sorts \p Tests into the declared order of the suite. Each entry that is one
/// test takes the place of its first case. Manual tests come last.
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

  // The maps of shards differ where their tests start other programs. A
  // function without code gives way to a copy that another shard loaded.
  MapUnion Map;
  llvm::DenseSet<Digest> Compiled = compiledIn(Shards);
  auto Quorum = [&](const Function &F) -> size_t {
    return !hasCode(F) && Compiled.contains(F.LinkName) ? Shards.size() : 1;
  };
  std::vector<RecordedTest> Tests;
  llvm::StringSet<> Ids;
  for (Baseline &Shard : Shards) {
    MapPlacement Placed = Map.add(Shard.Map, Quorum);
    for (RecordedTest &Test : Shard.Tests) {
      // One shard may have found that the cases of an entry cannot run apart.
      bool Superseded =
          Test.Info.Kind != Framework::None &&
          llvm::binary_search(Whole.WholeEntries, Test.Info.Entry);
      if (Superseded || !Ids.insert(Test.Info.Id).second)
        continue;
      Test.Blocks = Placed.move(Test.Blocks);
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
