#include "clang-impact/Baseline/Excerpt.h"
#include "ReaderState.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"

namespace impact {

Error Excerpt::explain(Error Fault) const {
  return Fault ? explainFault(Reader.Self->Path, std::move(Fault))
               : Error::success();
}

Expected<std::unique_ptr<Excerpt>> Excerpt::open(StringRef Path,
                                                 Baseline &Base) {
  Expected<BaselineReader> Opened = BaselineReader::openWhole(Path);
  if (!Opened)
    return Opened.takeError();
  bool HasLinks = Opened->Self->In->Links.size() &&
                  Opened->project().Fingerprints == fingerprintVersion();
  std::unique_ptr<Excerpt> Self(new Excerpt(std::move(*Opened), Base));
  if (Error Failure = HasLinks ? Self->explain(Self->readStart())
                               : Self->Reader.readAll().moveInto(Base))
    return Failure;
  // A test that loads a binary of unknown make may hold any unit.
  if (llvm::any_of(Base.Tests, [&](const RecordedTest &Test) {
        return HasLinks && !llvm::all_of(Test.Modules, [&](StringRef Path) {
                 return Self->Links.contains(Path);
               });
      }))
    if (Error Failure = Self->readAll())
      return Failure;
  return Self;
}

Error Excerpt::readStart() {
  BaselineReader::State &File = *Reader.Self;
  Base = std::move(File.Project);
  Left.Clashes = File.Clashes;
  for (uint64_t Number = 0; Number < File.In->Tests.size(); ++Number) {
    StoredTest Item;
    if (Error Fault = File.readTest(Number, Item))
      return Fault;
    Base.Tests.push_back(std::move(Item.Test));
    Coverage.push_back({Item.Coverage});
  }
  if (Error Fault = File.readTexts(Base.Texts))
    return Fault;
  if (Error Fault = readShells())
    return Fault;
  if (Error Fault = readLinks())
    return Fault;
  if (Error Fault = File.In->Sources.readAll(Base.Map.Files))
    return Fault;

  // Each function has a block at least, and the last tells how many there are.
  uint64_t Count = File.In->Functions.size();
  if (Error Fault = checkAgreement(Count <= File.BlockCount))
    return Fault;
  Base.Map.Functions.resize(Count);
  std::vector<uint32_t> First = Left.Strays.emplace(File.Strays);
  if (Count)
    First.push_back(Count - 1);
  if (Error Fault = readFunctions(std::move(First)))
    return Fault;
  return checkAgreement(Base.Map.blockCount() == File.BlockCount &&
                        llvm::none_of(File.Strays, [&](uint32_t Position) {
                          return Base.Map.Functions[Position].Regions.empty();
                        }));
}

Error Excerpt::readShells() {
  BaselineReader::State &File = *Reader.Self;
  for (uint64_t Number = 0; Number < File.In->Units.size(); ++Number) {
    UnitFacts &Unit = *Units.emplace_back(std::make_shared<UnitFacts>());
    std::vector<uint64_t> Symbols;
    if (Error Fault = File.readShell(Number, Unit, Symbols))
      return Fault;
    Unread[&Unit] = Number;
  }
  Base.Units.assign(Units.begin(), Units.end());
  return Error::success();
}

Error Excerpt::readLinks() {
  Tables<TableReader> &In = *Reader.Self->In;
  if (Error Fault = In.Modules.readAll(Base.Modules))
    return Fault;
  for (auto [Number, Linked] : llvm::enumerate(Base.Modules)) {
    std::vector<UnitId> &Taken = Links[Linked.Path];
    if (Error Fault = In.Links.read(Number, Taken))
      return Fault;
    if (Error Fault = checkAgreement(
            llvm::all_of(Taken, [&](UnitId Id) { return Id < Units.size(); })))
      return Fault;
  }
  Left.Links = Links;
  return Error::success();
}

Error Excerpt::readFunctions(std::vector<uint32_t> Positions) {
  BaselineReader::State &File = *Reader.Self;
  std::vector<Function> &All = Base.Map.Functions;
  sortUnique(Positions);
  for (uint32_t Position : Positions) {
    if (Error Fault = checkAgreement(Position < All.size()))
      return Fault;
    if (!All[Position].Blocks.empty())
      continue;
    Function Item;
    if (Error Fault = File.readFunction(Position, Item))
      return Fault;
    if (Error Fault = checkAgreement(
            isSound(Item, Base.Map.Files.size(), File.BlockCount)))
      return Fault;
    All[Position] = std::move(Item);
  }
  return Error::success();
}

/// Reads the symbols and functions of the units with \p Numbers. Symbols are
/// decoded in the order of their table, so that each chunk of it is unpacked
/// once.
Error Excerpt::readSymbols(ArrayRef<uint32_t> Numbers) {
  BaselineReader::State &File = *Reader.Self;
  std::vector<std::vector<uint64_t>> Lists;
  std::vector<uint32_t> Functions;
  for (uint32_t Number : Numbers) {
    UnitFacts Again;
    if (Error Fault = File.readShell(Number, Again, Lists.emplace_back()))
      return Fault;
    PositionList Counted;
    if (Error Fault = File.In->Counted.read(Number, Counted))
      return Fault;
    llvm::append_range(Functions, positionsIn(std::move(Counted)));
  }
  uint64_t Count = File.factTable(UnitDecoder::SymbolTable).size();
  if (Error Fault = checkAgreement(Count <= UINT32_MAX))
    return Fault;
  llvm::BitVector Wanted(Count);
  for (const std::vector<uint64_t> &Positions : Lists)
    for (uint64_t Position : Positions) {
      if (Position >= Count)
        return checkAgreement(false);
      Wanted.set(Position);
    }
  for (unsigned Position : Wanted.set_bits())
    if (Error Fault = File.Facts.symbol(Position).takeError())
      return Fault;
  if (Error Fault = readFunctions(std::move(Functions)))
    return Fault;
  for (auto [Number, Positions] : llvm::zip_equal(Numbers, Lists)) {
    UnitFacts &Unit = *Units[Number];
    Unit.Symbols.reserve(Positions.size());
    for (uint64_t Position : Positions)
      Unit.Symbols.push_back(llvm::cantFail(File.Facts.symbol(Position)));
    Unread.erase(&Unit);
    ++Progress;
  }
  return Error::success();
}

Error Excerpt::readBlocks(bool OfAll) {
  std::vector<std::pair<uint32_t, size_t>> Wanted;
  for (auto [Number, Item] : llvm::enumerate(Coverage))
    if (!Item.IsRead && (OfAll || !Left.hides(Base.Tests[Number])))
      Wanted.emplace_back(Item.Position, Number);
  llvm::sort(Wanted);
  for (auto [Position, Number] : Wanted) {
    if (Error Fault =
            Reader.Self->readCoverage(Position, Base.Tests[Number].Blocks))
      return Fault;
    Coverage[Number].IsRead = true;
  }
  return Error::success();
}

Error Excerpt::readUnits(ArrayRef<const UnitFacts *> Some) {
  std::vector<uint32_t> Numbers;
  for (const UnitFacts *Unit : Some)
    if (auto Known = Unread.find(Unit); Known != Unread.end())
      Numbers.push_back(Known->second);
  sortUnique(Numbers);
  return Numbers.empty() ? Error::success() : explain(readSymbols(Numbers));
}

Error Excerpt::readModules(const llvm::StringSet<> &Paths,
                           ArrayRef<Module> New) {
  llvm::StringSet<> Objects;
  for (ArrayRef<Module> Version : {ArrayRef(Base.Modules), New})
    for (const Module &Linked : Version)
      if (Paths.contains(Linked.Path))
        for (const LinkInput &Input : Linked.Inputs)
          Objects.insert(Input.Objects.begin(), Input.Objects.end());
  std::vector<const UnitFacts *> Some;
  for (const Shared<UnitFacts> &Unit : Base.Units)
    if (Objects.contains(Unit->Output))
      Some.push_back(Unit.get());
  if (Error Failure = readUnits(Some))
    return Failure;
  for (StringRef Path : Paths.keys())
    Progress += Left.Links.erase(Path);
  return explain(readBlocks(/*OfAll=*/false));
}

Error Excerpt::readCoverage() {
  auto Positions = llvm::seq<uint32_t>(Base.Map.Functions.size());
  if (Error Fault = readFunctions({Positions.begin(), Positions.end()}))
    return explain(std::move(Fault));
  if (Error Fault = checkAgreement(isSound(Base.Map)))
    return explain(std::move(Fault));
  return explain(readBlocks(/*OfAll=*/true));
}

Error Excerpt::readAll() {
  if (Error Failure =
          readUnits(llvm::to_vector(llvm::make_first_range(Unread))))
    return Failure;
  Progress += Left.Links.size();
  Left.Links.clear();
  return readCoverage();
}

bool Excerpt::isAmendable() const {
  const BaselineReader::State &File = *Reader.Self;
  return !Left.Links.empty() && File.In->Binaries.size() &&
         llvm::all_of(File.Listed, [&](const TableSize &Now) {
           auto Then =
               std::ranges::find(File.WholeSizes, Now.Name, &TableSize::Name);
           return Then != File.WholeSizes.end() && Now.Items <= 2 * Then->Items;
         });
}

Error Excerpt::readBinaries() {
  if (Binaries.empty())
    if (Error Fault = Reader.Self->readBinaries(Binaries))
      return explain(std::move(Fault));
  std::vector<uint32_t> Positions;
  for (const auto &[Path, Functions] : Binaries)
    if (!Left.Links.contains(Path))
      llvm::append_range(Positions, Functions);
  return explain(readFunctions(std::move(Positions)));
}

} // namespace impact
