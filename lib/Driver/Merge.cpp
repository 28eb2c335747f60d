#include "clang-impact/Baseline/Merge.h"
#include "Workspace.h"
#include "clang-impact/Record/Earlier.h"
#include "clang-impact/Select/CodeComparison.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

static Error checkAlike(const Baseline &A, const Baseline &B, const Twine &Both,
                        const Settings &Rules) {
  if (std::string Why = differenceBetween(A, B, Rules); !Why.empty())
    return makeError(Both + " are of different sources: " + Why +
                     "; record every shard from one commit, with one compiler "
                     "and the same flags");
  if (A.Shard.Count != B.Shard.Count)
    return makeError(Both + " are of divisions into " + Twine(A.Shard.Count) +
                     " and into " + Twine(B.Shard.Count) + " shards");
  if (A.Shard.Suite != B.Shard.Suite)
    return makeError(Both + " divide the suite differently; start every shard "
                            "from the same baseline, or all from none");
  return Error::success();
}

static Expected<std::vector<Baseline>> readShards(const Workspace &Space) {
  std::map<uint32_t, std::pair<StringRef, Baseline>> ByNumber;
  for (const std::string &Path : Space.Given.Shards) {
    Space.Log.progress("Reading", ByNumber.size(), Space.Given.Shards.size());
    Expected<Baseline> Shard = readBaseline(Path);
    if (!Shard)
      return Shard.takeError();
    uint32_t Number = Shard->Shard.Number;
    if (Number == 0)
      return makeError(Path + " is a whole baseline; merge takes those of "
                              "`record --shard`");
    if (!ByNumber.empty()) {
      const auto &[FirstPath, First] = ByNumber.begin()->second;
      if (Error Failure = checkAlike(First, *Shard, FirstPath + " and " + Path,
                                     Space.Rules))
        return Failure;
    }
    if (!ByNumber.try_emplace(Number, Path, std::move(*Shard)).second)
      return makeError(ByNumber[Number].first + " and " + Path +
                       " are both shard " + Twine(Number));
  }
  if (ByNumber.empty())
    return makeError("name the shards to merge");

  uint32_t Count = ByNumber.begin()->second.second.Shard.Count;
  std::vector<Baseline> Shards;
  std::vector<std::string> Missing;
  for (uint32_t Number = 1; Number <= Count; ++Number)
    if (ByNumber.contains(Number))
      Shards.push_back(std::move(ByNumber[Number].second));
    else
      Missing.push_back(llvm::utostr(Number) + "/" + llvm::utostr(Count));
  if (!Missing.empty())
    return makeError("missing " + counted(Missing.size(), "shard") + ": " +
                     llvm::join(Missing, ", ") + "; record them with --shard");
  return Shards;
}

Expected<ExitStatus> mergeCommand(const Options &Given, raw_ostream &Out,
                                  Console &Log) {
  Expected<Workspace> Space = Workspace::look(Given, Log);
  if (!Space)
    return Space.takeError();
  Expected<std::vector<Baseline>> Shards = readShards(*Space);
  if (!Shards)
    return Shards.takeError();
  Log.step("Merging");
  Baseline Whole = mergeShards(std::move(*Shards));
  if (Error Failure = checkKeepsManualTests(*Space, Whole.Tests))
    return Failure;
  if (Error Failure = writeBaseline(Whole, Space->BaselinePath))
    return Failure;
  Out << "Merged " << counted(Whole.Tests.size(), "test") << " from "
      << counted(Given.Shards.size(), "shard") << ".\nThe baseline is "
      << Space->BaselinePath << "\n";
  return ExitStatus::Done;
}

} // namespace impact
