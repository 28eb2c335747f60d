#include "Format1.h"
#include "Schema.h"
#include "Soundness.h"
#include "Table.h"
#include "clang-impact/Baseline/Store.h"
#include "clang-impact/Index/Archive.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <future>
#include <numeric>

namespace fs = llvm::sys::fs;

namespace impact {

/// Tells the user what to do about a fault in the file at \p Path.
static Error explainFault(StringRef Path, Error Fault) {
  if (Fault.isA<LaterReleaseError>())
    return makeError("cannot read " + Path + ": " + toString(std::move(Fault)) +
                     "; upgrade clang-impact, or remove it and record again");
  return makeError(Path + " is damaged or is not a baseline (" +
                   toString(std::move(Fault)) +
                   "); remove it and record again");
}

/// Its functions report faults without naming the file.
struct BaselineReader::State {
  std::string Path;
  std::unique_ptr<Database> File;
  Baseline Project;
  BlockId BlockCount = 0;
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
    return FactTables
        .emplace(Table, takeTable((FactsPrefix + Twine(Table)).str()))
        .first->second;
  }

  Error migrateFormat1() {
    Baseline Old;
    if (Error Fault = readFormat1(*File, Old))
      return Fault;
    File = std::make_unique<Database>(":memory:", /*Writable=*/true);
    fillDatabase(*File, Old);
    return Error::success();
  }

  Error readProject() {
    StoredProject Stored{Project};
    if (Error Fault = TableReader(*File, ProjectTable.str(), 1).read(0, Stored))
      return Fault;
    BlockCount = Stored.BlockCount;
    for (const auto &[Name, Items] : Stored.Sizes)
      Sizes[Name] = Items;
    In.emplace([&](StringRef Name) { return takeTable(Name); });
    for (StringRef Name : Sizes.keys())
      if (!Name.starts_with(FactsPrefix))
        return llvm::make_error<LaterReleaseError>();
    return checkAgreement(Project.Shard.Number <= Project.Shard.Count);
  }

  /// Leaves \p Found empty if the baseline does not know \p Wanted.
  Error findFile(StringRef Wanted, StoredFile &Found) {
    for (uint64_t Low = 0, High = In->Files.size(); Low < High;) {
      uint64_t Middle = std::midpoint(Low, High - 1);
      StoredFile Item;
      if (Error Fault = In->Files.read(Middle, Item))
        return Fault;
      if (Item.Path == Wanted)
        Found = Item;
      if (StringRef(Item.Path) < Wanted)
        Low = Middle + 1;
      else
        High = Middle;
    }
    return Error::success();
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

  Error readUnit(uint64_t Number, Shared<UnitFacts> &Unit) {
    Expected<StringRef> Bytes = In->Units.encoded(Number);
    return Bytes ? Facts.decode(*Bytes).moveInto(Unit) : Bytes.takeError();
  }

  Error readUnits(Index &Units) {
    for (uint64_t Number = 0; Number < In->Units.size(); ++Number)
      if (Error Fault = readUnit(Number, Units.emplace_back()))
        return Fault;
    return Error::success();
  }

  Error readUsers(Digest Key, std::vector<Shared<Symbol>> &Users) {
    std::vector<uint32_t> Distances;
    if (uint64_t Size = In->Users.size())
      if (Error Fault = In->Users.read(Key % Size, Distances))
        return Fault;
    uint64_t Position = 0;
    for (uint32_t Distance : Distances) {
      Expected<Shared<Symbol>> User = Facts.symbol(Position += Distance);
      if (!User)
        return User.takeError();
      if (llvm::any_of((*User)->Pieces, [&](const Piece &Part) {
            return std::ranges::binary_search(Part.Uses, Key, {}, &Use::Key);
          }))
        Users.push_back(std::move(*User));
    }
    return Error::success();
  }

  Error readMap(CoverageMap &Map) {
    if (Error Fault = In->Sources.readAll(Map.Files))
      return Fault;
    if (Error Fault = In->Functions.readAll(Map.Functions))
      return Fault;
    return checkAgreement(isSound(Map) && Map.blockCount() == BlockCount);
  }

  Error readCoverage(uint32_t Position, BlockBits &Blocks) {
    if (Error Fault = In->Coverage.read(Position, Blocks))
      return Fault;
    return checkAgreement(isSound(Blocks, BlockCount));
  }

  Error readTests(std::vector<RecordedTest> &Tests, bool WithBlocks) {
    // For each set of blocks, the first test that has it.
    std::unordered_map<uint32_t, size_t> Holders;
    for (uint64_t Number = 0; Number < In->Tests.size(); ++Number) {
      StoredTest Item;
      if (Error Fault = In->Tests.read(Number, Item))
        return Fault;
      if (Error Fault = checkAgreement(isSound(Item.Test)))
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
    if (Number >= In->Blocks.size())
      return Error::success();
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
    auto &Words = Base.Entering.emplace().Words;
    for (uint64_t Number = 0; Number < In->Blocks.size(); ++Number)
      if (Error Fault = readRuns(Number, Words.emplace_back()))
        return Fault;
    if (Error Fault = readMap(Base.Map))
      return Fault;
    if (Error Fault = readTexts(Base.Texts))
      return Fault;
    return In->Modules.readAll(Base.Modules);
  }
};

BaselineReader::BaselineReader(std::unique_ptr<State> Self)
    : Self(std::move(Self)) {}
BaselineReader::BaselineReader(BaselineReader &&) = default;
BaselineReader::~BaselineReader() = default;

/// The number of the format, if \p File is a baseline and is all there.
static Expected<int64_t> readFormat(const Database &File) {
  int64_t Owner = 0, Format = 0, Size = 0;
  if (Error Fault = File.select(
          "SELECT application_id, user_version, page_count * page_size FROM "
          "pragma_application_id, pragma_user_version, pragma_page_count, "
          "pragma_page_size",
          {}, [&](const Database::Row &Row) {
            Owner = Row.integer(0);
            Format = Row.integer(1);
            Size = Row.integer(2);
            return Error::success();
          }))
    return Fault;
  if (Owner != ApplicationId)
    return makeError("it lacks the mark of one");
  if (File.fileSize() < Size)
    return makeError("it is cut short");
  return Format;
}

Expected<BaselineReader> BaselineReader::open(StringRef Path) {
  if (!fs::exists(Path))
    return makeError("there is no baseline at " + Path +
                     "; make one with `clang-impact record` or `clang-impact "
                     "import`, or name it with --baseline");
  auto Self = std::make_unique<State>();
  Self->Path = Path;
  Self->File = std::make_unique<Database>(Path, /*Writable=*/false);
  Expected<int64_t> Format = readFormat(*Self->File);
  if (!Format)
    return explainFault(Path, Format.takeError());
  if (*Format > BaselineFormat)
    return makeError(Path + " has format " + Twine(*Format) +
                     ", and this release reads formats up to " +
                     Twine(BaselineFormat) +
                     "; upgrade clang-impact, or record again");
  if (*Format == 1)
    if (Error Fault = Self->migrateFormat1())
      return explainFault(Path, std::move(Fault));
  if (Error Fault = Self->readProject())
    return explainFault(Path, std::move(Fault));
  return BaselineReader(std::move(Self));
}

Expected<BaselineReader> BaselineReader::openWhole(StringRef Path) {
  Expected<BaselineReader> Reader = open(Path);
  if (!Reader)
    return Reader;
  if (const ShardInfo &Shard = Reader->project().Shard; Shard.Count > 1)
    return makeError(Path + " is only shard " + Twine(Shard.Number) + " of " +
                     Twine(Shard.Count) +
                     "; join the shards with `clang-impact merge`");
  return Reader;
}

const Baseline &BaselineReader::project() const { return Self->Project; }

Expected<std::optional<std::string>> BaselineReader::text(StringRef Path) {
  return Self->answer<std::optional<std::string>>([&](auto &Text) -> Error {
    StoredFile Item;
    if (Error Fault = Self->findFile(Path, Item); Fault || !Item.Text)
      return Fault;
    return Self->In->Texts.read(*Item.Text, Text.emplace());
  });
}

Expected<std::vector<uint32_t>> BaselineReader::unitsReading(StringRef Path) {
  return Self->answer<std::vector<uint32_t>>([&](auto &Units) {
    StoredFile Item;
    Error Fault = Self->findFile(Path, Item);
    std::partial_sum(Item.Units.begin(), Item.Units.end(),
                     std::back_inserter(Units));
    return Fault;
  });
}

Expected<Shared<UnitFacts>> BaselineReader::unit(uint32_t Number) {
  return Self->answer<Shared<UnitFacts>>(
      [&](auto &Unit) { return Self->readUnit(Number, Unit); });
}

Expected<Index> BaselineReader::units() {
  return Self->answer<Index>(
      [&](Index &Units) { return Self->readUnits(Units); });
}

Expected<std::vector<Shared<Symbol>>> BaselineReader::usersOf(Digest Key) {
  return Self->answer<std::vector<Shared<Symbol>>>(
      [&](auto &Users) { return Self->readUsers(Key, Users); });
}

Expected<CoverageMap> BaselineReader::map() {
  return Self->answer<CoverageMap>(
      [&](CoverageMap &Map) { return Self->readMap(Map); });
}

Expected<std::vector<RecordedTest>> BaselineReader::tests() {
  return Self->answer<std::vector<RecordedTest>>([&](auto &Tests) {
    return Self->readTests(Tests, /*WithBlocks=*/false);
  });
}

Expected<BlockBits> BaselineReader::blocksOf(uint32_t Test) {
  return Self->answer<BlockBits>([&](BlockBits &Blocks) -> Error {
    StoredTest Item;
    if (Error Fault = Self->In->Tests.read(Test, Item))
      return Fault;
    return Self->readCoverage(Item.Coverage, Blocks);
  });
}

Expected<std::vector<uint32_t>> BaselineReader::testsEntering(BlockId Block) {
  return Self->answer<std::vector<uint32_t>>([&](auto &Tests) -> Error {
    auto [Number, Bit] = BlockBits::Word::of(Block);
    TestsByBlock::Runs Word;
    if (Error Fault = Self->readRuns(Number, Word))
      return Fault;
    Tests = TestsByBlock::testsIn(Word, Bit);
    return Error::success();
  });
}

Expected<Baseline> BaselineReader::readAll() {
  return Self->answer<Baseline>([&](Baseline &Base) {
    Base = Self->Project;
    // The units take longer than all the rest.
    std::future<Error> Indexing = std::async(
        std::launch::async, [&] { return Self->readUnits(Base.Units); });
    Error Fault = Self->readAllButUnits(Base);
    Error OfUnits = Indexing.get();
    if (!Fault)
      return OfUnits;
    consumeError(std::move(OfUnits));
    return Fault;
  });
}

Expected<Baseline> readBaseline(StringRef Path) {
  Expected<BaselineReader> Reader = BaselineReader::open(Path);
  return Reader ? Reader->readAll() : Reader.takeError();
}

Expected<Baseline> readWholeBaseline(StringRef Path) {
  Expected<BaselineReader> Reader = BaselineReader::openWhole(Path);
  return Reader ? Reader->readAll() : Reader.takeError();
}

} // namespace impact
