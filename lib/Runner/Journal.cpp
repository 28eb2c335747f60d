// The file is a series of records, each its 32-bit size and then its packed
// bytes. A kill may cut the last one short.

#include "Journal.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Observer.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include <numeric>

namespace fs = llvm::sys::fs;

namespace impact {

namespace {

struct Record {
  /// The binaries that were added to the decoder since the last record.
  std::vector<std::string> Binaries;
  Digest BinariesStamp = 0, InputsStamp = 0;
  /// The finished test. Its blocks are stored as the gaps between those that
  /// differ from the last record's.
  JournalItem Item;

  void fields(auto &Visit) {
    Visit(Binaries, BinariesStamp, InputsStamp, Item.Result.Test,
          Item.Result.Ended, Item.Result.Did, Item.Whole, Item.Serial);
  }
};

} // namespace

static std::string journalPath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "journal");
}

/// Returns a digest that changes when any of \p Files is written, made or
/// removed.
static Digest stampOf(ArrayRef<std::string> Files, const Roots &Paths) {
  Hasher Hash;
  for (const std::string &Name : Files)
    if (fs::file_status Status; !fs::status(Paths.absolute(Name), Status))
      Hash.add(Name)
          .add(Status.getSize())
          .add(Status.getLastModificationTime().time_since_epoch().count());
  return Hash.digest();
}

static Digest stampOf(const Trace &Did, const Roots &Paths) {
  Hasher Hash;
  for (const auto *Files : {&Did.Modules, &Did.Read, &Did.Listed})
    Hash.add(stampOf(*Files, Paths));
  for (const std::string &Name : Did.Variables)
    Hash.add(observeVariable(Name, Paths));
  for (const std::string &Name : Did.Probed)
    Hash.add(fs::is_directory(Paths.absolute(Name)) ? 1 : stampOf(Name, Paths));
  return Hash.digest();
}

static BlockSet difference(const BlockSet &A, const BlockSet &B) {
  BlockSet Result;
  std::ranges::set_symmetric_difference(A, B, std::back_inserter(Result));
  return Result;
}

/// Takes the next record off \p Rest, if it is sound and the binaries that it
/// adds are as they were.
static std::optional<Record> takeRecord(StringRef &Rest, const Roots &Paths) {
  if (Rest.size() < sizeof(uint32_t))
    return std::nullopt;
  uint32_t Size = llvm::support::endian::read32le(Rest.data());
  Record Next;
  if (errorToBool(unpack(Rest.substr(sizeof Size, Size), Next)) ||
      Next.BinariesStamp != stampOf(Next.Binaries, Paths))
    return std::nullopt;
  Rest = Rest.substr(sizeof Size + Size);
  return Next;
}

/// Adds \p Binaries to \p Decoder. Returns whether they then come right after
/// its first \p Count.
static bool replay(ArrayRef<std::string> Binaries, size_t Count,
                   CounterDecoder &Decoder) {
  for (const std::string &Binary : Binaries) {
    if (errorToBool(Decoder.addBinary(Binary).takeError()))
      return false;
    std::vector<std::string> Known = Decoder.binaries();
    if (Count >= Known.size() || Known[Count++] != Binary)
      return false;
  }
  return true;
}

Expected<std::vector<JournalItem>>
Journal::open(function_ref<void(TestResult &)> Take) {
  std::string Path = journalPath(Paths);
  std::string Old = readIfThere(Path).value_or("");
  std::vector<JournalItem> Items;
  size_t SoundSize = 0;
  for (StringRef Rest = Old; auto Next = takeRecord(Rest, Paths);) {
    if (!replay(Next->Binaries, BinaryCount, Decoder))
      break;
    BinaryCount += Next->Binaries.size();
    SoundSize = Old.size() - Rest.size();
    BlockSet &Blocks = Next->Item.Result.Did.Blocks;
    std::partial_sum(Blocks.begin(), Blocks.end(), Blocks.begin());
    Blocks = LastBlocks = difference(LastBlocks, Blocks);
    if (const Trace &Did = Next->Item.Result.Did;
        Did.Unseen.empty() && Next->InputsStamp == stampOf(Did, Paths))
      Take(Items.emplace_back(std::move(Next->Item)).Result);
  }

  if (Error Failure = writeFile(Path, StringRef(Old).take_front(SoundSize)))
    return Failure;
  std::error_code Code;
  File = std::make_unique<llvm::raw_fd_ostream>(Path, Code, fs::OF_Append);
  if (Code)
    return makeError("cannot write " + Path + ": " + Code.message());
  return Items;
}

Error Journal::add(const JournalItem &Item) {
  Record Next{.Binaries = Decoder.binaries(), .Item = Item};
  Next.Binaries.erase(Next.Binaries.begin(),
                      Next.Binaries.begin() + BinaryCount);
  BinaryCount += Next.Binaries.size();
  Next.BinariesStamp = stampOf(Next.Binaries, Paths);
  Next.InputsStamp = stampOf(Item.Result.Did, Paths);
  BlockSet &Blocks = Next.Item.Result.Did.Blocks;
  BlockSet Gaps = difference(LastBlocks, Blocks);
  std::adjacent_difference(Gaps.begin(), Gaps.end(), Gaps.begin());
  LastBlocks = std::exchange(Blocks, std::move(Gaps));

  std::string Bytes = pack(Next);
  llvm::support::endian::write<uint32_t>(*File, Bytes.size(),
                                         llvm::endianness::little);
  (*File << Bytes).flush();
  std::error_code Code = File->error();
  File->clear_error();
  if (Code)
    return makeError("cannot write " + journalPath(Paths) + ": " +
                     Code.message());
  return Error::success();
}

bool hasJournal(const Roots &Paths) { return fs::exists(journalPath(Paths)); }

void discardJournal(const Roots &Paths) {
  // A journal that cannot be removed is checked before it is used.
  (void)fs::remove(journalPath(Paths));
}

} // namespace impact
