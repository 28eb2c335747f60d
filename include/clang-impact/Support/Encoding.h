// The compact binary form of plain data, for the baseline and the caches.
//
// Integers, enumerations and booleans are ULEB128. A double is its 8 bytes, in
// little-endian order. A string or a vector is its length and then its
// elements, and an optional is like a vector of at most one. A struct is its
// length in bytes and then the fields that it lists, in order:
//
//   struct Time {
//     std::string Id;
//     double Seconds = 0;
//     void fields(auto &Visit) { Visit(Id, Seconds); }
//   };
//
// A struct can gain a field at the end of its list. In older data that field
// keeps its default, which must therefore be a safe thing to assume. Data with
// a field that the reader does not know is refused, because the field may be a
// reason to run a test.
//
// A small struct that is stored very often can do without its length by
// declaring `static constexpr bool FixedFields = true`. It can never grow.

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

template <class T>
concept HasFixedFields = T::FixedFields;

/// Says that data is sound, but holds more than this release understands.
class LaterReleaseError : public llvm::ErrorInfo<LaterReleaseError> {
public:
  static char ID;
  void log(llvm::raw_ostream &Out) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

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
  // Writes a struct. Its fields() also serves the Decoder, so it is not const.
  template <class T> void write(const T &Value) {
    size_t Start = Bytes.size();
    const_cast<T &>(Value).fields(*this);
    if constexpr (!HasFixedFields<T>)
      insertLength(Start);
  }
  void write(const std::string &Text);
  void write(double Value);
  void writeNumber(uint64_t Value);
  /// Inserts at \p Start the number of bytes that follow it.
  void insertLength(size_t Start);

  std::string Bytes;
};

/// Reads what an Encoder wrote. Damaged input yields zeros and empty
/// containers, and makes finish() fail.
class Decoder {
public:
  explicit Decoder(StringRef Bytes) : Rest(Bytes) {}
  void operator()(auto &...Values) { (read(Values), ...); }
  /// Reads the number of elements of a vector.
  size_t readLength();
  /// Succeeds if all the input was read, well formed and understood.
  Error finish() const;
  /// Whether a struct ended before its last field.
  bool lackedFields() const { return LackedFields; }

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
  template <HasFixedFields T> void read(T &Value) { Value.fields(*this); }
  template <class T> void read(T &Value) {
    size_t Length = readLength();
    StringRef After = Rest.drop_front(Length);
    Rest = Rest.take_front(Length);
    auto Visit = [&](auto &...Fields) { (readField(Fields), ...); };
    Value.fields(Visit);
    HadUnknownFields |= !Rest.empty();
    Rest = After;
  }
  void readField(auto &Field) {
    if (Rest.empty())
      LackedFields = true;
    else
      read(Field);
  }
  void read(std::string &Text);
  /// Reads a string without a copy: \p Text points into the input.
  void read(StringRef &Text);
  void read(double &Value);
  uint64_t readNumber() {
    const uint8_t *At = Rest.bytes_begin(), *End = Rest.bytes_end();
    const char *Fault = nullptr;
    unsigned Size = 0;
    // Beyond the ten bytes of any number, LLVM would shift by too many bits.
    uint64_t Value =
        llvm::decodeULEB128(At, &Size, Rest.take_front(10).bytes_end(), &Fault);
    Damaged |= Fault != nullptr;
    Rest = Fault ? StringRef() : StringRef(Rest.data() + Size, End - At - Size);
    return Value;
  }

  StringRef Rest;
  bool Damaged = false, LackedFields = false, HadUnknownFields = false;
};

/// Reads \p Values from all of \p Bytes, which an earlier release may have
/// written.
Error decode(StringRef Bytes, auto &...Values) {
  Decoder In(Bytes);
  In(Values...);
  return In.finish();
}

std::string encode(const auto &...Values) {
  Encoder Out;
  Out(Values...);
  return Out.bytes();
}

/// The version of the encoding. It enters each checksum, so that data of
/// another encoding is never misread. In version 1, structs have no length.
inline constexpr unsigned EncodingVersion = 2;

/// Returns \p Bytes compressed with zstd, after their length and a checksum.
std::string compress(StringRef Bytes);
Expected<std::string> decompress(StringRef Packed,
                                 unsigned Version = EncodingVersion,
                                 size_t MostBytes = SIZE_MAX);

/// Encodes and compresses \p Values.
std::string pack(const auto &...Values) { return compress(encode(Values...)); }

/// Reads what pack() made of values with the very same fields. That suits a
/// file that can be made again.
Error unpack(StringRef Packed, auto &...Values) {
  Expected<std::string> Bytes = decompress(Packed);
  if (!Bytes)
    return Bytes.takeError();
  Decoder In(*Bytes);
  In(Values...);
  return In.lackedFields() ? makeError("malformed data") : In.finish();
}

/// Reads the one value that pack() stored in the file \p Path. Returns nothing
/// if the file is missing or damaged.
template <class T> std::optional<T> readPacked(const Twine &Path) {
  std::optional<std::string> Packed = readIfThere(Path);
  T Value;
  if (!Packed || llvm::errorToBool(unpack(*Packed, Value)))
    return std::nullopt;
  return Value;
}

} // namespace impact

#endif
