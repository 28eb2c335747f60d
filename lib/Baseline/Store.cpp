// The baseline's file; docs/formats.md describes it.

#include "Database.h"
#include "Format1.h"
#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cmath>
#include <future>

namespace fs = llvm::sys::fs;

namespace impact {

/// "CImp", by which SQLite's header tells whose file this is.
static constexpr int64_t ApplicationId = 0x43496d70;

static constexpr const char *Schema = R"(
  CREATE TABLE parts(name TEXT PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE files(path TEXT PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE tests(first INTEGER PRIMARY KEY, data BLOB NOT NULL);
)";

/// Neighbours have much in common, which compression finds only within a row.
static constexpr size_t TestsInRow = 256;

/// Calls \p Visit with the fields of the part "project".
static auto visitProject(auto &Base, auto &Files, auto &Tests, auto Visit) {
  return Visit(Base.Fingerprints, Base.Imported, Files, Tests, Base.Modules,
               Base.Build, Base.WholeEntries, Base.SerialEntries, Base.Shard);
}

static Error fill(Database &File, const Baseline &Base) {
  auto Pack = [](const auto &...Values) { return pack(Values...); };
  // The file is not in place until it is whole, so it needs no journal.
  File.execute(("PRAGMA journal_mode = OFF; PRAGMA application_id = " +
                Twine(ApplicationId) + "; PRAGMA user_version = " +
                Twine(BaselineFormat) + "; BEGIN;" + Schema)
                   .str()
                   .c_str());
  auto AddPart = [&](StringRef Name, StringRef Data) {
    File.insert("INSERT INTO parts VALUES(?, ?)", {Name, Database::Blob{Data}});
  };
  size_t Files = Base.Texts.size(), Tests = Base.Tests.size();
  AddPart("project", visitProject(Base, Files, Tests, Pack));
  auto Packing =
      std::async(std::launch::async, [&] { return packIndex(Base.Units); });
  AddPart("coverage", pack(Base.Map));
  for (const auto &[Path, Text] : Base.Texts)
    File.insert("INSERT INTO files VALUES(?, ?)",
                {StringRef(Path), Database::Blob{pack(Path, Text)}});
  for (size_t First = 0; First < Tests; First += TestsInRow)
    File.insert(
        "INSERT INTO tests VALUES(?, ?)",
        {static_cast<int64_t>(First),
         Database::Blob{pack(
             ArrayRef(Base.Tests).drop_front(First).take_front(TestsInRow))}});
  AddPart("index", Packing.get());
  File.execute("COMMIT");
  return File.close();
}

Error writeBaseline(const Baseline &Base, StringRef Path) {
  auto Write = [&]() -> Error {
    (void)fs::create_directories(llvm::sys::path::parent_path(Path));
    Expected<fs::TempFile> Draft = fs::TempFile::create(Path + ".%%%%%%.part");
    if (!Draft)
      return Draft.takeError();
    Database File(Draft->TmpName, /*Writable=*/true);
    if (Error Failure = fill(File, Base)) {
      consumeError(Draft->discard());
      return Failure;
    }
    return Draft->keep(Path);
  };
  if (Error Failure = Write())
    return makeError("cannot write the baseline " + Path + ": " +
                     toString(std::move(Failure)));
  return Error::success();
}

static bool isSound(const RecordedTest &Test, uint64_t Blocks) {
  uint64_t Next = 0;
  for (auto [Number, Bits] : Test.Blocks.Words) {
    uint64_t First = uint64_t(Number) * BlockBits::Width;
    if (std::exchange(Next, First + 1) > First ||
        First + std::bit_width(Bits) > Blocks)
      return false;
  }
  double Seconds = Test.Seconds.value_or(0);
  return std::isfinite(Seconds) && Seconds >= 0 &&
         Test.Result <= Verdict::NotRun &&
         Test.Info.Kind <= Framework::BoostTest &&
         llvm::all_of(Test.Inputs, [](const FileState &File) {
           return File.What <= FileState::Kind::Origin;
         });
}

/// Checks the numbers that the rest of the library follows blindly.
static bool isConsistent(const Baseline &Base) {
  BlockId Next = 0;
  for (const Function &F : Base.Map.Functions) {
    if (F.FirstBlock != Next || F.Blocks.empty() ||
        llvm::any_of(F.Regions, [&](const Region &R) {
          return R.File >= Base.Map.Files.size() || R.Block >= F.Blocks.size();
        }))
      return false;
    Next += F.Blocks.size();
  }
  return Base.Shard.Number <= Base.Shard.Count &&
         llvm::all_of(Base.Tests, [&](const RecordedTest &Test) {
           return isSound(Test, Next);
         });
}

static Error readFormat2(Database &File, Baseline &Base) {
  size_t Parts = 0, Files = 0, Tests = 0;
  auto Unpack = [](StringRef Data) {
    return [=](auto &...Values) { return unpack(Data, Values...); };
  };
  std::future<std::string> Indexing;
  File.select("SELECT name, data FROM parts ORDER BY rowid DESC",
              [&](const Database::Row &Row) -> Error {
                ++Parts;
                if (Row.bytes(0) == "project")
                  return visitProject(Base, Files, Tests, Unpack(Row.bytes(1)));
                if (Row.bytes(0) == "coverage")
                  return unpack(Row.bytes(1), Base.Map);
                // This takes longer than all the rest.
                Indexing = std::async(
                    std::launch::async, [&, Packed = Row.bytes(1).str()] {
                      return toString(unpackIndex(Packed).moveInto(Base.Units));
                    });
                return Error::success();
              });
  // Only what is in a blob has a checksum.
  File.select("SELECT data FROM files", [&](const Database::Row &Row) {
    std::string Path, Text;
    Error Failure = unpack(Row.bytes(0), Path, Text);
    Base.Texts[Path] = std::move(Text);
    return Failure;
  });
  // The count is only as good as its checksum.
  Base.Tests.reserve(std::min<size_t>(Tests, 1 << 20));
  File.select("SELECT data FROM tests ORDER BY first",
              [&](const Database::Row &Row) {
                std::vector<RecordedTest> Some;
                Error Failure = unpack(Row.bytes(0), Some);
                std::ranges::move(Some, std::back_inserter(Base.Tests));
                return Failure;
              });
  if (Error Failure = File.close())
    return Failure;
  if (std::string Fault = Indexing.valid() ? Indexing.get() : "no index";
      !Fault.empty())
    return makeError(Fault);
  if (Parts != 3 || Files != Base.Texts.size() || Tests != Base.Tests.size())
    return makeError("its parts do not agree");
  return Error::success();
}

Expected<Baseline> readBaseline(StringRef Path) {
  if (!fs::exists(Path))
    return makeError("there is no baseline at " + Path +
                     "; make one with `clang-impact record` or `clang-impact "
                     "import`, or name it with --baseline");
  Database File(Path, /*Writable=*/false);
  int64_t Owner = 0, Format = 0;
  File.select("SELECT * FROM pragma_application_id, pragma_user_version",
              [&](const Database::Row &Row) {
                Owner = Row.integer(0);
                Format = Row.integer(1);
                return Error::success();
              });
  if (Owner == ApplicationId && Format > BaselineFormat)
    return makeError(Path + " has format " + Twine(Format) +
                     ", and this release reads formats up to " +
                     Twine(BaselineFormat) +
                     "; upgrade clang-impact, or record again");

  Baseline Base;
  std::string Fault = toString(Owner != ApplicationId ? File.close()
                               : Format == 1          ? readFormat1(File, Base)
                                             : readFormat2(File, Base));
  if (Fault.empty() && !isConsistent(Base))
    Fault = "its parts do not agree";
  if (Owner == ApplicationId && Fault.empty())
    return Base;
  return makeError(Path + " is damaged or is not a baseline" +
                   (Fault.empty() ? "" : " (" + Fault + ")") +
                   "; remove it and record again");
}

Expected<Baseline> readWholeBaseline(StringRef Path) {
  Expected<Baseline> Base = readBaseline(Path);
  if (Base && Base->Shard.Count > 1)
    return makeError(Path + " is only shard " + Twine(Base->Shard.Number) +
                     " of " + Twine(Base->Shard.Count) +
                     "; join the shards with `clang-impact merge`");
  return Base;
}

} // namespace impact
