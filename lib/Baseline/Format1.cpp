// Format 1 has three tables. `parts` has the rows "project", "index" and
// "coverage", `files` a row for each text, and `tests` one for 256 tests. In
// its blobs a struct is just its fields. The lists of fields below describe
// files that exist, so they never change, whatever the types gain.

#include "Format1.h"
#include "Soundness.h"
#include "clang-impact/Index/Archive.h"
#include "clang-impact/Support/Encoding.h"

namespace impact {
namespace {

/// Each position is its distance from the one before, with the sign in the
/// lowest bit.
using Steps = std::vector<uint64_t>;

struct StoredUnit {
  UnitFacts Head;
  Steps Inputs, Files, Classes, Symbols;
};

/// A fact that is encoded by itself and stored as a string.
template <class T> struct FactRow {
  std::shared_ptr<T> Fact = std::make_shared<T>();
};

class Format1Decoder {
public:
  explicit Format1Decoder(StringRef Bytes) : In(Bytes) {}
  void all(auto &...Values) { (read(Values), ...); }
  Error finish() const {
    return HadBadFact ? makeError("malformed index") : In.finish();
  }

private:
  template <EncodedAsNumber T> void read(T &Value) { In(Value); }
  void read(std::string &Text) { In(Text); }
  void read(double &Value) { In(Value); }
  void read(std::optional<double> &Value) { In(Value); }
  template <class T> void read(std::vector<T> &Values) {
    Values.resize(In.readLength());
    for (T &Value : Values)
      read(Value);
  }
  template <class T> void read(FactRow<T> &Row) {
    StringRef Bytes;
    In(Bytes);
    Format1Decoder Inner(Bytes);
    Inner.all(*Row.Fact);
    HadBadFact |= errorToBool(Inner.finish());
  }

  void read(Position &V) { all(V.Line, V.Column); }
  void read(LineSpan &V) { all(V.First, V.Last); }
  void read(Use &V) { all(V.Key, V.How); }
  void read(Piece &V) { all(V.Fingerprint, V.Parent, V.Begin, V.End, V.Uses); }
  void read(Symbol &V) {
    all(V.Key, V.Kind, V.Bound, V.Purpose, V.Name, V.File, V.Lines, V.Emitted,
        V.Constexpr, V.Uncounted, V.Opaque, V.Mutable, V.Hidden, V.Member,
        V.LinkNames, V.TestBodies, V.TestPrefix, V.Pieces);
    HadBadFact |= !isWellFormed(V);
  }
  void read(MemberLines &V) { all(V.File, V.Lines); }
  void read(ClassFacts &V) {
    all(V.Key, V.Name, V.File, V.Line, V.Bases, V.Ancestors, V.Suppliers,
        V.Methods);
  }
  void read(UnitInput &V) { all(V.Path, V.Content); }
  void read(FileFacts &V) { all(V.Path, V.Skipped, V.Functions, V.Parsed); }
  void read(StoredUnit &V) {
    all(V.Head.File, V.Head.Output, V.Head.Compiler, V.Head.CodeFlags,
        V.Head.Command, V.Head.Failure, V.Inputs, V.Files, V.Classes,
        V.Symbols);
  }

  void read(Region &V) {
    all(V.File, V.Begin, V.End, V.Kind, V.Block, V.ExpandedAt);
  }
  void read(Function &V) {
    all(V.Identity, V.LinkName, V.FirstBlock, V.Blocks, V.Regions);
  }
  void read(BlockBits::Word &V) { all(V.Number, V.Bits); }

  void read(LinkInput &V) { all(V.What, V.Path, V.Objects, V.Content); }
  void read(Module &V) { all(V.Path, V.Inputs, V.Flags); }
  void read(FileState &V) { all(V.Path, V.What, V.State); }
  void read(BuildInputs &V) {
    all(V.Configure, V.Generators, V.UnknownGenerators, V.Undeclared, V.RunAll,
        V.Arguments);
  }
  void read(ShardInfo::Time &V) { all(V.Id, V.Seconds); }
  void read(ShardInfo &V) { all(V.Number, V.Count, V.Suite); }

  void read(TestInfo &V) {
    all(V.Id, V.Name, V.Entry, V.Kind, V.Program, V.Definition, V.Fixtures);
  }
  void read(RecordedTest &V) {
    bool Unused = false;
    all(V.Info, V.Result, V.Seconds, V.Manual, V.Due, Unused, V.Threaded,
        V.Incomplete, V.Blocks.Words, V.Modules, V.Inputs, V.Written);
  }

  Decoder In;
  bool HadBadFact = false;
};

} // namespace

static Error readBlob(StringRef Packed, auto &...Values) {
  Expected<std::string> Bytes = decompress(Packed, /*Version=*/1);
  if (!Bytes)
    return Bytes.takeError();
  Format1Decoder In(*Bytes);
  In.all(Values...);
  return In.finish();
}

template <class T>
static bool lookUp(const Steps &Positions, const std::vector<FactRow<T>> &Table,
                   std::vector<Shared<T>> &Facts) {
  uint64_t At = 0;
  for (uint64_t Step : Positions) {
    At += Step % 2 ? ~(Step / 2) : Step / 2;
    if (At >= Table.size())
      return false;
    Facts.push_back(Table[At].Fact);
  }
  return true;
}

static Error readIndex(StringRef Packed, Index &Units) {
  std::vector<FactRow<UnitInput>> Inputs;
  std::vector<FactRow<FileFacts>> Files;
  std::vector<FactRow<ClassFacts>> Classes;
  std::vector<FactRow<Symbol>> Symbols;
  std::vector<StoredUnit> Stored;
  if (Error Failure = readBlob(Packed, Inputs, Files, Classes, Symbols, Stored))
    return Failure;
  for (StoredUnit &U : Stored) {
    if (!lookUp(U.Inputs, Inputs, U.Head.Inputs) ||
        !lookUp(U.Files, Files, U.Head.Files) ||
        !lookUp(U.Classes, Classes, U.Head.Classes) ||
        !lookUp(U.Symbols, Symbols, U.Head.Symbols))
      return makeError("malformed index");
    Units.push_back(std::make_shared<UnitFacts>(std::move(U.Head)));
  }
  return Error::success();
}

Error readFormat1(const Database &File, Baseline &Base) {
  size_t Parts = 0, Files = 0, Tests = 0;
  auto ReadPart = [&](const Database::Row &Row) {
    ++Parts;
    if (Row.bytes(0) == "project")
      return readBlob(Row.bytes(1), Base.Fingerprints, Base.Imported, Files,
                      Tests, Base.Modules, Base.Build, Base.WholeEntries,
                      Base.SerialEntries, Base.Shard);
    if (Row.bytes(0) == "coverage")
      return readBlob(Row.bytes(1), Base.Map.Files, Base.Map.Functions);
    return readIndex(Row.bytes(1), Base.Units);
  };
  auto ReadText = [&](const Database::Row &Row) {
    std::string Path, Text;
    Error Failure = readBlob(Row.bytes(0), Path, Text);
    Base.Texts[Path] = std::move(Text);
    return Failure;
  };
  auto ReadTests = [&](const Database::Row &Row) {
    std::vector<RecordedTest> Some;
    Error Failure = readBlob(Row.bytes(0), Some);
    std::ranges::move(Some, std::back_inserter(Base.Tests));
    return Failure;
  };
  if (Error Failure = File.select("SELECT name, data FROM parts", {}, ReadPart))
    return Failure;
  if (Error Failure = File.select("SELECT data FROM files", {}, ReadText))
    return Failure;
  if (Error Failure =
          File.select("SELECT data FROM tests ORDER BY first", {}, ReadTests))
    return Failure;
  return checkAgreement(Parts == 3 && Files == Base.Texts.size() &&
                        Tests == Base.Tests.size() && isSound(Base.Map) &&
                        llvm::all_of(Base.Tests, [&](const RecordedTest &Test) {
                          return isSound(Test.Blocks, Base.Map.blockCount());
                        }));
}

} // namespace impact
