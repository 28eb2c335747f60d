#include "Sharding.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"

namespace impact {

ShardInfo describeShard(ShardChoice Shard, const Suite &Tests,
                        const Baseline *Earlier) {
  llvm::StringMap<double> Known;
  if (Earlier && Earlier->Shard.Count > 1)
    for (const auto &[Id, Seconds] : Earlier->Shard.Suite)
      Known[Id] = Seconds;
  else if (Earlier)
    for (const RecordedTest &Test : Earlier->Tests)
      if (Test.Seconds && !Test.Manual)
        Known[Test.Info.Id] = *Test.Seconds;
  std::vector<double> Times;
  llvm::append_range(Times, llvm::make_second_range(Known));
  double Assumed = assumedRunCost(std::move(Times));

  ShardInfo Result{Shard.Number, Shard.Count};
  for (const TestInfo &Test : Tests.Tests)
    Result.Suite.push_back(
        {Test.Id, Known.try_emplace(Test.Id, Assumed).first->second});
  return Result;
}

std::vector<std::string> idsIn(const ShardInfo &Shard, const Suite &Tests) {
  std::vector<SharedTest> Timed;
  for (auto [Test, Time] : llvm::zip_equal(Tests.Tests, Shard.Suite))
    Timed.push_back({&Test, Time.Seconds});
  std::vector<std::string> Ids;
  for (auto [Test, Number] : llvm::zip_equal(
           Tests.Tests, assignShards(Timed, Tests.Entries, Shard.Count)))
    if (Number == Shard.Number)
      Ids.push_back(Test.Id);
  return Ids;
}

/// Moves the cases that must share a process to the shard of the first of them.
static void keepGroupsTogether(const Selection &Planned,
                               ArrayRef<SharedTest> Tests,
                               std::vector<uint32_t> &Shards) {
  llvm::StringMap<uint32_t *> ShardOf;
  for (auto [Test, Shard] : llvm::zip_equal(Tests, Shards))
    ShardOf[Test.Test->Id] = &Shard;
  for (const std::vector<uint32_t> &Group : Planned.Together) {
    const uint32_t *First = nullptr;
    for (uint32_t Case : Group)
      if (uint32_t *Shard = ShardOf.lookup(Planned.Tests[Case].Info.Id)) {
        First = First ? First : Shard;
        *Shard = *First;
      }
  }
}

void keepShard(ShardChoice Chosen, const Ranking &Ranks,
               const Selection &Common, bool All, ArrayRef<Entry> Entries,
               std::vector<std::string> &Order, raw_ostream &Out) {
  llvm::StringSet<> Wanted, Own;
  Wanted.insert(Order.begin(), Order.end());
  llvm::StringSet<> Everywhere;
  for (const PlannedTest &Test : Common.Tests)
    if (Test.selected())
      Everywhere.insert(Test.Info.Id);
  double Seconds = 0;
  std::vector<SharedTest> Tests;
  for (const RankedTest &Ranked : Ranks.Tests) {
    const TestInfo &Info = Ranked.Test->Info;
    if (!Wanted.contains(Info.Id))
      continue;
    bool Later = !Everywhere.contains(Info.Id);
    if (All || !Later)
      Tests.push_back({&Info, Ranked.Measured.RunCost, Later});
    else if (Own.insert(Info.Id).second)
      Seconds += Ranked.Measured.RunCost;
  }

  auto [Number, Count] = Chosen;
  std::vector<uint32_t> Shards = assignShards(Tests, Entries, Count);
  keepGroupsTogether(Common, Tests, Shards);
  Digest Division = 0;
  for (auto [Test, Shard] : llvm::zip_equal(Tests, Shards)) {
    Division += Hasher().add(Test.Test->Id).add(Shard).digest();
    if (Shard == Number && Own.insert(Test.Test->Id).second)
      Seconds += Test.Seconds;
  }
  llvm::erase_if(Order, [&](StringRef Id) { return !Own.contains(Id); });
  Out << "Shard " << Number << '/' << Count << " of division "
      << llvm::format_hex_no_prefix(Division >> 32, 8) << " has "
      << counted(Order.size(), "test") << ": " << formatSeconds(Seconds)
      << ".\n";
}

} // namespace impact
