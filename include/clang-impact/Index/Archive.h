// The stored form of units. Each list of shared facts in UnitFacts::fields()
// has a *table*, numbered from 0 in that order, which holds each distinct fact
// once. A unit is stored with the positions of its facts in those tables.

#ifndef CLANG_IMPACT_INDEX_ARCHIVE_H
#define CLANG_IMPACT_INDEX_ARCHIVE_H

#include "clang-impact/Index/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include <functional>
#include <unordered_map>

namespace impact {

class UnitDecoder;

class UnitEncoder {
public:
  /// Gets the bytes of each fact that is appended to a table.
  using FactSink = std::function<void(uint32_t Table, std::string Bytes)>;

  explicit UnitEncoder(FactSink Sink) : Sink(std::move(Sink)) {}

  /// Returns the stored form of \p Unit, and gives its new facts to the sink.
  /// The unit must outlive the encoder.
  std::string encode(const UnitFacts &Unit);
  /// Goes on from a table that has \p Size facts. Those of them that \p From
  /// has decoded are not appended again; any other may then be there twice.
  Error resume(uint32_t Table, uint64_t Size, UnitDecoder &From);

private:
  struct Positions {
    llvm::DenseMap<const void *, int64_t> ByAddress;
    std::unordered_map<Digest, int64_t> ByContent;
    int64_t Size = 0;
  };
  struct Stored;

  FactSink Sink;
  std::vector<Positions> Tables;
};

/// Reads what a UnitEncoder wrote. It decodes each fact once, when the first
/// unit that has it is decoded.
class UnitDecoder {
public:
  /// Gives the bytes of a fact, which need only last until the next call.
  using FactSource =
      std::function<Expected<StringRef>(uint32_t Table, uint64_t Position)>;
  using FactsByContent = std::unordered_map<Digest, Shared<void>>;

  /// The number of the table of symbols. UnitFacts::fields() lists the inputs,
  /// files and classes before the symbols.
  static constexpr uint32_t SymbolTable = 3;

  /// Makes a decoder that reads facts from \p Source. With a \p Pool, it shares
  /// facts with the other decoders that have that pool.
  explicit UnitDecoder(FactSource Source, FactsByContent *Pool = nullptr)
      : Source(std::move(Source)), Pool(Pool) {}

  Expected<Shared<UnitFacts>> decode(StringRef Bytes);
  /// Decodes \p Bytes into \p Unit but for its symbols, whose positions in
  /// their table go to \p Symbols.
  Error decodeWithoutSymbols(StringRef Bytes, UnitFacts &Unit,
                             std::vector<uint64_t> &Symbols);
  Expected<Shared<Symbol>> symbol(uint64_t Position);

private:
  friend class UnitEncoder;
  struct Stored;

  FactSource Source;
  FactsByContent *Pool;
  std::vector<std::vector<Shared<void>>> Tables;
};

/// Whether the pieces of a symbol that was read form a tree.
bool isWellFormed(const Symbol &Fact);

} // namespace impact

#endif
