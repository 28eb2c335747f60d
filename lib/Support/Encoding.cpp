#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Digest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"

using namespace llvm::support::endian;

namespace impact {

static void appendWord(std::string &Bytes, uint64_t Value) {
  char Word[sizeof Value];
  write64le(Word, Value);
  Bytes.append(Word, sizeof Word);
}

char LaterReleaseError::ID;

void LaterReleaseError::log(llvm::raw_ostream &Out) const {
  Out << "it holds facts that only a later release understands";
}

void Encoder::write(const std::string &Text) {
  writeNumber(Text.size());
  Bytes += Text;
}

void Encoder::write(double Value) {
  appendWord(Bytes, std::bit_cast<uint64_t>(Value));
}

void Encoder::writeNumber(uint64_t Value) {
  uint8_t Buffer[10];
  unsigned Size = llvm::encodeULEB128(Value, Buffer);
  Bytes.append(reinterpret_cast<char *>(Buffer), Size);
}

void Encoder::insertLength(size_t Start) {
  uint8_t Buffer[10];
  unsigned Size = llvm::encodeULEB128(Bytes.size() - Start, Buffer);
  Bytes.insert(Start, reinterpret_cast<char *>(Buffer), Size);
}

void Decoder::read(std::string &Text) {
  StringRef Bytes;
  read(Bytes);
  Text = Bytes;
}

void Decoder::read(StringRef &Text) {
  size_t Length = readLength();
  Text = Rest.take_front(Length);
  Rest = Rest.drop_front(Length);
}

void Decoder::read(double &Value) {
  Damaged |= Rest.size() < sizeof Value;
  Value = Damaged ? 0 : std::bit_cast<double>(read64le(Rest.data()));
  Rest = Rest.substr(sizeof Value);
}

size_t Decoder::readLength() {
  // Every element takes a byte at least, which bounds what is allocated.
  uint64_t Length = readNumber();
  Damaged |= Length > Rest.size();
  return Damaged ? 0 : Length;
}

Error Decoder::finish() const {
  if (Damaged || !Rest.empty())
    return makeError("malformed data");
  if (HadUnknownFields)
    return llvm::make_error<LaterReleaseError>();
  return Error::success();
}

static Digest checksumOf(size_t Size, StringRef Compressed, unsigned Version) {
  return Hasher().add(Size).add(Compressed).digest() + (Version - 1);
}

std::string compress(StringRef Bytes) {
  llvm::SmallVector<uint8_t, 0> Compressed;
  llvm::compression::zstd::compress(
      llvm::arrayRefFromStringRef(Bytes), Compressed,
      llvm::compression::zstd::BestSpeedCompression);
  std::string Packed;
  appendWord(Packed, Bytes.size());
  appendWord(Packed, checksumOf(Bytes.size(), llvm::toStringRef(Compressed),
                                EncodingVersion));
  return Packed += llvm::toStringRef(Compressed);
}

Expected<std::string> decompress(StringRef Packed, unsigned Version,
                                 size_t MostBytes) {
  constexpr size_t HeaderSize = 16;
  if (Packed.size() < HeaderSize)
    return makeError("truncated data");
  size_t Size = read64le(Packed.data());
  StringRef Compressed = Packed.drop_front(HeaderSize);
  if (read64le(Packed.data() + 8) != checksumOf(Size, Compressed, Version))
    return makeError("checksum mismatch");
  // The checksum is no proof against a file that was made to look whole. A
  // block of zstd takes at least 4 bytes, and holds at most 128 KiB.
  if (Size > MostBytes || Size / (32 << 10) > Compressed.size())
    return makeError("a part has an impossible size");
  std::string Bytes(Size, '\0');
  if (Error Failure = llvm::compression::zstd::decompress(
          llvm::arrayRefFromStringRef(Compressed),
          reinterpret_cast<uint8_t *>(Bytes.data()), Size))
    return Failure;
  if (Size != Bytes.size())
    return makeError("truncated data");
  return Bytes;
}

} // namespace impact
