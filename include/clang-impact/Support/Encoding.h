// The compact binary form of plain data, for the baseline and the caches.
//
// Integers, enumerations and booleans are ULEB128. A double is its 8 bytes, in
// little-endian order. A string or a vector is its length and then its
// elements, and an optional is like a vector of at most one. A struct is the
// fields that it lists, in order:
//
//   struct Position {
//     uint32_t Line, Column;
//     void fields(auto &Visit) { Visit(Line, Column); }
//   };

#ifndef CLANG_IMPACT_SUPPORT_ENCODING_H
#define CLANG_IMPACT_SUPPORT_ENCODING_H

#include "clang-impact/Support/Files.h"
#include "llvm/Support/LEB128.h"
#include <bit>
#include <string>
#include <type_traits>
#include <vector>

namespace impact {

template <class T>
concept EncodedAsNumber = std::is_unsigned_v<T> || std::is_enum_v<T>;

class Encoder {
public:
  void operator()(const auto &...Values) { (write(Values), ...); }
  const std::string &bytes() const { return Bytes; }

private:
  template <EncodedAsNumber T> void write(const T &Value) {
    writeNumber(static_cast<uint64_t>(Value));
  }
  template <class T> void write(const std::vector<T> &Values) {
    write(ArrayRef(Values));
  }
  template <class T> void write(const std::optional<T> &Value) {
    writeNumber(Value.has_value());
    if (Value)
      write(*Value);
  }
  template <class T> void write(const ArrayRef<T> &Values) {
    writeNumber(Values.size());
    for (const T &Value : Values)
      write(Value);
  }
  // One list of fields serves both directions, so it is not const.
  template <class T> void write(const T &Value) {
    const_cast<T &>(Value).fields(*this);
  }
  void write(const std::string &Text);
  void write(double Value);
  void writeNumber(uint64_t Value);

  std::string Bytes;
};

/// Reads what an Encoder wrote. Damaged input yields zeros and empty
/// containers, and makes finished() false.
class Decoder {
public:
  explicit Decoder(StringRef Bytes) : Rest(Bytes) {}
  void operator()(auto &...Values) { (read(Values), ...); }
  /// Whether all was well formed and nothing is left.
  bool finished() const { return !Damaged && Rest.empty(); }

private:
  template <EncodedAsNumber T> void read(T &Value) {
    Value = static_cast<T>(readNumber());
  }
  template <class T> void read(std::vector<T> &Values) {
    Values.resize(readLength());
    for (T &Value : Values)
      read(Value);
  }
  template <class T> void read(std::optional<T> &Value) {
    if (readNumber())
      read(Value.emplace());
  }
  template <class T> void read(T &Value) { Value.fields(*this); }
  void read(std::string &Text);
  /// Refers to the bytes that are being read.
  void read(StringRef &Text);
  void read(double &Value);
  uint64_t readNumber() {
    const uint8_t *At = Rest.bytes_begin(), *End = Rest.bytes_end();
    const char *Fault = nullptr;
    unsigned Size = 0;
    uint64_t Value = llvm::decodeULEB128(At, &Size, End, &Fault);
    Damaged |= Fault != nullptr;
    Rest = Fault ? StringRef() : StringRef(Rest.data() + Size, End - At - Size);
    return Value;
  }
  size_t readLength();

  StringRef Rest;
  bool Damaged = false;
};

/// \p Bytes compressed with zstd, after their length and a checksum.
std::string compress(StringRef Bytes);
Expected<std::string> decompress(StringRef Packed);

/// Encodes and compresses \p Values.
std::string pack(const auto &...Values) {
  Encoder Out;
  Out(Values...);
  return compress(Out.bytes());
}

Error unpack(StringRef Packed, auto &...Values) {
  Expected<std::string> Bytes = decompress(Packed);
  if (!Bytes)
    return Bytes.takeError();
  Decoder In(*Bytes);
  In(Values...);
  return In.finished() ? Error::success() : makeError("malformed data");
}

/// What pack() made of one value, from a file. Nothing if that is missing or
/// damaged.
template <class T> std::optional<T> readPacked(const Twine &Path) {
  std::optional<std::string> Packed = readIfThere(Path);
  T Value;
  if (!Packed || llvm::errorToBool(unpack(*Packed, Value)))
    return std::nullopt;
  return Value;
}

} // namespace impact

#endif
