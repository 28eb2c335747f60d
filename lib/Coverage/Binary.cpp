#include "Binary.h"
#include "BrokenMappings.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/ProfileData/Coverage/CoverageMappingReader.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MD5.h"

using namespace llvm::coverage;
using namespace llvm::support::endian;
using llvm::object::SectionRef;

namespace impact {
namespace {

using Term = Formulas::Term;

/// Gives each distinct count of one function a block.
class BlockNumbering {
public:
  BlockNumbering(ArrayRef<CounterExpression> Expressions, MappedFunction &Into)
      : Expressions(Expressions), Into(Into) {}

  uint32_t blockOf(Counter Count) {
    uint64_t Spelling = uint64_t(Count.getCounterID()) << 2 | Count.getKind();
    auto [Known, IsNew] = BySpelling.try_emplace(Spelling);
    if (IsNew)
      Known->second = blockOfSum(sumOf(Count));
    return Known->second;
  }

private:
  /// The one way to write \p Count: each counter once, in order.
  llvm::SmallVector<Term> sumOf(Counter Count) const {
    llvm::SmallVector<Term> Leaves, Sum;
    llvm::SmallVector<std::pair<Counter, int32_t>> Pending{{Count, 1}};
    while (!Pending.empty()) {
      auto [Next, Sign] = Pending.pop_back_val();
      if (Next.isExpression()) {
        const CounterExpression &Node = Expressions[Next.getExpressionID()];
        Pending.emplace_back(Node.LHS, Sign);
        Pending.emplace_back(
            Node.RHS, Node.Kind == CounterExpression::Add ? Sign : -Sign);
      } else if (!Next.isZero()) {
        Leaves.push_back({Next.getCounterID(), Sign});
      }
    }
    std::ranges::sort(Leaves, {}, &Term::Counter);
    for (Term Leaf : Leaves) {
      if (Sum.empty() || Sum.back().Counter != Leaf.Counter)
        Sum.push_back(Leaf);
      else if ((Sum.back().Factor += Leaf.Factor) == 0)
        Sum.pop_back();
    }
    return Sum;
  }

  uint32_t blockOfSum(ArrayRef<Term> Sum) {
    Hasher Key;
    for (Term Part : Sum)
      Key.add(Part.Counter).add(Part.Factor);
    std::vector<CountKind> &Blocks = Into.Described.Blocks;
    auto [Known, IsNew] = BySum.try_emplace(Key.digest(), Blocks.size());
    if (IsNew) {
      bool Subtracts = llvm::any_of(Sum, [](Term T) { return T.Factor < 0; });
      Blocks.push_back(Sum.empty() ? CountKind::Zero
                       : Subtracts ? CountKind::Derived
                                   : CountKind::Counted);
      llvm::append_range(Into.Counts.Terms, Sum);
      Into.Counts.Ends.push_back(Into.Counts.Terms.size());
    }
    return Known->second;
  }

  ArrayRef<CounterExpression> Expressions;
  MappedFunction &Into;
  llvm::SmallDenseMap<uint64_t, uint32_t, 16> BySpelling, BySum;
};

/// Where a record of `__llvm_prf_data` has its fields. Every one starts with
/// the key and the distance from the record to its counters.
struct RecordLayout {
  size_t Size, CounterCountAt;
};

} // namespace

static constexpr RecordLayout RecordLayouts[] = {
    {72, 56}, // Clang 23
    {64, 48}, // Clang 18 to 22
    {48, 40}, // Clang 14 to 17
};

static std::optional<RegionKind> kindOf(const CounterMappingRegion &Mapped) {
  switch (Mapped.Kind) {
  case CounterMappingRegion::CodeRegion:
    return RegionKind::Code;
  case CounterMappingRegion::ExpansionRegion:
    return RegionKind::Expansion;
  case CounterMappingRegion::SkippedRegion:
    return RegionKind::Skipped;
  case CounterMappingRegion::GapRegion:
    return RegionKind::Gap;
  default:
    return std::nullopt;
  }
}

/// For each of the record's files, where the function's own text, which is
/// file 0, expands it.
static llvm::SmallVector<Position>
expansionPoints(const CoverageMappingRecord &Record) {
  const CounterMappingRegion &First = Record.MappingRegions.front();
  // A file whose expansion lies in a system header is expanded by no region.
  llvm::SmallVector<Position> Points(Record.Filenames.size(),
                                     {First.LineStart, First.ColumnStart});
  Points[0] = {};
  // Files are numbered from the outermost in, and regions are in that order.
  for (const CounterMappingRegion &Mapped : Record.MappingRegions)
    if (Mapped.Kind == CounterMappingRegion::ExpansionRegion &&
        Mapped.ExpandedFileID != 0)
      Points[Mapped.ExpandedFileID] =
          Mapped.FileID == 0 ? Position{Mapped.LineStart, Mapped.ColumnStart}
                             : Points[Mapped.FileID];
  return Points;
}

/// Moves the region of the body to the front. A constructor's initializers have
/// regions that come before it.
static void putBodyFirst(std::vector<Region> &Regions) {
  auto Body = Regions.begin();
  for (auto It = Body; It != Regions.end() && !It->ExpandedAt.Line; ++It)
    if (It->Kind == RegionKind::Code && It->Block == 0 && It->End > Body->End)
      Body = It;
  if (Body != Regions.end())
    std::rotate(Regions.begin(), Body, Body + 1);
}

static Digest shapeOf(const MappedFunction &Mapped) {
  auto Bytes = [](const auto &Values) {
    return StringRef(reinterpret_cast<const char *>(Values.data()),
                     Values.size() * sizeof Values.front());
  };
  auto Pair = [](uint64_t High, uint32_t Low) { return High << 32 | Low; };
  Hasher Shape;
  Shape.add(Mapped.Described.Identity)
      .add(Bytes(Mapped.Counts.Terms))
      .add(Bytes(Mapped.Counts.Ends));
  for (const Region &R : Mapped.Described.Regions)
    Shape.add(Pair(R.File, R.Block << 2 | uint32_t(R.Kind)))
        .add(Pair(R.Begin.Line, R.Begin.Column))
        .add(Pair(R.End.Line, R.End.Column));
  return Shape.digest();
}

void renumberFiles(MappedFunction &Mapped, ArrayRef<uint32_t> Numbers) {
  for (Region &R : Mapped.Described.Regions)
    R.File = Numbers[R.File];
  Mapped.Shape = shapeOf(Mapped);
}

static MappedFunction describe(const CoverageMappingRecord &Record,
                               ArrayRef<uint32_t> Files) {
  MappedFunction Result;
  Result.Key = {llvm::MD5Hash(Record.FunctionName), Record.FunctionHash};
  Result.Name = digestOf(Record.FunctionName);
  Result.IsUnused = llvm::all_of(Record.MappingRegions, [](const auto &Mapped) {
    return Mapped.Count.isZero();
  });
  Function &Described = Result.Described;
  Described.Identity = identityOf(Result.Name, Record.FunctionHash);
  Described.LinkName = linkDigest(Record.FunctionName);

  BlockNumbering Numbering(Record.Expressions, Result);
  Numbering.blockOf(Result.IsUnused ? Counter::getZero()
                                    : Counter::getCounter(0));
  llvm::SmallVector<Position> Points = expansionPoints(Record);
  Described.Regions.reserve(Record.MappingRegions.size());
  for (const CounterMappingRegion &Mapped : Record.MappingRegions)
    if (std::optional<RegionKind> Kind = kindOf(Mapped))
      Described.Regions.push_back({Files[Mapped.FileID],
                                   {Mapped.LineStart, Mapped.ColumnStart},
                                   {Mapped.LineEnd, Mapped.ColumnEnd},
                                   *Kind,
                                   Numbering.blockOf(Mapped.Count),
                                   Points[Mapped.FileID]});
  putBodyFirst(Described.Regions);
  return Result;
}

static Error readFunctions(llvm::MemoryBufferRef Buffer, BinaryContents &Into) {
  llvm::SmallVector<std::unique_ptr<llvm::MemoryBuffer>, 1> Storage;
  auto Readers = BinaryCoverageReader::create(Buffer, /*Arch=*/"", Storage);
  if (!Readers)
    return Readers.takeError();
  // A reader keeps one copy of each name for a unit, so its address will do.
  llvm::DenseMap<const char *, uint32_t> IndexByAddress;
  std::vector<uint32_t> Files;
  for (const auto &Reader : *Readers) {
    for (auto Record : *Reader) {
      if (!Record)
        return Record.takeError();
      if (Record->MappingRegions.empty())
        continue;
      Files.clear();
      for (StringRef Name : Record->Filenames) {
        auto [Known, IsNew] =
            IndexByAddress.try_emplace(Name.data(), Into.Files.size());
        if (IsNew)
          Into.Files.emplace_back(Name);
        Files.push_back(Known->second);
      }
      Into.Functions.push_back(describe(*Record, Files));
    }
  }
  return Error::success();
}

/// Reads \p Records as \p Format. Returns nothing unless every record then
/// points at whole counters. The binary does not say which format it has, and
/// no other passes this test.
static std::optional<CounterLayout> readRanges(RecordLayout Format,
                                               StringRef Records,
                                               uint64_t RecordsAddress,
                                               const SectionRef &Counters) {
  constexpr size_t Width = sizeof(uint64_t);
  if (Records.empty() || Records.size() % Format.Size != 0 ||
      Counters.getSize() % Width != 0)
    return std::nullopt;
  CounterLayout Layout{{}, Counters.getSize() / Width};
  for (size_t At = 0; At < Records.size(); At += Format.Size) {
    const char *Record = Records.data() + At;
    uint64_t Offset =
        RecordsAddress + At + read64le(Record + 16) - Counters.getAddress();
    uint32_t Size = read32le(Record + Format.CounterCountAt);
    if (Offset % Width != 0 || Size == 0 ||
        Offset / Width + Size > Layout.CounterCount)
      return std::nullopt;
    Layout.Ranges.push_back({{read64le(Record), read64le(Record + 8)},
                             uint32_t(Offset / Width),
                             Size});
  }
  std::ranges::stable_sort(Layout.Ranges, {}, &CounterRange::First);
  return Layout;
}

static llvm::SmallVector<SectionRef, 1>
sectionsOf(const llvm::object::ObjectFile &Object,
           llvm::InstrProfSectKind Kind) {
  std::string Wanted = llvm::getInstrProfSectionName(
      Kind, Object.getTripleObjectFormat(), /*AddSegmentInfo=*/false);
  llvm::SmallVector<SectionRef, 1> Found;
  for (const SectionRef &Section : Object.sections())
    if (Section.getSize() != 0 &&
        llvm::expectedToOptional(Section.getName()) == StringRef(Wanted))
      Found.push_back(Section);
  return Found;
}

static Expected<CounterLayout>
readLayout(const llvm::object::ObjectFile &Object) {
  if (!llvm::isa<llvm::object::ELF64LEObjectFile>(Object) ||
      Object.isRelocatableObject())
    return makeError("it is not a linked, 64-bit, little-endian ELF file");
  auto Records = sectionsOf(Object, llvm::IPSK_data);
  auto Counters = sectionsOf(Object, llvm::IPSK_cnts);
  if (Records.empty() && Counters.empty())
    return CounterLayout();
  if (Records.size() == 1 && Counters.size() == 1) {
    Expected<StringRef> Bytes = Records[0].getContents();
    if (!Bytes)
      return Bytes.takeError();
    for (RecordLayout Format : RecordLayouts)
      if (auto Layout =
              readRanges(Format, *Bytes, Records[0].getAddress(), Counters[0]))
        return std::move(*Layout);
  }
  return makeError("its counters are in an unknown layout");
}

/// Reads the functions of \p Object, less those whose mappings are broken.
static Error readSoundFunctions(const llvm::object::ObjectFile &Object,
                                BinaryContents &Into) {
  if (!errorToBool(readFunctions(Object.getMemoryBufferRef(), Into)))
    return Error::success();
  Into.Functions.clear();
  Into.Files.clear();
  StringRef Whole = Object.getData();
  std::vector<char> Copy(Whole.begin(), Whole.end());
  for (const auto &Section : sectionsOf(Object, llvm::IPSK_covfun)) {
    Expected<StringRef> Bytes = Section.getContents();
    if (!Bytes)
      return Bytes.takeError();
    blankBrokenMappings(llvm::MutableArrayRef(Copy).slice(
        Bytes->data() - Whole.data(), Bytes->size()));
  }
  return readFunctions({{Copy.data(), Copy.size()}, Object.getFileName()},
                       Into);
}

Expected<std::optional<BinaryContents>> readBinary(StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return makeError("cannot read " + Path + ": " +
                     Buffer.getError().message());
  if (llvm::identify_magic((*Buffer)->getBuffer()) == llvm::file_magic::unknown)
    return std::nullopt;
  auto Refuse = [&](Error Cause) {
    return makeError("cannot read the coverage of " + Path + ": " +
                     toString(std::move(Cause)) +
                     "; build all of it with one Clang, of version 14 to 23, "
                     "and with no profiling flags but those of "
                     "`clang-impact flags compile`");
  };
  auto Object = llvm::object::ObjectFile::createObjectFile(**Buffer);
  if (!Object)
    return Refuse(Object.takeError());
  if (sectionsOf(**Object, llvm::IPSK_covfun).empty() &&
      sectionsOf(**Object, llvm::IPSK_covmap).empty())
    return std::nullopt;

  Expected<CounterLayout> Layout = readLayout(**Object);
  if (!Layout)
    return Refuse(Layout.takeError());
  BinaryContents Contents{{}, std::move(*Layout)};
  // Units that define no function, such as tables, leave only their file names.
  if (!sectionsOf(**Object, llvm::IPSK_covfun).empty())
    if (Error Failure = readSoundFunctions(**Object, Contents))
      return Refuse(std::move(Failure));
  return Contents;
}

} // namespace impact
