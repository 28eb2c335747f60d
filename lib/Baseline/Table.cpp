#include "Table.h"

namespace impact {

/// A chunk is closed when it has this many bytes.
static constexpr size_t ChunkBytes = 256 << 10;
static constexpr size_t MostRowBytes = 1 << 20;
/// The key of a row is the position of its chunk's first item, followed by this
/// many bits that number the rows of the chunk.
static constexpr unsigned RowBits = 20;
static constexpr size_t MostCachedChunks = 16;

void TableWriter::create() {
  File.execute("CREATE TABLE " + Name +
               "(key INTEGER PRIMARY KEY, data BLOB NOT NULL)");
}

void TableWriter::insert(int64_t Key, StringRef Data) {
  File.insert("INSERT INTO " + Name + " VALUES(?, ?)",
              {Key, Database::Blob{Data}});
}

Error TableWriter::copy(const TableReader &From) {
  Written = From.Size;
  if (!Written)
    return Error::success();
  create();
  return From.File.select("SELECT key, data FROM " + Name + " ORDER BY key", {},
                          [&](const Database::Row &Row) {
                            insert(Row.integer(0), Row.bytes(1));
                            return Error::success();
                          });
}

void TableWriter::addEncoded(std::string Item) {
  PendingBytes += Item.size();
  Pending.push_back(std::move(Item));
  if (PendingBytes >= ChunkBytes)
    flush();
}

void TableWriter::flush() {
  if (Pending.empty())
    return;
  if (!Written)
    create();
  std::string Bytes = encode(Name, Written, Pending);
  auto Key = static_cast<int64_t>(Written << RowBits);
  for (StringRef Rest = Bytes; !Rest.empty(); Rest = Rest.substr(MostRowBytes))
    insert(Key++, compress(Rest.take_front(MostRowBytes)));
  Written += Pending.size();
  Pending.clear();
  PendingBytes = 0;
}

std::optional<StringRef> TableReader::cached(uint64_t Position) const {
  auto After = Chunks.upper_bound(Position);
  if (After == Chunks.begin())
    return std::nullopt;
  const auto &[First, Found] = *std::prev(After);
  if (Position - First >= Found->Items.size())
    return std::nullopt;
  return Found->Items[Position - First];
}

/// Adds the last chunk that begins at or before \p Position to the cache.
Error TableReader::load(uint64_t Position) {
  auto Loaded = std::make_unique<Chunk>();
  constexpr int64_t RowMask = (1 << RowBits) - 1;
  if (Error Failure = File.select(
          "SELECT data FROM " + Name +
              " WHERE key BETWEEN (SELECT max(key) FROM " + Name +
              " WHERE key <= ?1) & ?2 AND ?1 ORDER BY key",
          {static_cast<int64_t>(Position << RowBits | RowMask), ~RowMask},
          [&](const Database::Row &Row) {
            std::string Part;
            Error Damage =
                decompress(Row.bytes(0), EncodingVersion, MostRowBytes)
                    .moveInto(Part);
            Loaded->Bytes += Part;
            return Damage;
          }))
    return Failure;
  StringRef Owner;
  uint64_t First = 0;
  if (Error Failure = decode(Loaded->Bytes, Owner, First, Loaded->Items))
    return Failure;
  // Reading mostly goes forwards.
  if (Chunks.size() == MostCachedChunks)
    Chunks.erase(Chunks.begin());
  if (Owner == Name)
    Chunks[First] = std::move(Loaded);
  return Error::success();
}

Expected<StringRef> TableReader::encoded(uint64_t Position) {
  if (Position < Size) {
    if (std::optional<StringRef> Item = cached(Position))
      return *Item;
    if (Error Failure = load(Position))
      return Failure;
    if (std::optional<StringRef> Item = cached(Position))
      return *Item;
  }
  return makeError("the table " + Name + " lacks item " + Twine(Position));
}

} // namespace impact
