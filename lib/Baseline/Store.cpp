// The baseline's file; docs/formats.md describes it.

#include "Database.h"
#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <future>
#include <numeric>

namespace fs = llvm::sys::fs;

namespace impact {

/// "CImp", by which SQLite's header tells whose file this is.
static constexpr int64_t ApplicationId = 0x43496d70;

static constexpr const char *Schema = R"(
  CREATE TABLE parts(name TEXT PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE files(path TEXT PRIMARY KEY, text BLOB NOT NULL);
  CREATE TABLE tests(number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
                     name TEXT NOT NULL, seconds REAL, data BLOB NOT NULL);
)";

/// Calls \p Visit with the fields of the part "project".
static auto visitProject(auto &Base, auto &Files, auto &Tests, auto Visit) {
  return Visit(Base.Fingerprints, Base.Imported, Files, Tests, Base.Modules,
               Base.Build, Base.WholeEntries, Base.SerialEntries, Base.Shard);
}

/// Calls \p Visit with the fields of a test's data. Its blocks are stored as
/// \p Steps, each the distance from the block before.
static auto visitTest(auto &Test, auto &Steps, auto Visit) {
  return Visit(Test.Info, Test.Result, Test.Manual, Test.Due, Test.WroteOutside,
               Test.Threaded, Test.Incomplete, Steps, Test.Modules, Test.Inputs,
               Test.Written);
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
                {StringRef(Path), Database::Blob{compress(Text)}});
  for (const RecordedTest &Test : Base.Tests) {
    BlockSet Steps(Test.Blocks.size());
    std::adjacent_difference(Test.Blocks.begin(), Test.Blocks.end(),
                             Steps.begin());
    File.insert(
        "INSERT INTO tests VALUES(NULL, ?, ?, ?, ?)",
        {StringRef(Test.Info.Id), StringRef(Test.Info.Name),
         Test.Seconds ? Database::Value(*Test.Seconds) : Database::Value(),
         Database::Blob{visitTest(Test, Steps, Pack)}});
  }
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

/// Checks the indices that the rest of the library follows blindly.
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
  if (Base.Shard.Number > Base.Shard.Count)
    return false;
  return llvm::all_of(Base.Tests, [&](const RecordedTest &Test) {
    return llvm::is_sorted(Test.Blocks) &&
           (Test.Blocks.empty() || Test.Blocks.back() < Next);
  });
}

static Error readVersion1(Database &File, Baseline &Base) {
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
  File.select("SELECT path, text FROM files", [&](const Database::Row &Row) {
    return decompress(Row.bytes(1)).moveInto(Base.Texts[Row.bytes(0).str()]);
  });
  File.select("SELECT seconds, data FROM tests ORDER BY number",
              [&](const Database::Row &Row) {
                RecordedTest &Test = Base.Tests.emplace_back();
                if (!Row.isNull(0))
                  Test.Seconds = Row.real(0);
                Error Failure =
                    visitTest(Test, Test.Blocks, Unpack(Row.bytes(1)));
                std::partial_sum(Test.Blocks.begin(), Test.Blocks.end(),
                                 Test.Blocks.begin());
                return Failure;
              });
  if (Error Failure = File.close())
    return Failure;
  if (std::string Fault = Indexing.valid() ? Indexing.get() : "no index";
      !Fault.empty())
    return makeError(Fault);
  if (Parts != 3 || Files != Base.Texts.size() || Tests != Base.Tests.size() ||
      !isConsistent(Base))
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
  std::string Fault = toString(Owner == ApplicationId ? readVersion1(File, Base)
                                                      : File.close());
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
