#include "BaselineTarget.h"
#include "Testing.h"
#include "clang-impact/Baseline/Carrying.h"
#include "clang-impact/Baseline/Excerpt.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include <sqlite3.h>

namespace impact {

/// Adds a program of one function, and a test that runs it.
static void addProgram(const std::string &Name, Baseline &Base,
                       WriteOptions &How) {
  uint32_t Number = Base.Units.size();
  std::string File = Name + ".c", Object = "<build>/" + Name + ".o",
              Path = "<build>/" + Name;
  Symbol Main{Number + 1};
  Main.File = File;
  Main.LinkNames = {Main.Key};
  Main.Pieces = {{.Uses = {{1}}}};
  Main.Pieces[0].Begin = {1, 1};
  UnitFacts Unit{File};
  Unit.Output = Object;
  Unit.Inputs = {std::make_shared<UnitInput>(UnitInput{File, 1})};
  Unit.Symbols = {std::make_shared<Symbol>(Main)};
  Base.Units.push_back(std::make_shared<UnitFacts>(Unit));
  Base.Texts[File] = "{}";
  Base.Modules.push_back({Path, {{.Objects = {Object}}}});
  Base.Map.Files.push_back(File);
  Base.Map.Functions.push_back({Main.Key,
                                Main.Key,
                                Number,
                                {CountKind::Counted},
                                {{Number, {1, 1}, {1, 3}}}});
  RecordedTest &Test = Base.Tests.emplace_back();
  Test.Info.Id = Name;
  Test.Modules = {Path};
  Test.Blocks = BlockBits::of(Number);
  How.Binaries[Path] = {Number};
}

static void execute(const std::string &Path, const std::string &Statements,
                    std::vector<std::string> *Cells = nullptr) {
  auto Keep = [](void *Into, int Count, char **Values, char **) {
    if (auto *All = static_cast<std::vector<std::string> *>(Into))
      All->insert(All->end(), Values, Values + Count);
    return 0;
  };
  sqlite3 *Connection = nullptr;
  sqlite3_open(Path.c_str(), &Connection);
  int Code = sqlite3_exec(Connection, Statements.c_str(), Keep, Cells, nullptr);
  sqlite3_close(Connection);
  if (Code != SQLITE_OK)
    throw std::runtime_error(sqlite3_errstr(Code));
}

namespace {

/// A baseline of two programs, each of whose tables has one row.
struct Sample {
  Sample() {
    Baseline Base{fingerprintVersion()};
    WriteOptions How;
    for (const char *Name : {"a", "b"})
      addProgram(Name, Base, How);
    must(writeBaseline(Base, Path, How));
    execute(Path, "SELECT name FROM sqlite_schema", &Tables);
    for (const std::string &Table : Tables)
      execute(Path, "SELECT hex(data) FROM " + Table, &Rows);
    for (std::string &Row : Rows)
      Row = must(decompress(llvm::fromHex(Row)));
  }

  /// Lays \p Bytes over the rows, one after the other.
  void overwrite(StringRef Bytes) const {
    std::string Statements = "PRAGMA synchronous = OFF; BEGIN;";
    for (auto [Table, Original] : llvm::zip_equal(Tables, Rows)) {
      std::string Row = Original;
      llvm::copy(Bytes.take_front(Row.size()), Row.begin());
      Bytes = Bytes.substr(Row.size());
      Statements += "UPDATE " + Table + " SET data = x'" +
                    llvm::toHex(compress(Row)) + "';";
    }
    execute(Path, Statements + "COMMIT");
  }

  ScratchFolder Folder;
  std::string Path = Folder.path("sample.db");
  std::vector<std::string> Tables, Rows;
};

} // namespace

static const Sample &sample() {
  static const Sample Made;
  return Made;
}

/// Updates the first program of the sample, as `run --update` would.
static Error amend(const std::string &Path) {
  Baseline Old;
  std::unique_ptr<Excerpt> Stored;
  if (Error Failure = Excerpt::open(sample().Path, Old).moveInto(Stored))
    return Failure;
  if (Error Failure = Stored->readModules({"<build>/a"}, Old.Modules))
    return Failure;
  if (!Stored->isAmendable())
    return makeError("it is not amendable");
  if (Error Failure = Stored->readBinaries())
    return Failure;
  Baseline New{fingerprintVersion()};
  WriteOptions How{.Amended = Stored.get()};
  addProgram("a", New, How);
  New.Units = Old.Units;
  New.Modules = Old.Modules;
  New.Tests = Old.Tests;
  for (RecordedTest &Test : New.Tests)
    if (!Stored->omissions().hides(Test))
      carryTests(Old, New, Test, Stored->omissions());
  return writeBaseline(New, Path, How);
}

static bool fuzzBaseline(StringRef Bytes) {
  sample().overwrite(Bytes);
  bool IsWhole = !errorToBool(readBaseline(sample().Path).takeError());
  std::string Amended = sample().Folder.path("amended.db");
  if (errorToBool(amend(Amended)))
    return false;
  if (errorToBool(readBaseline(Amended).takeError()) && IsWhole)
    throw std::runtime_error("what is made of a sound baseline is sound");
  return IsWhole;
}

FuzzTarget baselineTarget() {
  return {"baseline", fuzzBaseline, {llvm::join(sample().Rows, "")}};
}

} // namespace impact
