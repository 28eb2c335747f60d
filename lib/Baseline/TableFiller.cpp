// Turns a baseline into the items of its tables.

#include "Amendment.h"
#include "clang-impact/Baseline/CoverageJoin.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/BitVector.h"

namespace impact {
namespace {

class TableFiller {
public:
  TableFiller(Database &File, const Baseline &Base, const WriteOptions &How)
      : Base(Base), How(How), Into(File) {}

  Error fill();

private:
  const CoverageMap &map() const { return Kept.Map ? *Kept.Map : Base.Map; }
  Error addTest(const RecordedTest &Test);
  void addBlocks();
  void addTexts();
  void addUnits();
  FunctionsByBinary collectBinaries();
  void addBinaries();
  void addLinks();
  void addProject();

  const Baseline &Base;
  const WriteOptions &How;
  Draft Into;
  Tables<TableWriter &> &Out = Into.Out;
  Amendment Kept;
  /// Whether a query will be able to leave symbols unread.
  const bool HasLinks = !Base.Imported && !Base.Modules.empty() &&
                        Base.Fingerprints == fingerprintVersion();
  const bool HasBinaries = HasLinks && (How.Amended || !How.Binaries.empty());
  // One list of fields serves both directions, so it is not const.
  StoredProject Project{const_cast<Baseline &>(Base)};
  TestsByBlock Entering;
  /// By the first module of each test, the words of BlockBits that such tests
  /// have entered.
  llvm::StringMap<llvm::DenseMap<uint32_t, uint32_t>> EnteredWith;
};

} // namespace

Error TableFiller::addTest(const RecordedTest &Test) {
  StoredTest Item{Test};
  BlockBits Blocks = std::exchange(Item.Test.Blocks, {});
  if (auto Unread = Kept.Coverage.find(Test.Info.Id);
      Unread != Kept.Coverage.end()) {
    Item.Coverage = Unread->second;
    Out.Tests.add(Item);
    return Error::success();
  }
  if (How.BlocksOf)
    if (Error Failure = How.BlocksOf(Test).moveInto(Blocks))
      return Failure;
  if (Kept.Map)
    Blocks = Kept.Placed.move(Blocks);
  if (!HasLinks)
    Entering.add(Out.Tests.size(), Blocks);
  if (HasBinaries && !Test.Modules.empty()) {
    auto &Words = EnteredWith[Test.Modules.front()];
    for (auto [Number, Bits] : Blocks.Words)
      Words[Number] |= Bits;
  }
  Item.Coverage = Into.addCoverage(Blocks);
  Out.Tests.add(Item);
  return Error::success();
}

void TableFiller::addBlocks() {
  for (TestsByBlock::Runs &Word : Entering.Words) {
    uint32_t End = 0;
    for (TestsByBlock::Run &Each : Word)
      Each.First -= std::exchange(End, Each.First + Each.Count);
    Out.Blocks.add(Word);
  }
}

void TableFiller::addTexts() {
  for (const auto &[Path, Text] : Base.Texts) {
    Out.Files.add(StoredFile{Path, Out.Texts.size()});
    Out.Texts.add(Text);
  }
}

void TableFiller::addUnits() {
  for (const Shared<UnitFacts> &Unit : Base.Units)
    if (auto Unread = Kept.Units.find(Unit.get()); Unread != Kept.Units.end())
      Out.Units.addEncoded(std::move(Unread->second.Bytes));
    else
      Out.Units.addEncoded(Into.Facts.encode(*Unit));
}

/// Gives the functions that each binary has in the draft's map. A test that was
/// carried forward may have been credited with another binary's copy of a
/// function, so a binary also gets all that its tests have entered.
FunctionsByBinary TableFiller::collectBinaries() {
  FunctionsByBinary All = std::move(Kept.Binaries);
  for (const auto &[Path, Positions] : How.Binaries) {
    std::vector<uint32_t> &Own = All[Path];
    for (uint32_t Position : Positions)
      Own.push_back(Kept.Map ? Kept.Placed.Functions[Position] : Position);
  }
  std::vector<uint32_t> FunctionOfBlock(map().blockCount());
  for (auto [Position, F] : llvm::enumerate(map().Functions))
    std::fill_n(FunctionOfBlock.begin() + F.FirstBlock, F.Blocks.size(),
                Position);
  for (const auto &[Path, Words] : EnteredWith) {
    std::vector<uint32_t> &Own = All[Path.str()];
    for (auto [Number, Bits] : Words)
      BlockBits::Word{Number, Bits}.forEach(
          [&](BlockId Block) { Own.push_back(FunctionOfBlock[Block]); });
    sortUnique(Own);
  }
  return All;
}

/// Stores the binaries, and retires the earlier functions that none has.
void TableFiller::addBinaries() {
  llvm::BitVector Lacking(map().Functions.size(), true);
  for (auto &[Path, Positions] : collectBinaries()) {
    sortUnique(Positions);
    for (uint32_t Position : Positions)
      Lacking.reset(Position);
    Out.Binaries.add(StoredBinary{Path, listOf(std::move(Positions))});
  }
  if (!Kept.Map)
    return;
  std::vector<uint32_t> Retired;
  for (unsigned Position : Lacking.set_bits()) {
    retire(Kept.Map->Functions[Position]);
    Retired.push_back(Position);
  }
  Project.Retired = listOf(std::move(Retired));
}

/// Stores what lets a query leave symbols unread.
void TableFiller::addLinks() {
  Program Linked(Base.Units, Base.Modules, Kept.Links);
  for (const LinkedModule &Each : Linked.modules())
    Out.Links.add(Each.Units);
  CoverageJoin Counts(map(), Linked.symbols(), Kept.Clashes);
  auto PositionOf = [&](const Function *F) -> uint32_t {
    return F - map().Functions.data();
  };
  std::vector<std::vector<uint32_t>> Counted(Base.Units.size());
  for (const Symbol *S : Linked.symbols())
    for (const Function *F : Counts.functionsOf(*S))
      for (UnitId Id : Linked.unitsOf(S))
        Counted[Id].push_back(PositionOf(F));
  llvm::BitVector HasSymbol(map().Functions.size());
  for (auto [Unit, Some] : llvm::zip_equal(Base.Units, Counted)) {
    if (auto Unread = Kept.Units.find(Unit.get()); Unread != Kept.Units.end())
      Some = std::move(Unread->second.Functions);
    else
      sortUnique(Some);
    for (uint32_t Position : Some)
      HasSymbol.set(Position);
    Out.Counted.add(listOf(std::move(Some)));
  }
  for (const Function *F : Counts.strays())
    if (!HasSymbol[PositionOf(F)])
      Project.Strays.push_back(PositionOf(F));
  Project.Clashes = Counts.clashes();
}

void TableFiller::addProject() {
  Project.BlockCount = map().blockCount();
  for (auto &[Name, Table] : Into.ByName) {
    Table.flush();
    if (Table.size())
      Project.Sizes.push_back({Name, Table.size()});
  }
  Project.WholeSizes = How.Amended ? Kept.WholeSizes : Project.Sizes;
  TableWriter Head(Into.File, ProjectTable.str());
  Head.add(Project);
  Head.flush();
}

Error TableFiller::fill() {
  // The file is not in place until it is whole, so it needs no journal.
  Into.File.execute("PRAGMA journal_mode = OFF; PRAGMA application_id = " +
                    Twine(ApplicationId) + "; PRAGMA user_version = " +
                    Twine(BaselineFormat) + "; BEGIN");
  if (How.Amended)
    if (Error Failure = Kept.start(*How.Amended, Base, Into))
      return Failure;
  for (const RecordedTest &Test : Base.Tests)
    if (Error Failure = addTest(Test))
      return Failure;
  addBlocks();
  addTexts();
  addUnits();
  Out.Modules.addAll(Base.Modules);
  Out.Sources.addAll(map().Files);
  Out.Functions.addAll(
      ArrayRef(map().Functions).drop_front(Out.Functions.size()));
  if (HasBinaries)
    addBinaries();
  if (HasLinks)
    addLinks();
  addProject();
  Into.File.execute("COMMIT");
  return Error::success();
}

Error fillDatabase(Database &File, const Baseline &Base,
                   const WriteOptions &How) {
  return TableFiller(File, Base, How).fill();
}

} // namespace impact
