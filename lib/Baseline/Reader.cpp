#include "ReaderState.h"
#include "llvm/Support/FileSystem.h"
#include <future>

namespace fs = llvm::sys::fs;

namespace impact {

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

Expected<Index> BaselineReader::units() {
  return Self->answer<Index>(
      [&](Index &Units) { return Self->readUnits(Units); });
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

} // namespace impact
