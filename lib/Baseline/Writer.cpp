#include "Schema.h"
#include "Table.h"
#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Baseline/Store.h"
#include "clang-impact/Graph/Program.h"
#include "clang-impact/Index/Archive.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <numeric>

namespace fs = llvm::sys::fs;

namespace impact {

/// The distances between \p Numbers, which ascend.
static std::vector<uint32_t> distancesOf(std::vector<uint32_t> Numbers) {
  std::adjacent_difference(Numbers.begin(), Numbers.end(), Numbers.begin());
  return Numbers;
}

static void appendOnce(std::vector<uint32_t> &Numbers, uint32_t Number) {
  if (Numbers.empty() || Numbers.back() != Number)
    Numbers.push_back(Number);
}

namespace {

/// Writes the tables of one baseline into an empty database.
class TableFiller {
public:
  explicit TableFiller(Database &File)
      : File(File), Out([&](StringRef Name) -> TableWriter & {
          return table(Name.str());
        }) {
    // The file is not in place until it is whole, so it needs no journal.
    File.execute("PRAGMA journal_mode = OFF; PRAGMA application_id = " +
                 Twine(ApplicationId) + "; PRAGMA user_version = " +
                 Twine(BaselineFormat) + "; BEGIN");
  }

  /// Gives the position of \p Blocks in their table.
  uint32_t addCoverage(const BlockBits &Blocks) {
    std::string Bytes = encode(Blocks);
    auto [Known, New] =
        CoverageByContent.try_emplace(digestOf(Bytes), Out.Coverage.size());
    if (New)
      Out.Coverage.addEncoded(std::move(Bytes));
    return Known->second;
  }

  void addTest(RecordedTest Test) {
    Entering.add(Out.Tests.size(), Test.Blocks);
    uint32_t Coverage = addCoverage(std::exchange(Test.Blocks, {}));
    Out.Tests.add(StoredTest{std::move(Test), Coverage});
  }

  void finish(const Baseline &Base) {
    for (const RecordedTest &Test : Base.Tests)
      addTest(Test);
    addBlocks();
    addFiles(Base);
    addUnits(Base.Units);
    Out.Modules.addAll(Base.Modules);
    Out.Sources.addAll(Base.Map.Files);
    Out.Functions.addAll(Base.Map.Functions);

    // One list of fields serves both directions, so it is not const.
    StoredProject Project{const_cast<Baseline &>(Base)};
    Project.BlockCount = Base.Map.blockCount();
    if (!Base.Imported && !Base.Modules.empty() &&
        Base.Fingerprints == fingerprintVersion())
      addLinks(Base, Project);
    for (auto &[Name, Table] : ByName) {
      Table.flush();
      if (Table.size())
        Project.Sizes.push_back({Name, Table.size()});
    }
    TableWriter Head(File, ProjectTable.str());
    Head.add(Project);
    Head.flush();
    File.execute("COMMIT");
  }

private:
  TableWriter &table(const std::string &Name) {
    return ByName.try_emplace(Name, File, Name).first->second;
  }

  void addBlocks() {
    for (TestsByBlock::Runs &Word : Entering.Words) {
      uint32_t End = 0;
      for (TestsByBlock::Run &Each : Word)
        Each.First -= std::exchange(End, Each.First + Each.Count);
      Out.Blocks.add(Word);
    }
  }

  void addFiles(const Baseline &Base) {
    llvm::StringMap<std::vector<uint32_t>> Readers;
    for (const auto &[Path, Text] : Base.Texts)
      Readers.try_emplace(Path);
    for (auto [Number, Unit] : llvm::enumerate(Base.Units)) {
      for (const Shared<UnitInput> &Input : Unit->Inputs)
        appendOnce(Readers[Input->Path], Number);
      for (const Shared<FileFacts> &Facts : Unit->Files)
        appendOnce(Readers[Facts->Path], Number);
    }
    std::vector<StringRef> Paths(Readers.keys().begin(), Readers.keys().end());
    llvm::sort(Paths);
    for (StringRef Path : Paths) {
      StoredFile Item{Path.str(), {}, distancesOf(std::move(Readers[Path]))};
      if (auto Text = Base.Texts.find(Item.Path); Text != Base.Texts.end()) {
        Item.Text = Out.Texts.size();
        Out.Texts.add(Text->second);
      }
      Out.Files.add(Item);
    }
  }

  void addUnits(const Index &Units) {
    UnitEncoder Facts([&](uint32_t Table, std::string Bytes) {
      table((FactsPrefix + Twine(Table)).str()).addEncoded(std::move(Bytes));
    });
    for (const Shared<UnitFacts> &Unit : Units)
      Out.Units.addEncoded(Facts.encode(*Unit));

    ArrayRef<const Symbol *> Symbols = Facts.symbols();
    std::vector<std::vector<uint32_t>> Users(Symbols.size());
    for (auto [Position, User] : llvm::enumerate(Symbols))
      for (const Piece &Part : User->Pieces)
        for (Use Used : Part.Uses)
          appendOnce(Users[Used.Key % Users.size()], Position);
    for (std::vector<uint32_t> &Some : Users)
      Out.Users.add(distancesOf(std::move(Some)));
  }

  /// Stores what lets a query leave symbols unread.
  void addLinks(const Baseline &Base, StoredProject &Project) {
    Program Linked(Base.Units, Base.Modules);
    for (const LinkedModule &Each : Linked.modules())
      Out.Links.add(Each.Units);
    CoverageJoin Counts(Base.Map, Linked.symbols());
    auto PositionOf = [&](const Function *F) -> uint32_t {
      return F - Base.Map.Functions.data();
    };
    std::vector<std::vector<uint32_t>> Counted(Base.Units.size());
    for (const Symbol *S : Linked.symbols())
      for (const Function *F : Counts.functionsOf(*S))
        for (UnitId Id : Linked.unitsOf(S))
          Counted[Id].push_back(PositionOf(F));
    for (std::vector<uint32_t> &Some : Counted) {
      sortUnique(Some);
      Out.Counted.add(distancesOf(std::move(Some)));
    }
    llvm::transform(Counts.strays(), std::back_inserter(Project.Strays),
                    PositionOf);
    Project.Clashes = Counts.clashes();
  }

  Database &File;
  std::map<std::string, TableWriter> ByName;
  Tables<TableWriter &> Out;
  std::unordered_map<Digest, uint32_t> CoverageByContent;
  TestsByBlock Entering;
};

} // namespace

void fillDatabase(Database &File, const Baseline &Base) {
  TableFiller(File).finish(Base);
}

static Error cannotWrite(StringRef Path, Error Failure) {
  if (!Failure)
    return Failure;
  return makeError("cannot write the baseline " + Path + ": " +
                   toString(std::move(Failure)));
}

/// Replaces \p Path in one step, also if it is on another file system.
static Error moveIntoPlace(StringRef Draft, StringRef Path) {
  (void)fs::create_directories(llvm::sys::path::parent_path(Path));
  std::error_code Code = fs::rename(Draft, Path);
  if (Code != std::errc::cross_device_link)
    return llvm::errorCodeToError(Code);
  auto Bytes = llvm::MemoryBuffer::getFile(Draft, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  return Bytes ? writeFile(Path, (*Bytes)->getBuffer())
               : llvm::errorCodeToError(Bytes.getError());
}

struct BaselineWriter::State {
  State(StringRef Path, fs::TempFile Draft)
      : Path(Path), Draft(std::move(Draft)) {}
  ~State() { consumeError(Draft.discard()); }

  std::string Path;
  fs::TempFile Draft;
  Database File{Draft.TmpName, /*Writable=*/true};
  TableFiller Filler{File};
};

BaselineWriter::BaselineWriter(std::unique_ptr<State> Self)
    : Self(std::move(Self)) {}
BaselineWriter::BaselineWriter(BaselineWriter &&) = default;
BaselineWriter::~BaselineWriter() = default;

Expected<BaselineWriter> BaselineWriter::create(StringRef Path,
                                                StringRef DraftPath) {
  std::string Model =
      DraftPath.empty() ? (Path + ".%%%%%%.part").str() : DraftPath.str();
  (void)fs::create_directories(llvm::sys::path::parent_path(Model));
  if (!DraftPath.empty())
    (void)fs::remove(DraftPath);
  Expected<fs::TempFile> Draft = fs::TempFile::create(Model);
  if (!Draft)
    return cannotWrite(Path, Draft.takeError());
  return BaselineWriter(std::make_unique<State>(Path, std::move(*Draft)));
}

void BaselineWriter::addCoverage(const BlockBits &Blocks) {
  Self->Filler.addCoverage(Blocks);
}

void BaselineWriter::addTest(RecordedTest Test) {
  Self->Filler.addTest(std::move(Test));
}

Error BaselineWriter::finish(const Baseline &Base) {
  Self->Filler.finish(Base);
  if (Error Failure = Self->File.close())
    return cannotWrite(Self->Path, std::move(Failure));
  return cannotWrite(Self->Path,
                     moveIntoPlace(Self->Draft.TmpName, Self->Path));
}

Error writeBaseline(const Baseline &Base, StringRef Path) {
  Expected<BaselineWriter> Writer = BaselineWriter::create(Path);
  return Writer ? Writer->finish(Base) : Writer.takeError();
}

} // namespace impact
