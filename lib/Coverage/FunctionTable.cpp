#include "FunctionTable.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

uint32_t FunctionTable::indexOfFile(StringRef Name) {
  auto [Named, IsNewName] = FileByName.try_emplace(Name);
  if (IsNewName) {
    auto [Located, IsNewFile] =
        FileByPath.try_emplace(Locate(Name), Map.Files.size());
    if (IsNewFile)
      Map.Files.emplace_back(Located->getKey());
    Named->second = Located->second;
  }
  return Named->second;
}

void FunctionTable::append(Function Described) {
  Described.FirstBlock = Map.blockCount();
  Map.Functions.push_back(std::move(Described));
}

uint32_t FunctionTable::admit(MappedFunction Mapped) {
  auto [Known, IsNew] = ByShape.try_emplace(Mapped.Shape, Counts.size());
  if (IsNew) {
    ByKey[Mapped.Key].push_back(Known->second);
    Counts.push_back(std::move(Mapped.Counts));
    append(std::move(Mapped.Described));
  }
  return Known->second;
}

/// Returns a stand-in for a function whose mapping the linker dropped for that
/// of \p Namesake. The linker keeps one mapping for each name, though static
/// functions of two files with one base name have the same, as do a weak and a
/// strong one.
static MappedFunction standIn(const MappedFunction &Namesake, uint64_t Hash) {
  MappedFunction Result;
  Result.Key = {Namesake.Key.first, Hash};
  Result.Shape = identityOf(Namesake.Name, Hash);
  Result.Described = {Result.Shape,
                      Namesake.Described.LinkName,
                      0,
                      {CountKind::Counted},
                      {Region()}};
  Result.Counts = {{{0, 1}}, {1}};
  return Result;
}

void FunctionTable::addWaiting(std::vector<MappedFunction> Candidates) {
  std::move(Candidates.begin(), Candidates.end(), std::back_inserter(Waiting));
  llvm::DenseSet<Digest> Seen;
  for (MappedFunction &Mapped : std::exchange(Waiting, {})) {
    if (!Mapped.IsUnused && UnmappedKeys.contains(Mapped.Key))
      admit(std::move(Mapped));
    // llvm-cov also drops a record whose name has counters under another hash.
    else if (!NamesWithCounters.contains(Mapped.Key.first) &&
             Seen.insert(Mapped.Shape).second)
      Waiting.push_back(std::move(Mapped));
  }
}

const CoverageMap &FunctionTable::map() {
  if (Map.Functions.size() == Counts.size())
    for (const MappedFunction &Mapped : Waiting) {
      append(Mapped.Described);
      std::ranges::fill(Map.Functions.back().Blocks, CountKind::Zero);
    }
  return Map;
}

std::vector<std::vector<uint32_t>>
FunctionTable::functionsOf(ArrayRef<const AddedBinary *> Binaries) const {
  llvm::DenseMap<Digest, uint32_t> WaitingByShape;
  for (auto [Number, Mapped] : llvm::enumerate(Waiting))
    WaitingByShape[Mapped.Shape] = Counts.size() + Number;
  std::vector<std::vector<uint32_t>> All;
  for (const AddedBinary *Binary : Binaries) {
    std::vector<uint32_t> &Own = All.emplace_back();
    for (auto [Range, Index] :
         llvm::zip_equal(Binary->Layout.Ranges, Binary->Functions))
      if (Index != Unmapped)
        Own.push_back(Index);
      else
        llvm::append_range(Own, ByKey.lookup(Range.Key));
    for (Digest Shape : Binary->Uncounted)
      for (const auto *Places : {&ByShape, &std::as_const(WaitingByShape)})
        if (auto Known = Places->find(Shape); Known != Places->end())
          Own.push_back(Known->second);
    sortUnique(Own);
  }
  return All;
}

FunctionTable::AddedBinary FunctionTable::add(BinaryContents Read) {
  std::vector<uint32_t> Numbers;
  for (const std::string &Name : Read.Files)
    Numbers.push_back(indexOfFile(Name));
  std::vector<MappedFunction> &Functions = Read.Functions;
  for (MappedFunction &Mapped : Functions)
    renumberFiles(Mapped, Numbers);
  AddedBinary Added{std::move(Read.Layout), {}};

  llvm::DenseMap<uint64_t, size_t> ByName(Functions.size());
  for (auto [Index, Mapped] : llvm::enumerate(Functions))
    if (!Mapped.IsUnused)
      ByName.try_emplace(Mapped.Key.first, Index);

  Map.Functions.resize(Counts.size());
  std::vector<uint32_t> Admitted(Functions.size(), Unmapped);
  for (const CounterRange &Range : Added.Layout.Ranges) {
    NamesWithCounters.insert(Range.Key.first);
    auto Named = ByName.find(Range.Key.first);
    if (Named != ByName.end() && Functions[Named->second].Key == Range.Key) {
      uint32_t &Index = Admitted[Named->second];
      if (Index == Unmapped)
        Index = admit(std::move(Functions[Named->second]));
      Added.Functions.push_back(Index);
      continue;
    }
    if (Named != ByName.end())
      admit(standIn(Functions[Named->second], Range.Key.second));
    UnmappedKeys.insert(Range.Key);
    Added.Functions.push_back(Unmapped);
  }

  std::vector<MappedFunction> Rest;
  for (auto [Mapped, Index] : llvm::zip(Functions, Admitted))
    if (Index == Unmapped) {
      Added.Uncounted.push_back(Mapped.Shape);
      Rest.push_back(std::move(Mapped));
    }
  addWaiting(std::move(Rest));
  return Added;
}

static bool isEntered(ArrayRef<Formulas::Term> Sum,
                      ArrayRef<uint64_t> Counters) {
  // A namesake with the same hash and fewer counters leaves us in doubt.
  if (!Sum.empty() && Sum.back().Counter >= Counters.size())
    return true;
  uint64_t Count = 0;
  for (Formulas::Term Part : Sum)
    Count += Counters[Part.Counter] * Part.Factor;
  // Threads that race can take a difference below zero.
  return Count != 0;
}

void FunctionTable::evaluate(uint32_t Function, ArrayRef<uint64_t> Counters,
                             std::vector<BlockId> &Entered) const {
  const auto &[Terms, Ends] = Counts[Function];
  BlockId First = Map.Functions[Function].FirstBlock;
  // After a fork, a function can run on without having counted its entry.
  Entered.push_back(First);
  for (size_t Block = 1; Block < Ends.size(); ++Block)
    if (isEntered({Terms.data() + Ends[Block - 1], Terms.data() + Ends[Block]},
                  Counters))
      Entered.push_back(First + Block);
}

bool FunctionTable::evaluate(ProfileKey Key, ArrayRef<uint64_t> Counters,
                             std::vector<BlockId> &Entered) const {
  auto Found = ByKey.find(Key);
  if (Found == ByKey.end())
    return UnmappedKeys.contains(Key);
  for (uint32_t Function : Found->second)
    evaluate(Function, Counters, Entered);
  return true;
}

} // namespace impact
