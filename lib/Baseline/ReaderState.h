// Reads the items of a baseline's tables, and checks that they are sound.

#ifndef CLANG_IMPACT_LIB_BASELINE_READERSTATE_H
#define CLANG_IMPACT_LIB_BASELINE_READERSTATE_H

#include "Format1.h"
#include "Schema.h"
#include "Soundness.h"
#include "Table.h"
#include "clang-impact/Baseline/Store.h"
#include "clang-impact/Index/Archive.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// Tells the user what to do about a fault in the file at \p Path.
inline Error explainFault(StringRef Path, Error Fault) {
  if (Fault.isA<LaterReleaseError>())
    return makeError("cannot read " + Path + ": " + toString(std::move(Fault)) +
                     "; upgrade clang-impact, or remove it and record again");
  return makeError(Path + " is damaged or is not a baseline (" +
                   toString(std::move(Fault)) +
                   "); remove it and record again");
}

/// An open baseline, whose functions report faults without naming the file.
struct BaselineReader::State {
  std::string Path;
  std::unique_ptr<Database> File;
  Baseline Project;
  BlockId BlockCount = 0;
  // These are as in StoredProject.
  std::vector<TableSize> Listed, WholeSizes;
  std::vector<uint32_t> Strays, Retired;
  std::vector<Digest> Clashes;
  /// The sizes of the tables that have no reader yet.
  llvm::StringMap<uint64_t> Sizes;
  std::optional<Tables<TableReader>> In;
  std::map<uint32_t, TableReader> FactTables;
  UnitDecoder Facts{[this](uint32_t Table, uint64_t Position) {
    return factTable(Table).encoded(Position);
  }};

  /// Gives the \p T that \p Read fills in, or the message for its fault.
  template <class T> Expected<T> answer(function_ref<Error(T &)> Read) {
    T Value;
    if (Error Fault = Read(Value))
      return explainFault(Path, std::move(Fault));
    return Value;
  }

  TableReader takeTable(StringRef Name) {
    TableReader Table(*File, Name.str(), Sizes.lookup(Name));
    Sizes.erase(Name);
    return Table;
  }

  TableReader &factTable(uint32_t Table) {
    if (auto Known = FactTables.find(Table); Known != FactTables.end())
      return Known->second;
    return FactTables.emplace(Table, takeTable(nameOfFactTable(Table)))
        .first->second;
  }

  Error migrateFormat1() {
    Baseline Old;
    if (Error Fault = readFormat1(*File, Old))
      return Fault;
    File = std::make_unique<Database>(":memory:", /*Writable=*/true);
    return fillDatabase(*File, Old, {});
  }

  Error readProject() {
    StoredProject Stored{Project};
    if (Error Fault = TableReader(*File, ProjectTable.str(), 1).read(0, Stored))
      return Fault;
    BlockCount = Stored.BlockCount;
    Strays = std::move(Stored.Strays);
    Clashes = std::move(Stored.Clashes);
    Retired = positionsIn(std::move(Stored.Retired));
    Listed = std::move(Stored.Sizes);
    WholeSizes = std::move(Stored.WholeSizes);
    for (const auto &[Name, Items] : Listed)
      Sizes[Name] = Items;
    In.emplace([&](StringRef Name) { return takeTable(Name); });
    for (StringRef Name : Sizes.keys())
      if (!Name.starts_with(FactsPrefix) && Name != UnusedTable)
        return llvm::make_error<LaterReleaseError>();
    return checkAgreement(Project.Shard.Number <= Project.Shard.Count &&
                          llvm::is_sorted(Retired));
  }

  Error readTexts(std::map<std::string, std::string> &Texts) {
    std::vector<StoredFile> Files;
    if (Error Fault = In->Files.readAll(Files))
      return Fault;
    for (const StoredFile &Item : Files)
      if (Item.Text)
        if (Error Fault = In->Texts.read(*Item.Text, Texts[Item.Path]))
          return Fault;
    return Error::success();
  }

  Error readShell(uint64_t Number, UnitFacts &Unit,
                  std::vector<uint64_t> &Symbols) {
    Expected<StringRef> Bytes = In->Units.encoded(Number);
    return Bytes ? Facts.decodeWithoutSymbols(*Bytes, Unit, Symbols)
                 : Bytes.takeError();
  }

  Error readUnits(Index &Units) {
    for (uint64_t Number = 0; Number < In->Units.size(); ++Number) {
      Expected<StringRef> Bytes = In->Units.encoded(Number);
      if (!Bytes)
        return Bytes.takeError();
      if (Error Fault = Facts.decode(*Bytes).moveInto(Units.emplace_back()))
        return Fault;
    }
    return Error::success();
  }

  Error readFunction(uint64_t Position, Function &Item) {
    if (Error Fault = In->Functions.read(Position, Item))
      return Fault;
    if (llvm::binary_search(Retired, Position))
      retire(Item);
    return Error::success();
  }

  Error readBinaries(FunctionsByBinary &Binaries) {
    for (uint64_t Number = 0; Number < In->Binaries.size(); ++Number) {
      StoredBinary Item;
      if (Error Fault = In->Binaries.read(Number, Item))
        return Fault;
      if (Error Fault =
              readPositions(std::move(Item.Functions), Binaries[Item.Path]))
        return Fault;
    }
    return Error::success();
  }

  /// Unpacks a list of functions, and checks that there are such.
  Error readPositions(PositionList List, std::vector<uint32_t> &Functions) {
    Functions = positionsIn(std::move(List));
    return checkAgreement(llvm::all_of(Functions, [&](uint32_t Position) {
      return Position < In->Functions.size();
    }));
  }

  Error readMap(CoverageMap &Map) {
    if (Error Fault = In->Sources.readAll(Map.Files))
      return Fault;
    for (uint64_t Position = 0; Position < In->Functions.size(); ++Position)
      if (Error Fault = readFunction(Position, Map.Functions.emplace_back()))
        return Fault;
    return checkAgreement(isSound(Map) && Map.blockCount() == BlockCount);
  }

  Error readCoverage(uint32_t Position, BlockBits &Blocks) {
    if (Error Fault = In->Coverage.read(Position, Blocks))
      return Fault;
    return checkAgreement(isSound(Blocks, BlockCount));
  }

  Error readTest(uint64_t Number, StoredTest &Item) {
    if (Error Fault = In->Tests.read(Number, Item))
      return Fault;
    return checkAgreement(isSound(Item.Test));
  }

  Error readTests(std::vector<RecordedTest> &Tests, bool WithBlocks) {
    // For each set of blocks, the first test that has it.
    std::unordered_map<uint32_t, size_t> Holders;
    for (uint64_t Number = 0; Number < In->Tests.size(); ++Number) {
      StoredTest Item;
      if (Error Fault = readTest(Number, Item))
        return Fault;
      Tests.push_back(std::move(Item.Test));
      if (!WithBlocks)
        continue;
      if (auto [Holder, New] = Holders.try_emplace(Item.Coverage, Number); !New)
        Tests.back().Blocks = Tests[Holder->second].Blocks;
      else if (Error Fault = readCoverage(Item.Coverage, Tests.back().Blocks))
        return Fault;
    }
    return Error::success();
  }

  Error readRuns(uint64_t Number, TestsByBlock::Runs &Word) {
    if (Error Fault = In->Blocks.read(Number, Word))
      return Fault;
    uint64_t End = 0;
    for (TestsByBlock::Run &Each : Word) {
      End += uint64_t(Each.First) + Each.Count;
      Each.First = End - Each.Count;
    }
    return checkAgreement(End <= In->Tests.size());
  }

  Error readAllButUnits(Baseline &Base) {
    if (Error Fault = readTests(Base.Tests, /*WithBlocks=*/true))
      return Fault;
    if (In->Blocks.size())
      Base.Entering.emplace();
    for (uint64_t Number = 0; Number < In->Blocks.size(); ++Number)
      if (Error Fault = readRuns(Number, Base.Entering->Words.emplace_back()))
        return Fault;
    if (Error Fault = readMap(Base.Map))
      return Fault;
    if (Error Fault = readTexts(Base.Texts))
      return Fault;
    return In->Modules.readAll(Base.Modules);
  }
};

} // namespace impact

#endif
