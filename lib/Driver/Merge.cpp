#include "clang-impact/Baseline/Merge.h"
#include "Snapshot.h"
#include "clang-impact/Plan/Tracer.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

/// The files of the source tree that its generators and its tests read, and
/// that no test writes.
static llvm::StringMap<Digest> dataOf(const Baseline &Shard) {
  llvm::StringMap<Digest> States;
  auto Add = [&](const FileState &File) {
    if (File.What == FileState::Kind::Bytes && Roots::isInSource(File.Path))
      States[File.Path] = File.State;
  };
  llvm::for_each(Shard.Build.Generators, Add);
  for (const RecordedTest &Test : Shard.Tests)
    if (!Test.Manual)
      llvm::for_each(Test.Inputs, Add);
  for (const RecordedTest &Test : Shard.Tests)
    for (const std::string &Path : Test.Written)
      States.erase(Path);
  return States;
}

/// Empty if the two are of the same program. Generated files may differ, since
/// they can hold the path of their checkout.
static std::string differenceOf(const Baseline &A, const Baseline &B,
                                const Settings &Rules) {
  if (A.Fingerprints != B.Fingerprints)
    return "they were recorded by different versions of clang-impact";
  for (auto [One, Other] : {std::pair(&A, &B), std::pair(&B, &A)}) {
    for (const auto &[Path, Text] : One->Texts)
      if (Roots::isInSource(Path) && Other->textOf(Path) != Text)
        return Path + " differs";
    for (auto Watched : {&BuildInputs::Configure, &BuildInputs::RunAll})
      for (const FileState &File : One->Build.*Watched)
        if (Roots::isInSource(File.Path) &&
            !llvm::is_contained(Other->Build.*Watched, File))
          return File.Path + " differs";
  }
  llvm::StringMap<Digest> Theirs = dataOf(B);
  for (const auto &[Path, State] : dataOf(A))
    if (Theirs.contains(Path) && Theirs[Path] != State)
      return Path.str() + " differs";
  Tracer Changes(A);
  Changes.compareWith(B.Units, B.Modules, Rules);
  for (const SymbolChange &Change : Changes.Changes.Symbols)
    return Change.Detail.empty()
               ? describe(Change.Old ? *Change.Old : *Change.New) + " differs"
               : Change.Detail;
  for (const ModuleChange &Change : Changes.Changes.Modules)
    if (Change.What != ModuleChange::Kind::Unanalysable)
      return Change.Where->Recipe.Path + " is linked differently";
  return "";
}

static Error checkAlike(const Baseline &A, const Baseline &B, const Twine &Both,
                        const Settings &Rules) {
  if (std::string Why = differenceOf(A, B, Rules); !Why.empty())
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
