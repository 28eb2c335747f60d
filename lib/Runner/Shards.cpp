#include "clang-impact/Runner/Shards.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"
#include <map>
#include <set>

namespace impact {

Expected<ShardChoice> parseShard(StringRef Text) {
  constexpr uint32_t MostShards = 10'000;
  ShardChoice Shard;
  auto [Number, Count] = Text.split('/');
  if (Number.getAsInteger(10, Shard.Number) ||
      Count.getAsInteger(10, Shard.Count) || Shard.Number == 0 ||
      Shard.Number > Shard.Count || Shard.Count > MostShards)
    return makeError("--shard is '" + Text +
                     "'; give K/N, such as 2/4, with K from 1 to N and N up "
                     "to " +
                     Twine(MostShards));
  return Shard;
}

/// For each entry that is tied to another, the name of one that stands for all.
static llvm::StringMap<StringRef> tieEntries(ArrayRef<Entry> Entries) {
  llvm::IntEqClasses Ties(Entries.size());
  llvm::StringMap<unsigned> ByName, ByFixture;
  for (auto [I, Each] : llvm::enumerate(Entries))
    ByName[Each.Name] = I;
  std::set<unsigned> Tied;
  auto Tie = [&](unsigned A, unsigned B) {
    Ties.join(A, B);
    Tied.insert({A, B});
  };
  for (auto [I, Each] : llvm::enumerate(Entries)) {
    for (const std::string &Name : Each.Depends)
      if (ByName.contains(Name))
        Tie(I, ByName[Name]);
    for (const std::string &Fixture : llvm::concat<const std::string>(
             Each.FixturesSetup, Each.FixturesCleanup, Each.FixturesRequired))
      Tie(I, ByFixture.try_emplace(Fixture, I).first->second);
  }
  llvm::StringMap<StringRef> Leaders;
  for (unsigned I : Tied)
    Leaders[Entries[I].Name] = Entries[Ties.findLeader(I)].Name;
  return Leaders;
}

std::vector<uint32_t> assignShards(ArrayRef<SharedTest> Tests,
                                   ArrayRef<Entry> Entries, uint32_t Count) {
  struct Group {
    bool Later = true;
    /// The time in whole microseconds, so that no sum depends on the order of
    /// its terms.
    int64_t Time = 0;
    std::vector<size_t> Tests;
  };
  llvm::StringMap<StringRef> Leaders = tieEntries(Entries);
  std::map<std::pair<StringRef, StringRef>, Group> ByKey;
  for (auto [I, Each] : llvm::enumerate(Tests)) {
    StringRef Leader = Leaders.lookup(Each.Test->Entry);
    Group &Own =
        ByKey[{Leader, Leader.empty() ? StringRef(Each.Test->Id) : ""}];
    Own.Later &= Each.Later;
    Own.Time += static_cast<int64_t>(std::min(Each.Seconds, 1e7) * 1e6) + 1;
    Own.Tests.push_back(I);
  }
  std::vector<const Group *> Groups;
  for (const auto &[Key, Each] : ByKey)
    Groups.push_back(&Each);
  std::ranges::stable_sort(Groups, {}, [](const Group *Each) {
    return std::pair(Each->Later, -Each->Time);
  });

  // The longest first, each to the shard that has least so far.
  std::set<std::pair<int64_t, uint32_t>> Loads;
  for (uint32_t Shard = 1; Shard <= Count; ++Shard)
    Loads.emplace(0, Shard);
  std::vector<uint32_t> Shards(Tests.size());
  for (const Group *Each : Groups) {
    auto [Load, Shard] = Loads.extract(Loads.begin()).value();
    for (size_t Test : Each->Tests)
      Shards[Test] = Shard;
    Loads.emplace(Load + Each->Time, Shard);
  }
  return Shards;
}

} // namespace impact
