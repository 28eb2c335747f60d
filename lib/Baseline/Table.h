// A table of the baseline: a list of encoded items, found by their positions.
//
// Neighbours have much in common, which compression finds only if they are
// stored together, so items are gathered into *chunks*. A chunk is one row, or
// several if it is large. Only blobs have checksums, so each chunk says which
// table it is of and where in that it begins.

#ifndef CLANG_IMPACT_LIB_BASELINE_TABLE_H
#define CLANG_IMPACT_LIB_BASELINE_TABLE_H

#include "Database.h"
#include "clang-impact/Support/Encoding.h"
#include <map>

namespace impact {

class TableReader;

class TableWriter {
public:
  TableWriter(Database &File, std::string Name)
      : File(File), Name(std::move(Name)) {}

  /// Starts the table with the rows of its namesake \p From, as they are.
  Error copy(const TableReader &From);
  void addEncoded(std::string Item);
  void add(const auto &Item) { addEncoded(encode(Item)); }
  void addAll(const auto &Items) {
    for (const auto &Item : Items)
      add(Item);
  }
  uint64_t size() const { return Written + Pending.size(); }
  /// Writes the items that wait for their chunk to fill.
  void flush();

private:
  void create();
  void insert(int64_t Key, StringRef Data);

  Database &File;
  std::string Name;
  uint64_t Written = 0;
  std::vector<std::string> Pending;
  size_t PendingBytes = 0;
};

/// Reads the items of one table by their positions. Readers of one database may
/// be used by different threads.
class TableReader {
public:
  TableReader(const Database &File, std::string Name, uint64_t Size)
      : File(File), Name(std::move(Name)), Size(Size) {}

  uint64_t size() const { return Size; }
  /// The bytes of an item, which last until the next call.
  Expected<StringRef> encoded(uint64_t Position);
  Error read(uint64_t Position, auto &Item) {
    Expected<StringRef> Bytes = encoded(Position);
    return Bytes ? decode(*Bytes, Item) : Bytes.takeError();
  }
  template <class T> Error readAll(std::vector<T> &Items) {
    for (uint64_t Position = 0; Position < Size; ++Position)
      if (Error Failure = read(Position, Items.emplace_back()))
        return Failure;
    return Error::success();
  }

private:
  friend class TableWriter;

  struct Chunk {
    std::string Bytes;
    std::vector<StringRef> Items;
  };

  std::optional<StringRef> cached(uint64_t Position) const;
  Error load(uint64_t Position);

  const Database &File;
  std::string Name;
  uint64_t Size;
  /// Some of the chunks that were read, by the position of their first item.
  std::map<uint64_t, std::unique_ptr<Chunk>> Chunks;
};

} // namespace impact

#endif
